#include "core/strategy/strategy.h"

#include "core/data/numbers.h"
#include "core/data/percentages.h"
#include "core/recipe/evaluation.h"
#include "core/recipe/tokens.h"

#include <QRegularExpression>

namespace coppice {
namespace {

Formula firstRuleFor(const DecisionFormula& rule, const Table& table) {
    try {
        return parseCondition(rule.formula, table);
    } catch (const Error& error) {
        throw Error(
            tr("The rule %1 cannot be applied to %2. %3").arg(quoted(rule.formula), table.fileName(), error.message()));
    }
}

} // namespace

const Keys<DecisionLimit::Kind>& decisionLimitKinds() {
    static const Keys<DecisionLimit::Kind> kinds = {
        {DecisionLimit::Kind::AtMost, "at-most", QT_TR_NOOP("%1 at most")},
        {DecisionLimit::Kind::AtLeast, "at-least", QT_TR_NOOP("%1 at least")},
        {DecisionLimit::Kind::RateAtMost, "rate-at-most", QT_TR_NOOP("Rate in %1 at most")}};
    return kinds;
}

QString limitText(const DecisionLimit& limit) {
    return decisionLimitKinds().title(limit.kind).arg(limit.decision) + ' ' + numberText(100 * limit.share, 6) + '%';
}

double parseLimitShare(const QString& word) {
    const NumberReadings number = readNumber(word.trimmed().toStdString());
    const double points = number.withPoint.value_or(number.withComma.value_or(-1));
    if (!number.percent || points < 0 || points > 100)
        throw Error(tr("%1 is no share. Give one from 0% to 100%, with its per cent sign.").arg(quoted(word)),
                    Error::Kind::Usage);
    return withPointMoved(points, -2);
}

const Strategy& strategyOf(const Analysis& analysis) {
    static const Strategy none;
    return analysis.strategy ? *analysis.strategy : none;
}

const ModelDecisions& decisionsOf(const ModelResult& result) {
    static const ModelDecisions none;
    return result.decisions ? *result.decisions : none;
}

bool makesDecisions(const ModelResult& result) {
    return !(result.asTree() ? result.tree()->decisions() : decisionsOf(result).bands).isEmpty();
}

AnalysisPtr withStrategy(const Analysis& analysis, Strategy strategy) {
    QStringList valued;
    for (const DecisionFormula& value : strategy.values) {
        if (value.decision.isEmpty() || matchName(valued, value.decision) >= 0)
            throw Error(
                tr("Each value needs a decision of its own, and %1 is empty or repeated.").arg(quoted(value.decision)));
        valued << value.decision;
    }
    for (const DecisionFormula& rule : strategy.firstRules)
        firstRuleFor(rule, *analysis.experiment->table);
    auto revised = std::make_shared<Analysis>(analysis);
    revised->strategy = std::make_shared<Strategy>(std::move(strategy));
    return revised;
}

AnalysisPtr withDecisions(const Analysis& analysis, ModelDecisions decisions) {
    auto revised = std::make_shared<Analysis>(analysis);
    revised->models[analysis.currentIndex].decisions = std::make_shared<ModelDecisions>(std::move(decisions));
    return revised;
}

Features firstRuleColumns(const Strategy& strategy, const Table& table) {
    QStringList names;
    for (const DecisionFormula& rule : strategy.firstRules)
        names << namesIn(rule.formula);
    return table.columnsNamed(names);
}

Buffer<int> firstRulesIn(const Strategy& strategy, const Table& table, Progress& progress) {
    if (strategy.firstRules.empty())
        return {};
    Buffer<int> first(table.rowCount(), -1);
    const Rows all = allRows(table.rowCount());
    for (auto index = static_cast<int>(strategy.firstRules.size()) - 1; index >= 0; --index)
        for (const Row row : rowsWhere(firstRuleFor(strategy.firstRules[index], table), all, progress))
            first[row] = index;
    return first;
}

QString championFormula(const DecisionFormula& rule, const QString& otherwise) {
    return QStringLiteral("CASE WHEN %1 THEN %2 ELSE %3 END")
        .arg(rule.formula, formulaText(rule.decision), formulaText(otherwise));
}

DecisionFormula championRule(const QString& champion) {
    static const QRegularExpression rule("^CASE WHEN ((?:(?! THEN ).)*) THEN '([^']*)' ELSE '[^']*' END$");
    const QRegularExpressionMatch parts = rule.match(champion);
    return {parts.captured(2), parts.hasMatch() ? parts.captured(1) : champion};
}

QString overrulingText(const Strategy& strategy) {
    QStringList sentences;
    for (const DecisionFormula& rule : strategy.firstRules)
        sentences << tr("First, %1 where %2.").arg(rule.decision, rule.formula);
    if (!strategy.fallback.isEmpty())
        sentences << tr("A row with an unknown value gets %1.").arg(strategy.fallback);
    return sentences.join(' ');
}

} // namespace coppice
