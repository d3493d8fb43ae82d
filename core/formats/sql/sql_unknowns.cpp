#include "core/formats/sql/sql_unknowns.h"

namespace coppice {

void SqlUnknowns::add(const Column& column, const QString& where, bool knowsBlanks) {
    if (!known_.contains(column.name))
        known_[column.name] = knownValues(experiment_, column);
    const KnownValues& known = known_[column.name];
    const SqlWords& sql = source_.words();
    const QString value = source_.column(column);
    const QString text = column.hasLabels() ? source_.text(column) : sql.asText(value);
    QString isNew;
    if (column.isCategory())
        isNew = source_.isIn(column, known.codes, true);
    else if (column.type == ColumnType::Ordered)
        isNew = value + " IS NULL AND " + text + " IS NOT NULL";
    else if (column.type == ColumnType::Number && sql.grammar().holdsText)
        isNew = QString(sql.grammar().holdsText).arg(value);
    const QString way = where.isEmpty() ? where : where + " AND ";
    if (!isNew.isEmpty())
        doubts_.push_back(
            {way + isNew, QString(sql.grammar().joined).arg(sql.string(newValueLead(column.name)), text)});
    if (known.blankShare == 0 && !knowsBlanks)
        doubts_.push_back({way + value + " IS NULL", sql.string(noValueText(column.name))});
}

QString SqlUnknowns::whens(const QString& value) const {
    QString lines;
    for (const Doubt& doubt : doubts_)
        lines += "    WHEN " + doubt.condition + " THEN " + (value.isEmpty() ? doubt.text : value) + '\n';
    return lines;
}

QString SqlUnknowns::overruling(const Strategy& strategy) const {
    const SqlWords& sql = source_.words();
    QString lines;
    for (const DecisionFormula& rule : strategy.firstRules)
        lines += "    WHEN " + source_.condition(rule.formula, *experiment_.table) + " THEN " +
                 sql.string(rule.decision) + '\n';
    return lines + whens(strategy.fallback.isEmpty() ? "NULL" : sql.string(strategy.fallback));
}

void SqlUnknowns::addCheck() {
    if (!doubts_.empty())
        source_.addResult("check", "CASE\n" + whens({}) + "  END");
}

} // namespace coppice
