#include "core/recipe/column_steps.h"

#include "core/data/cells.h"
#include "core/data/date_origins.h"
#include "core/data/limits.h"
#include "core/data/reshaping.h"
#include "core/data/summary.h"

namespace coppice {
namespace {

/// The values that were turned into missing ones, and in how many rows.
std::pair<QStringList, std::int64_t> lostValues(const Column& before, const Column& after) {
    constexpr int mostNamed = 6;
    QStringList values;
    std::int64_t rows = 0;
    for (Row row = 0; row < before.size(); ++row) {
        if (!after.isMissing(row) || before.isMissing(row))
            continue;
        constexpr int mostLooked = 5000;
        if (++rows < mostLooked && values.size() < mostNamed && !values.contains(quoted(before.text(row))))
            values << quoted(before.text(row));
    }
    if (values.size() == mostNamed)
        values.back() = "…";
    return {values, rows};
}

/// Lets a value be typed in another letter case, or as 1.0 for 1.
void respell(QStringList& values, const Column& categories, Fit fit, bool mustOccur) {
    if (fit != Fit::Exact)
        return;
    QStringList known;
    for (int code = 0; code < std::min(categories.categories.size(), limits::orderedValues); ++code)
        known << categories.categories.text(code);
    for (QString& value : values) {
        if (categories.codeOf(value.toStdString()) >= 0)
            continue;
        int index = matchName(known, value);
        if (const double number = valueOfText(value.toStdString(), ColumnType::Number, {});
            index < 0 && !std::isnan(number))
            index = matchName(known, exactText(number));
        if (index < 0 && mustOccur)
            throw Error(tr("%1 has no value %2. Its values are %3.")
                            .arg(quoted(categories.name), quoted(value), listText(known, 10)));
        value = known.value(index, value);
    }
}

Column withCodesMissing(const Column& column, const Step& step, Fit fit, Table& table) {
    for (const QString& code : step.values) {
        if (column.isCategory() && column.codeOf(code.toStdString()) < 0 && fit == Fit::Exact)
            table.notes
                << tr("%1 never holds %2. Check its spelling and letter case.").arg(quoted(column.name), quoted(code));
        if (!column.isCategory() && std::isnan(valueOfText(code.toStdString(), column.type, {})))
            throw Error((column.type == ColumnType::Date
                             ? tr("%1 holds dates, so its missing code %2 must be one, like 1900-01-01.")
                         : column.type == ColumnType::Time
                             ? tr("%1 holds times, so its missing code %2 must be one, like 00:00.")
                             : tr("%1 holds numbers, so its missing code %2 must be one, like -999."))
                            .arg(quoted(column.name), quoted(code)));
    }
    return withMissing(column, step.values);
}

Column withType(const Column& column, const Step& step, Fit fit, Table& table) {
    const ColumnType type = readableTypes().parse(step.text);
    if (column.type == ColumnType::Date && type == ColumnType::Number)
        throw Error(tr("%1 holds dates. To make a number of one, add a column with year(), month() or days_between().")
                        .arg(quoted(column.name)));
    if (column.type == ColumnType::Time && (type == ColumnType::Number || type == ColumnType::Date))
        throw Error(tr("%1 holds times of day, which convert only to categories. To make a number of one, add a "
                       "column with hour().")
                        .arg(quoted(column.name)));
    Column result = converted(column, type, table.dialect);
    if (fit == Fit::Exact && type == ColumnType::Date && column.type == ColumnType::Number &&
        summarise(column, 1).max < 1e5)
        requireSpreadsheetDays(result);
    if (const auto [values, rows] = lostValues(column, result); rows > 0)
        table.notes << (type == ColumnType::Date   ? tr("%1 is missing in %2 where it is no date: %3.")
                        : type == ColumnType::Time ? tr("%1 is missing in %2 where it is no time: %3.")
                                                   : tr("%1 is missing in %2 where it is no number: %3."))
                           .arg(quoted(column.name), rowsText(rows), values.join(", "));
    return result;
}

Column withOrigin(const Column& column, const Step& step, Table& table) {
    if (column.type != ColumnType::Number)
        throw Error(tr("%1 does not hold numbers, so it needs no origin for its dates. Remove that step.")
                        .arg(quoted(column.name)));
    Column result = datesFrom(column, dateOrigins().parse(step.text));
    if (const auto [values, rows] = lostValues(column, result); rows > 0)
        table.notes << tr("%1 is missing in %2 where it is no date: %3.")
                           .arg(quoted(column.name), rowsText(rows), values.join(", "));
    return result;
}

Column inOrder(const Column& column, Step& step, Fit fit, Table& table) {
    const Column categories = asCategories(column);
    if ((step.values.isEmpty() ? categories.categories.size() : step.values.size()) > limits::orderedValues)
        throw Error(tr("%1 has more than %2 values, too many to put in order.")
                        .arg(quoted(column.name), countText(limits::orderedValues)));
    if (step.values.isEmpty())
        step.values = inNaturalOrder(categories);
    respell(step.values, categories, fit, false);
    if (step.values.isEmpty() || step.values.removeDuplicates() > 0)
        throw Error(tr("The order of %1 must list each of its values once.").arg(quoted(column.name)));
    Column result = ordered(categories, step.values);
    const auto [values, rows] = lostValues(column, result);
    if (rows > 0 && fit == Fit::Exact)
        throw Error(tr("The order of %1 leaves out %2. List every value.").arg(quoted(column.name), values.join(", ")));
    if (rows > 0)
        table.notes << tr("%1 is missing in %2 whose value has no place in its order: %3.")
                           .arg(quoted(column.name), rowsText(rows), values.join(", "));
    return result;
}

Column grouped(const Column& column, Step& step, Fit fit) {
    Column result = asCategories(column);
    respell(step.values, result, fit, true);
    step.values.removeDuplicates();
    if (step.values.isEmpty())
        throw Error(tr("The group of %1 has no values.").arg(quoted(column.name)));
    // Another file may spell a class a little differently, as it may when nothing is grouped.
    QStringList absent;
    for (const QString& value : step.values)
        if (result.codeOf(value.toStdString()) < 0)
            absent << looseSpelling(value);
    TextList names;
    for (int code = 0; code < result.categories.size(); ++code) {
        const QString value = result.categories.text(code);
        const bool inside = step.values.contains(value) || (!absent.isEmpty() && absent.contains(looseSpelling(value)));
        names.append((inside ? groupName(step.values) : nameOutsideGroup(step.values)).toStdString());
    }
    const std::vector<int> codes = names.sortAndMerge();
    for (int& code : result.codes)
        code = code < 0 ? code : codes[code];
    result.categories = std::move(names);
    return result;
}

} // namespace

ColumnPtr afterStep(const Column& column, Step& step, Fit fit, Table& table) {
    switch (step.kind) {
    case Step::Kind::Missing:
        return std::make_shared<Column>(withCodesMissing(column, step, fit, table));
    case Step::Kind::Type:
        return std::make_shared<Column>(withType(column, step, fit, table));
    case Step::Kind::Origin:
        return std::make_shared<Column>(withOrigin(column, step, table));
    case Step::Kind::Order:
        return std::make_shared<Column>(inOrder(column, step, fit, table));
    case Step::Kind::Group:
        return std::make_shared<Column>(grouped(column, step, fit));
    default:
        throw std::logic_error("the step does not change one column");
    }
}

} // namespace coppice
