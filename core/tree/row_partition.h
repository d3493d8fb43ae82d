#pragma once

#include "core/tree/split.h"
#include "core/tree/target.h"

namespace coppice {

/// The rows of each branch. Values that had no branch join the largest, and the split then records that.
std::vector<Rows> partitionRows(Split& split, const Column& column, const Target& target, const Rows& rows);

/// Its usual case, on all threads and without a branch that the processor could mistake. It narrows the split to the
/// values, and leaves in `strangers` the missing ones that the split has no place for.
std::vector<Rows> dealAtThreshold(Split& split, const Column& column, const Rows& rows, Rows& strangers);

} // namespace coppice
