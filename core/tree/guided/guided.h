#pragma once

#include "core/tree/monotone.h"
#include "core/tree/pruning.h"

namespace coppice {

struct GuidedOptions {
    /// What the nodes' impurity is given in. It shapes no split.
    Criterion criterion = Criterion::Gini;
    /// 0 to let the tree choose its size.
    int maxLeaves = 0;
    /// 0 for no limit.
    int maxDepth = 0;
    int minLeaf = 1;
    Monotone monotone = {};
    std::uint64_t seed = 0;
};

/// The smallest leaf of a guided tree, unless the analyst sets one.
int usualGuidedLeaf(std::size_t trainingRows);

/// Grows the guided tree of docs/methods.md, the same on any number of threads. Begins its own stages of `progress`.
/// Each step of the path has one leaf less than the one before, and neither an alpha nor a loss.
PruningPath growGuidedTree(const Features& features, const Target& target, std::span<const Row> rows,
                           const GuidedOptions& options, Progress& progress);

/// A branch to stand at node `id` of a guided tree, grown in the same way from the node's `rows`, with scores in
/// `range`. It has at least one split if the limits allow any.
Tree growGuidedBranch(const Tree& tree, int id, const Target& target, std::span<const Row> rows,
                      const ScoreRange& range, const GuidedOptions& options, Progress& progress);

} // namespace coppice
