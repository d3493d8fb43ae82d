#pragma once

#include "core/data/column.h"

#include <span>
#include <vector>

namespace coppice {

/// A model's columns, in the order of their names. A split's `feature` is a position in it.
using Features = std::vector<ColumnPtr>;

struct CategoryRoute {
    int code = 0;
    int branch = 0;
    auto operator<=>(const CategoryRoute&) const = default;
};

constexpr int noBranch = -1;

/// One end of a range, and the values nearest to it, between which it may be rounded for print.
struct Limit {
    double exact = 0;
    double below = 0;
    double above = 0;
};

/// CHAID's test of whether the outcomes differ between a split's branches.
struct SplitTest {
    /// Pearson's chi-square, or F for a number target.
    double statistic = 0;
    int degrees = 0;
    /// Those of F's denominator; NaN for a chi-square.
    double errorDegrees = missingNumber;
    /// The logarithm of the adjusted p-value, which on many rows is itself too small for a double. It may pass 0.
    double logP = 0;

    bool isF() const { return !std::isnan(errorDegrees); }
    double pValue() const { return logP < 0 ? std::exp(logP) : 1; }
};

/// How a node sends its rows to its children.
struct Split {
    int feature = -1;
    int branches = 0;
    /// Where missing values go; noBranch if the node saw none.
    int missingBranch = noBranch;
    /// The branch with the most training rows, which takes whatever the node never saw.
    int largestBranch = 0;
    /// Values up to this take branch 0. Infinite when only missing values take branch 1.
    double threshold = missingNumber;
    /// The values nearest to the threshold on either side, between which it may be rounded for print.
    double below = missingNumber;
    double above = missingNumber;
    /// The categories that the node saw, by code.
    std::vector<CategoryRoute> categories;
    /// Only in a split of a number into three or more branches: the cuts after `threshold`, rising. The last is
    /// infinite when only missing values take the last branch.
    std::vector<Limit> laterCuts = {};
    /// Of the training rows in `missingBranch`, those whose value is missing. It only chooses the words.
    float missingShare = 0;
    /// Null unless the tree is CHAID's.
    std::shared_ptr<const SplitTest> test = {};

    /// A number has a cut after each branch but the last.
    Limit cut(int index) const { return index == 0 ? Limit{threshold, below, above} : laterCuts[index - 1]; }
    /// Empty for a category.
    std::vector<Limit> cuts() const;
    /// Also sets `branches`. There must be at least one.
    void setCuts(std::span<const Limit> limits);
    /// Whether the branch takes nothing but missing values.
    bool isForMissing(int branch) const;
    bool hasThreshold() const { return std::isfinite(threshold); }
    int branchOfMissing() const { return missingBranch == noBranch ? largestBranch : missingBranch; }
    /// noBranch for a value that the node never saw.
    int knownBranchOf(const Column& column, Row row) const;
    int branchOf(const Column& column, Row row) const;
    /// Forgets the values nearest to each cut, for narrowTo() to find again.
    void widen();
    /// Moves a cut's `below` or `above` to a value that lies nearer to it.
    void narrowTo(double value);
    bool sendsRowsLike(const Split& other) const;
};

int branchOfCategory(std::span<const CategoryRoute> routes, int code);

/// Midway between neighbouring values, rounded to 15 digits as long as that still separates them.
double thresholdBetween(double below, double above);
/// The threshold with as few digits as select the same rows.
double printedThreshold(const Limit& limit, ColumnType type);

} // namespace coppice
