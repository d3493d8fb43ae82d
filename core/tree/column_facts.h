#pragma once

#include "core/data/column.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace coppice {

/// The ends of a column that holds only whole numbers.
struct WholeRange {
    double lowest = 0;
    double highest = 0;

    /// Adding 1 to any of its values gives the next whole number.
    bool countsExactly() const { return std::max(-lowest, highest) < 1e15; }
    /// Like an age or a number of late payments, which reads "3 or more", and unlike an income, which reads "> 40,000".
    bool isCount() const { return countsExactly() && highest - lowest <= 150; }
};

/// Nothing for any other column. Each column is read once, here and below, and any thread may call them.
std::optional<WholeRange> wholeRangeOf(const ColumnPtr& column);

bool hasMissing(const ColumnPtr& column);

/// Its categories read as steps, such as the grades A to G or the ages 18-24 to 65+, and are listed in that order.
bool readsAsSteps(const Column& column);

/// How many rows each category has, by code.
std::shared_ptr<const std::vector<std::int64_t>> categoryRowsOf(const ColumnPtr& column);

} // namespace coppice
