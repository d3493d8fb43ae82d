#include "ui/window/scoring/row_groups.h"

#include "core/analysis/scorecard/logistic_learner.h"
#include "core/strategy/strategy.h"
#include "core/tree/conditions.h"
#include "ui/widgets/prompts.h"

namespace coppice {
namespace {

RowGroup groupOfNode(const Analysis& analysis, int node, const Style& style) {
    const Tree& tree = *analysis.tree();
    const QString& name = tree.nodes[node].name;
    const QString words =
        name.isEmpty() ? branchText(tree, node, {.mostCategories = 3, .names = style.columnNames}) : name;
    const QString number = QString::number(tree.number(node));
    return {(tree.nodes[node].isLeaf() ? tr("Leaf %1: %2") : tr("Node %1: %2")).arg(number, readableName(words)),
            name.isEmpty() ? "node-" + number : asFileStem(name), analysis.indexOf(analysis.current()),
            [node](const ScoredRows& scored, Row row) { return scored.tree()->contains(node, scored.leaf(row)); }};
}

RowGroup groupOfDecision(const Analysis& analysis, const QString& decision) {
    return {tr("Decision: %1").arg(readableName(decision)), asFileStem(decision), analysis.indexOf(analysis.current()),
            [decision](const ScoredRows& scored, Row row) { return scored.decision(row) == decision; }};
}

} // namespace

RowGroups rowGroupsFor(const Analysis& analysis, const Focus& focus, RowScope scope, const QString& decision) {
    const int charted = analysis.currentIndex;
    const Scorecard* card = scorecardOf(analysis.current());
    const bool pointsFall = card && card->parts().badClass == analysis.experiment->positive;
    RowGroups groups{{{pointsFall ? tr("The fewest points") : tr("The highest scores"), "top", charted}}};
    const auto add = [&](RowGroup group, bool isAskedFor) {
        groups.first = isAskedFor ? static_cast<int>(groups.all.size()) : groups.first;
        groups.all.push_back(std::move(group));
    };
    if (const std::shared_ptr<const Ranking> ranking = focus.ranking(); ranking && focus.chosenCutoff() > 0.0) {
        const Cutoff cutoff = cutoffAt(*ranking, focus.cutoff());
        const bool isTree = analysis.models[charted].asTree() != nullptr;
        const double least = isTree ? cutoff.threshold : shortThreshold(*ranking, cutoff.share);
        // A cut-off at the edge of a leaf means those leaves, and a share of weight is no share of rows.
        const Experiment& experiment = *analysis.experiment;
        const bool meansScore =
            (isTree && !cutoff.splitsTie) || experiment.target->isWeighted() || experiment.weightColumn();
        add({tr("All that reach the cut-off’s score"), "above-cut-off", charted,
             [least](const ScoredRows& scored, Row row) { return std::isinf(least) || scored.score(row) >= least; }},
            scope == RowScope::Top && meansScore);
    }
    if (analysis.tree() && (focus.node() > 0 || scope == RowScope::Node))
        add(groupOfNode(analysis, focus.node(), focus.style()), scope == RowScope::Node);
    QStringList decisions = analysis.tree() ? analysis.tree()->decisions() : decisionsOf(analysis.current()).bands;
    for (const DecisionFormula& rule : strategyOf(analysis).firstRules)
        decisions << rule.decision;
    if (!decisions.isEmpty())
        decisions << strategyOf(analysis).fallback;
    decisions.removeDuplicates();
    decisions.removeAll(QString());
    for (const QString& name : std::as_const(decisions))
        add(groupOfDecision(analysis, name), scope == RowScope::Decision && name == decision);
    add({tr("All, ranked"), "ranked", charted, [](const ScoredRows&, Row) { return true; }, true},
        card && scope == RowScope::Top && !focus.chosenCutoff());
    return groups;
}

} // namespace coppice
