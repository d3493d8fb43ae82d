#pragma once

#include "core/tree/coded/cut.h"

#include <functional>

namespace coppice::boosting {

/// A small tree, as the cuts that made it. It starts as leaf 0, and fork i moves part of one leaf to leaf i + 1.
struct SmallTree {
    struct Fork {
        coded::Code leaf = 0;
        coded::Cut cut;
    };
    std::vector<Fork> forks;
    /// For each leaf, what it adds to each of the ensemble's sums.
    std::vector<float> values;

    /// Finds the leaves of as many rows as `leaves` holds, from `first` on.
    void route(const coded::CodedRows& rows, std::size_t first, std::span<coded::Code> leaves) const;
};

/// Boosted trees, whose values add up to the second class's log odds, to the logarithms of more classes'
/// probabilities, or to a standardised target.
struct Ensemble {
    /// 0 in regression.
    int classCount = 0;
    /// One for each feature.
    std::vector<coded::Scale> scales;
    /// The sums before any tree.
    std::vector<float> start;
    std::vector<SmallTree> trees;
    /// In regression, what undoes the standardising.
    double mean = 0;
    double spread = 1;
    /// Each feature's share of the cuts' gains.
    std::vector<double> importance;

    /// How many sums a row has.
    int width() const { return classCount > 2 ? classCount : 1; }
    /// Ascending.
    std::vector<int> usedFeatures() const;
    /// Calls `use(place, outputs)` for each row, from any thread, and advances `progress` by one for each. The outputs
    /// are the classes' probabilities, or the predicted value.
    void predict(const coded::CodedRows& rows, Progress& progress,
                 const std::function<void(std::size_t, std::span<const double>)>& use) const;
};

} // namespace coppice::boosting
