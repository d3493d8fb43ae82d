#pragma once

#include "core/tree/tree.h"

#include <array>

namespace coppice {

/// How rows that a tree did not learn from fall into its nodes. Every sum is by weight.
struct NodeTallies {
    std::vector<double> rows;
    /// The rows of the positive class, or the target's sum.
    std::vector<double> gains;
    /// The rows of the node's commonest training class.
    std::vector<double> correct;
    /// The summed Brier score, or squared error, if the node were a leaf.
    std::vector<double> losses;

    /// The rows that make up a node's weight. The second of each pair is of the positive class, and the first of the
    /// rest.
    struct Makeup {
        std::array<double, 2> rows{};
        std::array<double, 2> squaredWeights{};
    };
    /// Empty without sampling weights.
    std::vector<Makeup> makeups = {};

    /// The node's rows, whatever they weigh.
    double count(int id) const { return makeups.empty() ? rows[id] : makeups[id].rows[0] + makeups[id].rows[1]; }
    /// The positive rate or the mean; NaN without rows.
    double rate(int id) const { return rows[id] > 0 ? gains[id] / rows[id] : missingNumber; }
};

/// `leaves` holds the leaf of each of `rows`.
NodeTallies tallyNodes(const Tree& tree, const Target& target, int positive, std::span<const Row> rows,
                       std::span<const std::uint32_t> leaves);
/// The same figures for the rows that the tree did learn from, but for the makeups.
NodeTallies trainingTallies(const Tree& tree, int positive);

} // namespace coppice
