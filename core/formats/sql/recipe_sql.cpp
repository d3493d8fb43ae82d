#include "core/formats/sql/recipe_sql.h"

#include "core/data/reshaping.h"
#include "core/formats/sql/formula_sql.h"
#include "core/formats/sql/sql_spellings.h"
#include "core/recipe/missing_codes.h"

#include <QRegularExpression>

namespace coppice {
namespace {

/// Of SQL Server's text, whose strings and names may hold the same words.
int caseDepth(const QString& sql) {
    static const QRegularExpression token(R"('[^']*+'|\[(?:[^\]]++|\]\])*+\]|\bCASE\b|\bEND\b)");
    int depth = 0;
    int deepest = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(sql)) {
        depth += match.capturedView() == u"CASE" ? 1 : match.capturedView() == u"END" ? -1 : 0;
        deepest = std::max(deepest, depth);
    }
    return deepest;
}

} // namespace

RecipeSql::RecipeSql(const Table& table, const SqlWords& words)
    : table_(table), recipe_(recipeOf(table)), words_(words) {
    for (const ColumnPtr& column : (table.source ? *table.source : table).columns)
        sourceColumns_.insert(column->name, column);
}

bool RecipeSql::isPlain(const Column& column) const {
    const int index = lastStepOf(column.name, static_cast<int>(recipe_.size()));
    const bool needsWork = column.hadZones || (column.type == ColumnType::Date && words_.datesAreSeconds()) ||
                           missingCodesOf(table_, index < 0 ? column.name : recipe_[index].column) != nullptr;
    return (index < 0 || recipe_[index].kind == Step::Kind::Rename) && !needsWork;
}

QString RecipeSql::valueOf(const Column& column) {
    if (isPlain(column))
        return sourceValue(originOf(column).name);
    const int steps = static_cast<int>(recipe_.size());
    return column.type == ColumnType::Ordered ? rankOf(lastStepOf(column.name, steps))
                                              : valueBefore(column.name, steps);
}

QStringList RecipeSql::filters() {
    QStringList conditions;
    for (int index = 0; index < std::ssize(recipe_); ++index)
        if (recipe_[index].kind == Step::Kind::Filter)
            conditions << modestSql(after(index));
    return conditions;
}

QString RecipeSql::textOf(const Column& ordered) {
    return inputAsText(lastStepOf(ordered.name, static_cast<int>(recipe_.size())));
}

const Column& RecipeSql::originOf(const Column& plain) const {
    const int index = lastStepOf(plain.name, static_cast<int>(recipe_.size()));
    return *sourceColumns_.value(index < 0 ? plain.name : recipe_[index].column);
}

int RecipeSql::lastStepOf(const QString& name, int count) const {
    int index = count - 1;
    while (index >= 0 &&
           name != (recipe_[index].kind == Step::Kind::Rename ? recipe_[index].text : recipe_[index].column))
        --index;
    return index;
}

QString RecipeSql::valueBefore(const QString& name, int count) {
    const int index = lastStepOf(name, count);
    return index < 0 ? correctedValue(name) : shallow(modestSql(after(index)));
}

/// A column with its codes as NULL, or the column that tells them apart.
QString RecipeSql::withCodesMissing(const QString& name, const Correction& codes) {
    const Column& column = *sourceColumns_.value(codes.column);
    const QString value = sourceValue(codes.column);
    const auto isIn = [&](const QStringList& texts) {
        std::vector<Constant> constants;
        for (const QString& text : texts)
            constants.push_back({valueOfText(text.toStdString(), column.type, {})});
        return words_.isIn(value, valueTypeOf(column), constants);
    };
    if (name == codes.column)
        return "CASE WHEN " + isIn(codes.values) + " THEN NULL ELSE " + value + " END";
    QString kinds = "CASE WHEN " + value + " IS NULL THEN " + words_.string(blankCode);
    for (const QString& code : codes.values)
        kinds += " WHEN " + isIn({code}) + " THEN " + words_.string(code);
    return kinds + " ELSE " + words_.string(noCode) + " END";
}

QString RecipeSql::correctedValue(const QString& name) {
    const Correction* const codes = missingCodesOf(table_, name);
    return codes ? withCodesMissing(name, *codes) : spelledValue(name);
}

QString RecipeSql::sourceValue(const QString& name) {
    const ColumnPtr column = sourceColumns_.value(name);
    if (!column)
        throw std::logic_error("a column has no source");
    if (column->hadZones && !zoned_.contains(name))
        zoned_ << name;
    return words_.read("t." + words_.identifier(name), *column);
}

QString RecipeSql::spelledValue(const QString& name) {
    const QString value = sourceValue(name);
    const Column& column = *sourceColumns_.value(name);
    return column.isCategory() ? SqlSpellings(column, words_).spelled(value) : value;
}

/// A value that nears the dialect's limit on nesting is worked out in a join, and named.
QString RecipeSql::shallow(const QString& value) {
    constexpr int mostThatAStepAdds = 4;
    const int limit = words_.grammar().deepestCase;
    if (limit == 0 || caseDepth(value) <= limit - mostThatAStepAdds)
        return value;
    if (!lifted_.contains(value)) {
        const QString alias = 'v' + QString::number(joins_.size() + 1);
        joins_ << "\n  CROSS APPLY (SELECT " + value + " AS v) " + alias;
        lifted_.insert(value, alias + ".v");
    }
    return lifted_.value(value);
}

QString RecipeSql::rankOf(int index) {
    QString all = "CASE " + words_.exactText(inputAsText(index));
    for (int rank = 1; const QString& value : recipe_[index].values)
        all += " WHEN " + words_.string(value) + " THEN " + QString::number(rank++);
    return all + " END";
}

QString RecipeSql::inputIsIn(int index, const QStringList& values) {
    const Column& column = inputOf(index);
    std::vector<Constant> constants;
    for (const QString& value : values)
        if (column.hasLabels())
            constants.push_back({.text = value});
        else if (const double number = valueOfText(value.toStdString(), column.type, {}); !std::isnan(number))
            constants.push_back({number});
    return words_.isIn(input(index), valueTypeOf(column), constants);
}

QString RecipeSql::inputWithout(int index, const QStringList& values) {
    const QString value = input(index);
    return values.isEmpty() ? value : "CASE WHEN " + inputIsIn(index, values) + " THEN NULL ELSE " + value + " END";
}

/// Engines write numbers and dates in their own ways, so each value that training saw is spelled out.
QString RecipeSql::inputAsText(int index) {
    if (inputOf(index).hasLabels())
        return input(index);
    const QString otherwise = words_.asText(input(index));
    QString all = "CASE";
    for (const QString& value : inNaturalOrder(asCategories(inputOf(index))))
        all = modestSql(all + " WHEN " + inputIsIn(index, {value}) + " THEN " + words_.string(value));
    return all == "CASE" ? otherwise : all + " ELSE " + otherwise + " END";
}

QString RecipeSql::withType(int index) {
    const Column& column = inputOf(index);
    Column result;
    result.type = readableTypes().parse(recipe_[index].text);
    if (result.type == column.type)
        return input(index);
    if (result.type == ColumnType::Category)
        return inputAsText(index);
    QStringList others;
    bool castable = column.isCategory();
    for (int code = 0; code < column.categories.size(); ++code) {
        const QString text = column.categories.text(code);
        if (const double value = valueOfText(column.categories[code], result.type, table_.dialect); std::isnan(value))
            others << text;
        else
            castable &= words_.parses(text, valueTypeOf(result), value);
    }
    if (!castable)
        throw Error(tr("SQL cannot repeat the step %1, because databases do not read values written that way. "
                       "Convert the column in the database and train on that, or score the table with Coppice.")
                        .arg(quoted(stepText(recipe_[index]))));
    return words_.parsed(inputWithout(index, others), valueTypeOf(result));
}

QString RecipeSql::after(int index) {
    const Step& step = recipe_[index];
    switch (step.kind) {
    case Step::Kind::Rename:
        return correctedValue(step.column);
    case Step::Kind::Derive:
    case Step::Kind::Filter:
        return formulaSql(
            table_.preparation->outcomes[index].formula, words_,
            [&](const Column& column) { return valueBefore(column.name, index); },
            [this](const QString& value) { return shallow(value); });
    case Step::Kind::Missing:
        return inputWithout(index, step.values);
    case Step::Kind::Type:
        return withType(index);
    case Step::Kind::Origin:
        throw Error(tr("SQL cannot repeat the step %1. Convert the column in the database and train on that, or score "
                       "the table with Coppice.")
                        .arg(quoted(stepText(step))));
    case Step::Kind::Order:
        return "CASE WHEN " + inputIsIn(index, step.values) + " THEN " + inputAsText(index) + " END";
    case Step::Kind::Group:
        return "CASE WHEN " + inputIsIn(index, step.values) + " THEN " + words_.string(groupName(step.values)) +
               " WHEN " + input(index) + " IS NOT NULL THEN " + words_.string(nameOutsideGroup(step.values)) + " END";
    }
    throw std::logic_error("a step has no SQL");
}

} // namespace coppice
