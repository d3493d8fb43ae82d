#include "core/strategy/value_schemes.h"

#include "core/analysis/monitoring/unknown_values.h"
#include "core/data/numbers.h"
#include "core/data/percentages.h"
#include "core/recipe/tokens.h"

namespace coppice {
namespace {

QString eitherOutcome(const QString& isPositive, const QString& then, const QString& otherwise) {
    return QStringLiteral("CASE WHEN %1 THEN %2 ELSE %3 END").arg(isPositive, then, otherwise);
}

void writeLending(Strategy& strategy, const QStringList& terms, const QString& isPositive,
                  const Experiment& /*experiment*/) {
    strategy.amount = terms[0];
    strategy.loss = terms[2] + " * " + terms[0];
    strategy.values = {{tr("Approve"), eitherOutcome(isPositive, '-' + strategy.loss, terms[1] + " * " + terms[0])},
                       {tr("Decline"), "0"}};
}

void writeCampaign(Strategy& strategy, const QStringList& terms, const QString& isPositive,
                   const Experiment& /*experiment*/) {
    strategy.values = {{tr("Contact"), eitherOutcome(isPositive, terms[1], "0") + " - " + terms[0]}, {tr("Skip"), "0"}};
}

void writeErrors(Strategy& strategy, const QStringList& terms, const QString& isPositive,
                 const Experiment& experiment) {
    const QStringList& classes = experiment.target->classes;
    const QString& positive = classes[experiment.positive];
    strategy.values = {{positive, eitherOutcome(isPositive, "0", '-' + terms[1])},
                       {classes.size() == 2 ? classes[1 - experiment.positive] : tr("Not %1").arg(positive),
                        eitherOutcome(isPositive, '-' + terms[0], "0")}};
}

QString formulaOfTerm(const QString& typed, const ValueScheme::Term& term, const Experiment& experiment) {
    const Table& table = *experiment.table;
    if (const int index = matchName(table.names(), typed); index >= 0) {
        const Column& column = *table.columns[index];
        const bool holdsPoints =
            term.isRate && (column.percent == Percent::Points ||
                            (column.percent == Percent::None && knownValues(experiment, column).usualSize > 1));
        return holdsPoints ? '(' + formulaName(column.name) + " / 100)" : formulaName(column.name);
    }
    const NumberReadings readings = readNumber(typed.toStdString());
    if (!readings.any())
        return '(' + typed + ')';
    const double number = readings.with(table.dialect.decimal.value_or('.'))
                              .value_or(readings.withPoint.value_or(readings.withComma.value_or(0)));
    if (number < 0)
        throw Error(tr("%1 is below zero. Give costs and losses without a minus sign.").arg(quoted(typed)));
    if (term.isRate && !readings.percent && number > 1)
        throw Error(tr("%1 is a share of the amount, so it would be more than all of it. For per cent, type %2%.")
                        .arg(quoted(typed), typed));
    return exactText(readings.percent ? withPointMoved(number, -2) : number);
}

} // namespace

const std::vector<ValueScheme>& valueSchemes() {
    static const std::vector<ValueScheme> schemes = {
        {"lending",
         QT_TR_NOOP("Lending"),
         {{QT_TR_NOOP("Amount lent"), "1000"},
          {QT_TR_NOOP("Margin if repaid"), "10%", true},
          {QT_TR_NOOP("Share lost if %1"), "60%", true}},
         writeLending},
        {"campaign",
         QT_TR_NOOP("Campaign"),
         {{QT_TR_NOOP("Cost of a contact"), "5"}, {QT_TR_NOOP("Gain if %1"), "80"}},
         writeCampaign},
        {"errors",
         QT_TR_NOOP("Costs of errors"),
         {{QT_TR_NOOP("Cost of missing %1"), "10"}, {QT_TR_NOOP("Cost of a false alarm"), "1"}},
         writeErrors}};
    return schemes;
}

Strategy valuedBy(Strategy strategy, const ValueScheme& scheme, const QStringList& terms,
                  const Experiment& experiment) {
    strategy.scheme = scheme.key;
    strategy.terms = terms;
    strategy.values.clear();
    strategy.amount.clear();
    strategy.loss.clear();
    QStringList formulas;
    for (int index = 0; index < std::ssize(scheme.terms); ++index)
        if (const QString typed = terms.value(index).trimmed(); !typed.isEmpty())
            formulas << formulaOfTerm(typed, scheme.terms[index], experiment);
    if (formulas.size() < std::ssize(scheme.terms))
        return strategy;
    const Column& target = *experiment.target->column;
    scheme.write(strategy, formulas,
                 formulaName(target.name) + " = " +
                     formulaValue(target, experiment.target->classes[experiment.positive]),
                 experiment);
    return strategy;
}

bool followsItsTerms(const Strategy& strategy, const Experiment& experiment) {
    const auto scheme =
        std::ranges::find_if(valueSchemes(), [&](const ValueScheme& each) { return strategy.scheme == each.key; });
    if (scheme == valueSchemes().end() || strategy.values.empty())
        return true;
    return !experiment.target->isRegression() &&
           std::ranges::equal(valuedBy(strategy, *scheme, strategy.terms, experiment).values, strategy.values, {},
                              &DecisionFormula::formula, &DecisionFormula::formula);
}

} // namespace coppice
