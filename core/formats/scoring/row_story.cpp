#include "core/formats/scoring/row_story.h"

#include "core/formats/scorecard/card_grids.h"
#include "core/formats/scoring/reasons.h"
#include "core/recipe/evaluation.h"
#include "core/recipe/preparation.h"
#include "core/strategy/strategy.h"
#include "core/tree/router.h"

namespace coppice {

bool hasRowStories(const Analysis& analysis) {
    return analysis.tree() || scorecardOf(analysis.current());
}

QString rowStory(const Analysis& analysis, Row row, const Style& style) {
    if (scorecardOf(analysis.current()))
        return applicantSentence(CardWords(analysis.current(), style), row);
    const Experiment& experiment = *analysis.experiment;
    const Tree& tree = *analysis.tree();
    const int id = static_cast<int>(leavesOf(tree, tree.features, std::span(&row, 1)).front());
    const Reasons reasons(tree, tree.features, tree.features, style.columnNames);
    const QString why = reasons.text(reasons.pointsOf(id), row);
    const QString place = QString::number(std::int64_t{sourceRow(*experiment.table, row)} + 1);
    const QString leaf = QString::number(tree.number(id));
    const QString& segment = tree.nodes[id].name;
    const double rate = tree.rate(id, experiment.positive);
    const QString rows = style.rowsText(static_cast<double>(tree.nodes[id].rows));

    QStringList sentences;
    sentences << (segment.isEmpty()
                      ? tr("Row %1 ends in leaf %2 because %3.").arg(place, leaf, why)
                      : tr("Row %1 ends in leaf %2, %3, because %4.").arg(place, leaf, quoted(segment), why));
    sentences << (experiment.target->isRegression() ? tr("There, the mean %1 is %2, among %3 in training.")
                                                          .arg(style.outcomeText(experiment), numberText(rate), rows)
                                                    : tr("There, the rate of %1 is %2, among %3 in training.")
                                                          .arg(style.outcomeText(experiment), percentText(rate), rows));
    if (const double score = tree.score(id, experiment.positive); tree.isGuided())
        sentences
            << tr("Its score is %1.").arg(experiment.target->isRegression() ? numberText(score) : percentText(score));
    Progress brief;
    const std::vector<DecisionFormula>& rules = strategyOf(analysis).firstRules;
    const auto holds = [&](const DecisionFormula& rule) {
        try {
            return !rowsWhere(parseCondition(rule.formula, *experiment.table), Rows{row}, brief).empty();
        } catch (const Error&) {
            return false; // scoring and the view of decisions say what is wrong with it
        }
    };
    if (const auto rule = std::ranges::find_if(rules, holds); rule != rules.end())
        sentences << tr("The decision is %1, by the rule %2.").arg(quoted(rule->decision), quoted(rule->formula));
    else if (const QString& decision = tree.nodes[id].decision; !decision.isEmpty())
        sentences << tr("The decision is %1.").arg(quoted(decision));
    return sentences.join(' ');
}

} // namespace coppice
