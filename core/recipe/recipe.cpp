#include "core/recipe/recipe.h"

#include "core/data/date_origins.h"
#include "core/data/limits.h"
#include "core/data/table.h"
#include "core/recipe/tokens.h"

#include <QRegularExpression>

namespace coppice {
namespace {

/// Takes an item off the front of `rest`, up to the `mark`. In double quotes, it may hold the mark.
QString takeItem(QString& rest, QChar mark) {
    static const QRegularExpression inQuotes(R"re(^\s*"((?:[^"]|"")*+)"\s*)re");
    const QRegularExpressionMatch match = inQuotes.match(rest);
    const bool isQuoted = match.hasMatch() && (match.capturedEnd() == rest.size() || rest[match.capturedEnd()] == mark);
    const QString written = isQuoted ? match.captured() : rest.section(mark, 0, 0);
    rest = rest.mid(written.size() + 1);
    return (isQuoted ? match.captured(1).replace("\"\"", "\"") : written.trimmed())
        .normalized(QString::NormalizationForm_C);
}

QString itemWord(QString item, QChar mark) {
    const bool plain = !item.contains(mark) && !item.startsWith('"') && item == item.trimmed();
    return plain ? item : '"' + item.replace('"', "\"\"") + '"';
}

} // namespace

const std::vector<StepKind>& stepKinds() {
    using enum Step::Kind;
    static const std::vector<StepKind> kinds = {
        {Rename, "rename", "OLD=NEW", "Other flags then use the new name", false, QT_TR_NOOP("Renamed"),
         QT_TR_NOOP("%1 → %2"), 0},
        {Derive, "derive", "NAME=FORMULA", "Add a column, such as 'ltv=LOAN / VALUE'", false, QT_TR_NOOP("Derived"),
         QT_TR_NOOP("%1 = %2"), 1},
        {Missing, "missing-in", "COLUMN=A,B", "Values that mean missing in this column", true,
         QT_TR_NOOP("Missing codes"), QT_TR_NOOP("%1 is missing if %2"), 1},
        {Type, "type", "COLUMN=TYPE", "Convert to number, category, date or time", false, QT_TR_NOOP("Type"),
         QT_TR_NOOP("%1 as %2"), 1},
        {Origin, "date-origin", "COLUMN=ORIGIN", "Read numbers as dates of excel, sas, unix or yyyymmdd", false,
         QT_TR_NOOP("Dates"), QT_TR_NOOP("%1 as dates: %2"), 1},
        {Order, "order", "COLUMN=A,B,C", "Put categories in order; COLUMN alone for A1, A2, A10", true,
         QT_TR_NOOP("Order"), QT_TR_NOOP("%1 in order: %2"), 1},
        {Filter, "where", "FORMULA", "Keep the rows where it is true", false, QT_TR_NOOP("Filter"), "%1%2", 2},
        {Group, "group", "COLUMN=A,B", "Make two classes: these values, and other", true, QT_TR_NOOP("Grouped"),
         QT_TR_NOOP("%1: %2 against the rest"), 3},
    };
    return kinds;
}

const StepKind& kindOf(const Step& step) {
    return *std::ranges::find(stepKinds(), step.kind, &StepKind::kind);
}

Recipe inWorkingOrder(Recipe recipe) {
    if (std::ssize(recipe) > limits::recipeSteps)
        throw Error(tr("The recipe has more than %1 steps, which is the limit.").arg(countText(limits::recipeSteps)));
    QStringList derived;
    for (const Step& step : recipe)
        if (step.kind == Step::Kind::Derive)
            derived << step.column;
    const auto place = [&](const Step& step) {
        const StepKind& kind = kindOf(step);
        return std::tuple(kind.stage, kind.stage == 1 ? matchName(derived, step.column) : 0, &kind);
    };
    std::ranges::stable_sort(recipe, {}, place);
    for (const Step& step : recipe)
        if (step.kind != Step::Kind::Filter && findStep(recipe, step.kind, step.column) != &step)
            throw Error(tr("--%1 is given twice for %2. Give it once.").arg(kindOf(step).key, quoted(step.column)),
                        Error::Kind::Usage);
    return recipe;
}

const Step* findStep(const Recipe& recipe, Step::Kind kind, const QString& column) {
    const auto found =
        std::ranges::find_if(recipe, [&](const Step& step) { return step.kind == kind && step.column == column; });
    return found == recipe.end() ? nullptr : &*found;
}

Recipe withStep(Recipe recipe, const Step& step) {
    const Step* earlier = step.kind == Step::Kind::Filter ? nullptr : findStep(recipe, step.kind, step.column);
    (earlier ? recipe[earlier - recipe.data()] : recipe.emplace_back()) = step;
    return recipe;
}

Recipe withoutStep(Recipe recipe, const Step& step) {
    const bool derives = step.kind == Step::Kind::Derive;
    std::erase_if(recipe, [&](const Step& other) {
        return other == step || (derives && other.kind != Step::Kind::Rename && other.column == step.column);
    });
    for (const Step& other : recipe)
        if (derives && other.hasFormula() && matchName(namesIn(other.text), step.column) >= 0)
            throw Error(
                tr("%1 is needed by %2. Remove that step first.").arg(quoted(step.column), quoted(stepText(other))));
    return recipe;
}

Recipe withColumnRenamed(Recipe recipe, const QStringList& names, const QString& from, const QString& to) {
    bool named = false;
    for (Step& step : recipe) {
        QString& name = step.kind == Step::Kind::Rename ? step.text : step.column;
        if (name == from) {
            name = to;
            named |= step.kind == Step::Kind::Rename || step.kind == Step::Kind::Derive;
        }
        if (step.hasFormula())
            step.text = withRenamed(step.text, names, from, to);
    }
    if (!named)
        recipe.push_back({Step::Kind::Rename, from, to});
    std::erase_if(recipe, [](const Step& step) { return step.kind == Step::Kind::Rename && step.column == step.text; });
    return recipe;
}

Step parseStep(const StepKind& kind, const QString& word) {
    if (kind.kind == Step::Kind::Filter)
        return {kind.kind, {}, word};
    QString rest = word;
    Step step{kind.kind, takeItem(rest, '=')};
    if (kind.hasValues)
        step.values = splitValues(rest);
    else
        step.text = rest.trimmed();
    const bool bare = step.text.isEmpty() && step.values.isEmpty() && kind.kind != Step::Kind::Order;
    if (step.column.isEmpty() || bare || step.values.contains(QString()))
        throw Error(tr("give it as %1").arg(kind.placeholder), Error::Kind::Usage);
    if (kind.kind == Step::Kind::Type)
        step.text = readableTypes().key(readableTypes().parse(step.text));
    if (kind.kind == Step::Kind::Origin)
        step.text = dateOrigins().key(dateOrigins().parse(step.text));
    return step;
}

QString wordOf(const Step& step) {
    return (step.column.isEmpty() ? QString() : itemWord(step.column, '=') + '=') + step.text + joinValues(step.values);
}

std::pair<QString, QString> splitPair(QString word) {
    const QString first = takeItem(word, '=');
    return {first, word.trimmed()};
}

QString pairWord(const QString& first, const QString& second) {
    return itemWord(first, '=') + '=' + second;
}

QStringList splitValues(QString list) {
    QStringList values;
    while (!list.isEmpty())
        values << takeItem(list, ',');
    return values;
}

QString joinValues(const QStringList& values) {
    QStringList items;
    for (const QString& value : values)
        items << itemWord(value, ',');
    return items.join(',');
}

QString stepText(const Step& step, int mostValues) {
    if (step.kind == Step::Kind::Derive && step.column == step.text)
        return tr("New column %1").arg(step.column).simplified();
    const QString detail = kindOf(step).hasValues ? listText(step.values, mostValues)
                           : step.kind == Step::Kind::Type
                               ? readableTypes().title(readableTypes().parse(step.text)).toLower()
                           : step.kind == Step::Kind::Origin ? dateOrigins().title(dateOrigins().parse(step.text))
                                                             : step.text;
    return tr(kindOf(step).pattern).arg(step.column, detail).simplified();
}

QString groupName(const QStringList& values) {
    constexpr int mostNamed = 3;
    return values.size() <= mostNamed
               ? values.join(" or ")
               : QStringLiteral("%1, %2 or %3 more").arg(values[0], values[1], QString::number(values.size() - 2));
}

QString nameOutsideGroup(const QStringList& values) {
    return groupName(values) == "other" ? "rest" : "other";
}

} // namespace coppice
