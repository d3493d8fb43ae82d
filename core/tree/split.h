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

    bool hasThreshold() const { return std::isfinite(threshold); }
    int branchOfMissing() const { return missingBranch == noBranch ? largestBranch : missingBranch; }
    /// noBranch for a value that the node never saw.
    int knownBranchOf(const Column& column, Row row) const;
    int branchOf(const Column& column, Row row) const;
    /// Moves `below` or `above` to a value that lies nearer to the threshold.
    void narrowTo(double value);
    bool sendsRowsLike(const Split& other) const;
};

int branchOfCategory(std::span<const CategoryRoute> routes, int code);

/// Midway between neighbouring values, rounded to 15 digits as long as that still separates them.
double thresholdBetween(double below, double above);
/// The threshold with as few digits as select the same rows.
double printedThreshold(const Split& split, ColumnType type);

} // namespace coppice
