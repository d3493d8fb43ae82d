#pragma once

#include "core/tree/tree.h"

namespace coppice {

/// How rows that a tree did not learn from fall into its nodes.
struct NodeTallies {
    std::vector<double> rows;
    /// The rows of the positive class, or the target's sum.
    std::vector<double> gains;
    /// The rows of the node's commonest training class.
    std::vector<double> correct;
    /// The summed Brier score, or squared error, if the node were a leaf.
    std::vector<double> losses;

    /// The positive rate or the mean; NaN without rows.
    double rate(int id) const { return rows[id] > 0 ? gains[id] / rows[id] : missingNumber; }
};

/// `leaves` holds the leaf of each of `rows`.
NodeTallies tallyNodes(const Tree& tree, const Target& target, int positive, std::span<const Row> rows,
                       std::span<const std::uint32_t> leaves);
/// The same figures for the rows that the tree did learn from.
NodeTallies trainingTallies(const Tree& tree, int positive);

/// Whether the node's rate in `holdout` differs from that in training beyond chance, at the 1% level.
bool isUnstable(const Tree& tree, int id, int positive, const NodeTallies& holdout);

} // namespace coppice
