#include "core/recipe/conditions.h"

#include "core/data/dates.h"
#include "core/data/reshaping.h"
#include "core/data/summary.h"
#include "core/recipe/tokens.h"

#include <QDate>

namespace coppice {

std::optional<ValueCounts> countValues(const Column& column, const Rows& marked, int most) {
    if ((column.hasLabels() ? column.categories.size() : std::ssize(distinctNumbers(column, most))) > most)
        return std::nullopt;
    const Column labelled = column.hasLabels() ? column : asCategories(column);
    ValueCounts counts;
    const int size = labelled.categories.size();
    std::vector<int> places(size);
    const std::vector<int> order = naturalOrder(labelled);
    for (int place = 0; place < size; ++place) {
        const int code = column.type == ColumnType::Ordered ? place : order[place];
        places[code] = place;
        counts.values << labelled.categories.text(code);
    }
    const auto placeOf = [&](Row row) { return labelled.isMissing(row) ? size : places[labelled.codeAt(row)]; };
    counts.rows.resize(size + 1);
    counts.marked.resize(size + 1);
    for (Row row = 0; row < column.size(); ++row)
        ++counts.rows[placeOf(row)];
    for (const Row row : marked)
        counts.marked[placeOf(row)] = true;
    if (counts.rows.back() > 0)
        counts.values << QString();
    return counts;
}

QString conditionOnValues(const Column& column, const QStringList& chosen, const QStringList& others) {
    if (chosen.isEmpty() || others.isEmpty())
        return {};
    const auto written = [&](const QStringList& values) {
        QStringList all;
        for (const QString& value : values)
            if (!value.isEmpty())
                all << formulaValue(column, value);
        return all;
    };
    const QString name = formulaName(column.name);
    const QStringList inside = written(chosen);
    const QStringList outside = written(others);
    if (inside.isEmpty() || outside.isEmpty())
        return name + (inside.isEmpty() ? " IS NULL" : " IS NOT NULL");
    const bool excludes = outside.size() < inside.size();
    const QStringList& listed = excludes ? outside : inside;
    const QString test = listed.size() == 1 ? (excludes ? " <> " : " = ") + listed.front()
                                            : (excludes ? " NOT IN (" : " IN (") + listed.join(", ") + ')';
    return name + test + (inside.size() < chosen.size() ? " OR " + name + " IS NULL" : QString());
}

QString conditionOnRange(const Column& column, double low, double high, bool orMissing) {
    const QString name = formulaName(column.name);
    QStringList tests;
    if (std::isfinite(low))
        tests << name + " >= " + formulaValue(column, column.valueText(low));
    if (std::isfinite(high))
        tests << name + (column.type == ColumnType::Date ? " < " : " <= ") +
                     formulaValue(column, column.valueText(high));
    if (tests.isEmpty())
        return orMissing ? QString() : name + " IS NOT NULL";
    const QString all = tests.join(" AND ");
    return !orMissing ? all : (tests.size() > 1 ? '(' + all + ')' : all) + " OR " + name + " IS NULL";
}

double startOfLastMonths(double latest, int months) {
    const QDate epoch(1970, 1, 1);
    const QDate day = epoch.addDays(static_cast<qint64>(std::floor(latest / secondsPerDay)));
    return static_cast<double>(epoch.daysTo(day.addDays(1 - day.day()).addMonths(1 - months))) * secondsPerDay;
}

const Step* filterOn(const Recipe& recipe, const QString& column) {
    const auto found = std::ranges::find_if(recipe, [&](const Step& step) {
        const QStringList names = step.kind == Step::Kind::Filter ? namesIn(step.text) : QStringList();
        return names.size() == 1 && matchName(names, column) == 0;
    });
    return found == recipe.end() ? nullptr : &*found;
}

} // namespace coppice
