#pragma once

#include "core/tree/splitter/records.h"

namespace coppice::splitter {

/// Puts the records into `to`, branch after branch, and sets `sizes` to the number in each. For a split in two, `to`
/// may be `from` itself: then only the records on the wrong side move, but they lose their order.
void partition(const BinnedData& data, const Split& split, const Records& from, const Records& to,
               std::vector<std::size_t>& sizes);

} // namespace coppice::splitter
