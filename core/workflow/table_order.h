#pragma once

#include "core/data/table.h"

#include <vector>

namespace coppice {

/// Positions in `tables`, from the oldest to the newest: by a date column in which they do not overlap, or else by
/// the English months in their files' names, or else by those names in natural order.
std::vector<int> chronologicalOrder(const std::vector<TablePtr>& tables);

} // namespace coppice
