#pragma once

#include "core/tree/tree.h"

#include <map>
#include <unordered_map>

namespace coppice {

/// All that the way to a node asks of one feature.
struct Clause {
    int feature = 0;
    /// A number lies above `lower` and at most at `upper`.
    Limit lower{-HUGE_VAL};
    Limit upper{HUGE_VAL};
    /// The categories that training rows brought this way.
    std::vector<int> categories;
    /// Exactly which categories pass: those in `listed`, or if `listedAreExcluded`, all others, unseen ones too.
    std::vector<int> listed;
    bool listedAreExcluded = true;
    bool missingPasses = true;
    /// Training rows, or the analyst, settled where missing values go.
    bool missingWasSeen = false;
    /// Most of the training rows that took the branch have no value.
    bool mostlyMissing = false;

    bool mentionsMissing() const { return missingPasses && missingWasSeen; }
    /// No value passes, unless it is missing.
    bool onlyMissing(const Column& column) const {
        return column.isCategory() ? categories.empty() : lower.exact >= upper.exact;
    }
};

/// The condition of the branch that leads to a node other than the root.
Clause branchClause(const Tree& tree, int id);
/// The condition of one branch of a split.
Clause branchClause(const Split& split, int branch, const Column& column);

/// By feature: how far its splits on the way to the node move the score, in the direction in which the node's differs
/// from the root's.
std::map<int, double> pushesToward(const Tree& tree, int id, int positive);

/// The rules of a tree's nodes, each at a cost that does not grow with its depth. The tree must outlive it.
class RuleBook {
public:
    explicit RuleBook(const Tree& tree);

    /// The way from the root to the node, with one clause per feature.
    std::vector<Clause> clauses(int id) const;

private:
    const Tree& tree_;
    /// The rules of the nodes at every so many levels, from which those below them start.
    std::unordered_map<int, std::vector<Clause>> landings_;
};

} // namespace coppice
