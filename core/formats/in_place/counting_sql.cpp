#include "core/formats/in_place/counting_sql.h"

#include "core/data/reshaping.h"
#include "core/formats/sql/sql.h"
#include "core/formats/sql/sql_source.h"
#include "core/strategy/strategy.h"

namespace coppice {
namespace {

QString isAnyClass(const SqlSource& source, const Column& target, const QStringList& classes) {
    std::vector<int> codes;
    std::vector<Constant> numbers;
    for (const QString& name : classes) {
        if (!target.hasLabels())
            numbers.push_back({valueOfText(name.toStdString(), target.type, {})});
        else if (const int code = target.codeOf(name.toStdString()); code >= 0 && target.isCategory())
            codes.push_back(code);
        else if (code >= 0)
            numbers.push_back({code + 1.0});
    }
    return target.isCategory() ? source.isIn(target, codes)
                               : source.words().isIn(source.column(target), valueTypeOf(target), numbers);
}

} // namespace

bool canBeCounted(const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    return analysis.tree() && !experiment.target->isRegression() && experiment.settings.weights.column.isEmpty();
}

void requireCountable(const Analysis& analysis) {
    if (!canBeCounted(analysis))
        throw Error(
            tr("Only a tree that predicts classes, without a weight column, can be judged in a database. Choose "
               "another model, or judge this one on a sample."));
}

QString countingSql(const Analysis& analysis, const QString& tableName, SqlDialect dialect, const QString& dateColumn) {
    requireCountable(analysis);
    const Experiment& experiment = *analysis.experiment;
    const Table& table = *experiment.table;
    const ColumnPtr target = table.column(experiment.settings.target);
    const ColumnPtr amount = experiment.settings.amount.isEmpty() ? nullptr : table.column(experiment.settings.amount);
    const ColumnPtr dates = dateColumn.isEmpty() ? nullptr : table.column(dateColumn);
    if (dates && dates->type != ColumnType::Date)
        throw Error(tr("A database counts by period only, and %1 holds no dates.").arg(quoted(dates->name)));
    Features more = {target, amount, dates};
    std::erase(more, nullptr);
    const SqlSource source = treeSource(*analysis.tree(), experiment, tableName, dialect, strategyOf(analysis), more,
                                        SqlSource::Rows::Filtered);
    const SqlWords& sql = source.words();

    std::vector<std::pair<QString, QString>> values = {{"leaf", source.result("leaf")}};
    if (const QString decision = source.result("decision"); !decision.isEmpty())
        values.emplace_back("decision", decision);
    if (dates)
        values.emplace_back("year_and_month",
                            "100 * " + sql.year(source.column(*dates)) + " + " + sql.month(source.column(*dates)));
    QStringList groups;
    for (const auto& [name, value] : values)
        groups << sql.identifier(name);
    const QStringList& classes = experiment.target->classes;
    values.emplace_back("outcome", "CASE WHEN " + isAnyClass(source, *target, {classes[experiment.positive]}) +
                                       " THEN 1 WHEN " + isAnyClass(source, *target, classes) + " THEN 0 END");
    if (amount)
        values.emplace_back("amount", sql.asDouble(source.column(*amount)));
    const QString outcome = sql.identifier("outcome");
    const QString total = amount ? QStringLiteral(",\n  SUM(%1) AS %1").arg(sql.identifier("amount")) : QString();
    return "SELECT\n  " + groups.join(", ") + ",\n  COUNT(*) AS leaf_rows,\n  COUNT(" + outcome +
           ") AS outcomes,\n  COUNT(CASE WHEN " + outcome + " = 1 THEN 1 END) AS positives" + total + "\nFROM (\n" +
           source.selectOnly(values) + ") c\nGROUP BY " + groups.join(", ") + '\n';
}

QString periodColumnOf(const Analysis& analysis, const ValidationChoices& choices) {
    const Table& table = *analysis.experiment->table;
    const int index = matchName(table.names(), choices.by);
    return index >= 0 && table.columns[index]->type == ColumnType::Date ? choices.by : QString();
}

} // namespace coppice
