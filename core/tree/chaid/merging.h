#pragma once

#include "core/tree/chaid/groups.h"

namespace coppice::chaid {

/// Whether the groups' outcomes differ: Pearson's chi-square, or F for a number target. Its p-value is not adjusted.
SplitTest testOf(std::span<const Group> groups);

/// The logarithm of Kass's Bonferroni multiplier: the ways in which `categories` can form so many groups.
double logWaysToGroup(std::span<const Group> categories, int groups, bool isOrdered);

/// Merges the two groups that differ least for as long as their p-value is above `alpha`, and any group of fewer than
/// `leastRows` with the one most like it. Ordered groups merge only with neighbours, and missing values with any. It
/// stops at two groups, or at one if either of those is too small.
std::vector<Group> merged(std::vector<Group> groups, bool isOrdered, double alpha, int leastRows);

} // namespace coppice::chaid
