#pragma once

#include "core/data/column.h"

#include <vector>

namespace coppice {

struct CategoryCount {
    int code = 0;
    std::int64_t rows = 0;
};

/// A column in a few figures. The range and mean are NaN for categories, and where no cell has a value.
struct ColumnSummary {
    std::int64_t missing = 0;
    std::int64_t distinct = 0;
    double min = missingNumber;
    double max = missingNumber;
    double mean = missingNumber;
    bool wholeNumbers = false;
    /// The 20 most frequent categories, most frequent first.
    std::vector<CategoryCount> top;
};

constexpr std::int64_t countAllDistinct = std::numeric_limits<std::int64_t>::max();

/// Stops counting distinct numbers above `mostDistinct`, which saves sorting them.
ColumnSummary summarise(const Column& column, std::int64_t mostDistinct = countAllDistinct);

/// The distinct values in ascending order, or some `most` + 1 of them if there are more than `most`.
std::vector<double> distinctNumbers(const Column& column, std::int64_t most);

} // namespace coppice
