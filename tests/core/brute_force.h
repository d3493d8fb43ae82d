#pragma once

#include "core/tree/grow.h"

#include <optional>

namespace coppice::test {

/// CART as docs/methods.md defines it, slowly: every candidate is listed, and scored by sending the rows through it.
class BruteForce {
public:
    BruteForce(Features features, const Target& target, GrowOptions options)
        : features_(std::move(features)), target_(target), options_(std::move(options)) {}

    /// A row that is listed twice counts twice. Impurity goes by the target's weights, and leaf sizes by rows.
    std::optional<Candidate> bestSplit(const Rows& rows) const;
    /// Where the tree departs from this method; empty if nowhere.
    QString firstDifference(const Tree& tree, const Rows& rows) const;

private:
    long double weightOf(const Rows& rows) const;
    long double rateOf(const Rows& rows, int label) const;
    long double totalImpurity(const Rows& rows) const;
    /// In the order in which they win ties.
    std::vector<Split> numberSplits(int feature, const Rows& rows) const;
    std::vector<Split> categorySplits(int feature, const Rows& rows) const;
    std::vector<std::vector<int>> leftSets(const std::map<int, Rows>& groups, const Rows& rows) const;

    Features features_;
    const Target& target_;
    GrowOptions options_;
};

} // namespace coppice::test
