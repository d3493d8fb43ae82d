#pragma once

#include "core/tree/binned_data.h"
#include "core/tree/monotone.h"
#include "core/tree/tree.h"

namespace coppice {

struct GrowOptions {
    Criterion criterion = Criterion::Gini;
    /// One branch per category, in place of two subsets.
    bool multiway = false;
    /// 0 for no limit.
    int maxDepth = 0;
    int minLeaf = 1;
    /// How many features, drawn at random, each node tries; 0 for all.
    int featuresPerNode = 0;
    std::uint64_t seed = 0;
    Monotone monotone = {};
    /// The scores that the nodes may have. It counts only with monotone features.
    ScoreRange range = {};
    /// Above 0 for CHAID, with this significance level. It takes only the criterion, the depth and the smallest leaf.
    double alpha = 0;
};

/// The rows to learn from. A row with n repeats counts as n rows; no repeats means one each.
/// Sampling weights are the target's.
struct DrawnRows {
    std::span<const Row> rows;
    std::span<const std::uint16_t> repeats = {};
};

/// Grows the exact CART, or CHAID, the same on any number of threads. Advances `progress` by one for each row.
Tree growTree(const BinnedData& data, DrawnRows sample, const GrowOptions& options, Progress& progress);

/// Working memory that one tree can hand on to the next, since the system must clear any that is new.
struct GrowingRoom {
    Buffer<std::uint8_t> records;
    Buffer<std::uint8_t> spare;
    /// The size of the last tree, which the next is likely to be near.
    std::size_t lastNodes = 0;
};
Tree growTree(const BinnedData& data, DrawnRows sample, const GrowOptions& options, GrowingRoom& room,
              Progress& progress);

struct Candidate {
    Split split;
    /// The children's impurity, averaged by their weight.
    double impurity = 0;
};

/// The best split of these rows on each feature that has one, best first.
std::vector<Candidate> bestSplits(const BinnedData& data, std::span<const Row> rows, const GrowOptions& options,
                                  Progress& progress);

} // namespace coppice
