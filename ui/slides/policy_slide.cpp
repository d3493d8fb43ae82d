#include "ui/slides/policy_slide.h"

#include "core/analysis/wording/narrative.h"
#include "core/strategy/strategy.h"
#include "core/tree/conditions.h"
#include "core/tree/labels.h"
#include "ui/slides/grid_picture.h"

namespace coppice {
namespace {

/// The highest nodes whose leaves all agree, and the leaves without a decision.
std::vector<int> agreeingNodes(const Tree& tree, const std::vector<QString>& shared) {
    std::vector<int> nodes;
    for (int id = 0; id < std::ssize(shared);) {
        const bool agrees = tree.nodes[id].isLeaf() || !shared[id].isEmpty();
        if (agrees)
            nodes.push_back(id);
        id = agrees ? tree.nodes[id].end : id + 1;
    }
    return nodes;
}

} // namespace

bool hasBrieferPolicy(const Tree& tree) {
    constexpr int mostRules = 40;
    const std::vector<QString> shared = sharedDecisions(tree);
    const std::vector<int> nodes = agreeingNodes(tree, shared);
    return nodes.size() > 1 && std::ssize(nodes) < std::min(tree.leafCount(), mostRules) &&
           std::ranges::none_of(nodes, [&](int id) { return shared[id].isEmpty(); });
}

Slide policySlide(const Analysis& analysis, const ModelResult& result, const Theme& theme) {
    const Tree& tree = *result.tree();
    const Experiment& experiment = *analysis.experiment;
    const std::vector<QString> shared = sharedDecisions(tree);
    std::vector<int> nodes = agreeingNodes(tree, shared);
    std::map<QString, double> shares;
    for (const int id : nodes)
        shares[shared[id]] += tree.share(id);
    const auto [usual, usualShare] = *std::ranges::max_element(shares, {}, &std::pair<const QString, double>::second);
    std::erase_if(nodes, [&, rest = usual](int id) { return shared[id] == rest; });
    std::ranges::stable_sort(nodes, {}, [&](int id) { return std::pair(shared[id], -tree.share(id)); });

    const TreeWords words(tree);
    const bool isRegression = experiment.target->isRegression();
    std::vector<std::vector<Grid::Cell>> rows;
    double restTotal = tree.rate(0, experiment.positive);
    for (const int id : nodes) {
        const double rate = tree.rate(id, experiment.positive);
        restTotal -= rate * tree.share(id);
        rows.push_back({{readableName(shared[id])},
                        {words.rule(id, {.names = theme.style.columnNames})},
                        {percentText(tree.share(id))},
                        {rateText(experiment, rate)}});
    }
    const double restRate = restTotal / usualShare;
    rows.push_back({{readableName(usual)},
                    {tr("All other %1").arg(theme.style.rows())},
                    {percentText(usualShare)},
                    {rateText(experiment, !isRegression && restRate < 1e-12 ? 0 : restRate)}});
    const Grid grid = Grid::of(
        {{tr("Decision"), {}, true}, {tr("Where"), {}, true}, {tr("Share")}, {isRegression ? tr("Mean") : tr("Rate")}},
        rows);
    return slideOf(
        gridPicture(grid, theme),
        plural("The policy has %n rules, and %1 goes to all others",
               "The policy has %n rule, and %1 goes to all others", std::ssize(nodes))
            .arg(quoted(usual)),
        (tr("The figures are those of the training rows.") + ' ' + overrulingText(strategyOf(analysis))).trimmed(),
        {tr("Where all the segments of a branch get one decision, the branch is one rule.")});
}

} // namespace coppice
