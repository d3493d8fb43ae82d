#pragma once

#include "core/tree/split.h"
#include "core/tree/target.h"

namespace coppice {

/// The rows of each branch. Values that had no branch join the largest, and the split then records that.
std::vector<Rows> partitionRows(Split& split, const Column& column, const Target& target, const Rows& rows);

} // namespace coppice
