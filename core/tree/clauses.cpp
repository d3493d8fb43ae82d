#include "core/tree/clauses.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr int levelsPerLanding = 32;

bool passes(const Clause& clause, int code) {
    return std::ranges::binary_search(clause.listed, code) != clause.listedAreExcluded;
}

/// Adds the condition of a deeper split on the same feature.
void narrow(Clause& clause, Clause deeper) {
    if (deeper.lower.exact > clause.lower.exact)
        clause.lower = deeper.lower;
    if (deeper.upper.exact < clause.upper.exact)
        clause.upper = deeper.upper;
    clause.missingPasses &= deeper.missingPasses;
    clause.mostlyMissing = deeper.mostlyMissing;
    clause.missingWasSeen |= deeper.missingWasSeen;
    std::erase_if(deeper.categories, [&](int code) { return !passes(clause, code); });
    clause.categories = deeper.categories;

    std::vector<int> listed;
    std::ranges::set_union(clause.listed, deeper.listed, std::back_inserter(listed));
    const bool excluded = clause.listedAreExcluded && deeper.listedAreExcluded;
    if (!excluded)
        std::erase_if(listed, [&](int code) { return !passes(clause, code) || !passes(deeper, code); });
    clause.listed = std::move(listed);
    clause.listedAreExcluded = excluded;
}

} // namespace

Clause branchClause(const Split& split, int branch, const Column& column) {
    Clause clause;
    clause.feature = split.feature;
    clause.missingPasses = split.branchOfMissing() == branch;
    clause.missingWasSeen = split.missingBranch != noBranch;
    clause.mostlyMissing = split.missingBranch == branch && split.missingShare > 0.5;
    if (!column.isCategory()) {
        if (branch > 0)
            clause.lower = split.cut(branch - 1);
        if (branch + 1 < split.branches)
            clause.upper = split.cut(branch);
        return clause;
    }
    clause.listedAreExcluded = branch == split.largestBranch;
    for (const CategoryRoute& route : split.categories) {
        if (route.branch == branch)
            clause.categories.push_back(route.code);
        if ((route.branch == branch) != clause.listedAreExcluded)
            clause.listed.push_back(route.code);
    }
    return clause;
}

Clause branchClause(const Tree& tree, int id) {
    const Node& node = tree.nodes[id];
    return branchClause(tree.nodes[node.parent].split, node.branch, tree.featureOf(node.parent));
}

std::map<int, double> pushesToward(const Tree& tree, int id, int positive) {
    const double direction = tree.score(id, positive) >= tree.score(0, positive) ? 1 : -1;
    std::map<int, double> pushes;
    for (; id > 0; id = tree.nodes[id].parent) {
        const int parent = tree.nodes[id].parent;
        if (const double step = tree.score(id, positive) - tree.score(parent, positive); !std::isnan(step))
            pushes[tree.nodes[parent].split.feature] += direction * step;
    }
    return pushes;
}

RuleBook::RuleBook(const Tree& tree) : tree_(tree) {
    for (int id = 1; id < tree.size(); ++id)
        if (tree.nodes[id].depth % levelsPerLanding == 0 && !tree.nodes[id].isLeaf())
            landings_.emplace(id, clauses(id));
}

std::vector<Clause> RuleBook::clauses(int id) const {
    std::vector<int> steps;
    for (; id > 0 && !landings_.contains(id); id = tree_.nodes[id].parent)
        steps.push_back(id);
    std::vector<Clause> rule = id > 0 ? landings_.at(id) : std::vector<Clause>();
    for (; !steps.empty(); steps.pop_back()) {
        Clause clause = branchClause(tree_, steps.back());
        const auto earlier = std::ranges::find(rule, clause.feature, &Clause::feature);
        if (earlier == rule.end())
            rule.push_back(std::move(clause));
        else
            narrow(*earlier, std::move(clause));
    }
    return rule;
}

} // namespace coppice
