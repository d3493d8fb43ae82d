#pragma once

#include "core/data/column.h"

#include <span>
#include <vector>

namespace coppice {

/// The roundest value of the column's kind from `low` up to, but not including, `high`: a number of few digits, the
/// end of a year or a month, a full hour, or a place between two ranks.
double roundEdgeIn(ColumnType type, double low, double high);

/// At most 63 round edges, ascending, that a number's bins may choose from. They divide the rows about equally, more
/// finely at both ends, and set apart any value that many rows share.
std::vector<double> candidateEdges(const Column& column, std::span<const Row> rows);

} // namespace coppice
