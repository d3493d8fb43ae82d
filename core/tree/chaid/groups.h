#pragma once

#include "core/data/moments.h"
#include "core/tree/split.h"
#include "core/tree/target.h"

namespace coppice::chaid {

/// Merging weighs every pair of categories, so a feature starts with no more than this.
constexpr int mostCategories = 200;
/// The category of missing values, which sorts after all others.
constexpr int missingCategory = std::numeric_limits<int>::max();

/// The outcomes of the rows in one or more of a feature's categories. Only a number target has a mean.
struct Group : Moments {
    /// Rising. They are codes in a category column, and in any other the positions of bands.
    std::vector<int> categories;
    std::int64_t rows = 0;
    /// The weight of each class; empty for a number target.
    std::vector<double> classes;

    bool isOnlyMissing() const { return categories.front() == missingCategory; }
    void merge(const Group& other);
};

/// The rising thresholds that cut a number into up to ten bands of about equal weight among `rows`. An ordered category
/// has a band for each value, and one without an order has no bands.
std::vector<double> bandEdges(const Column& column, std::span<const Row> rows, const Target& target);

/// A group for each category or band that `rows` hold, in rising order. Beyond mostCategories, the rarest share one.
std::vector<Group> groupsByCategory(const Column& column, std::span<const double> edges, std::span<const Row> rows,
                                    const Target& target);
/// A group for each branch that `rows` reach.
std::vector<Group> groupsByBranch(const Column& column, const Split& split, std::span<const Row> rows,
                                  const Target& target);

} // namespace coppice::chaid
