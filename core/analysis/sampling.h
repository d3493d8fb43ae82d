#pragma once

#include "core/analysis/settings.h"

namespace coppice {

struct RowSplit {
    Rows rest;
    Rows drawn;
};

/// Draws `count` of the rows. Both parts keep the rows' order.
/// Stratified, each class, or each tenth of a regression target, gives its share and keeps at least one row.
RowSplit drawRows(const Target& target, std::span<const Row> rows, std::int64_t count, Sampling sampling,
                  std::uint32_t seed);

/// A stratified fold for each row.
std::vector<std::uint8_t> drawFolds(const Target& target, std::span<const Row> rows, int foldCount, std::uint32_t seed);

} // namespace coppice
