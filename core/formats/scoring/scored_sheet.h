#pragma once

#include "core/formats/grids/workbook.h"
#include "core/formats/scoring/scored_columns.h"

namespace coppice {

/// The rows in the order of `cells`, with numbers, dates and times as such, and all else as text. Both must outlive it.
Sheet scoredSheet(const ScoredColumns& columns, const WrittenCells& cells, std::int64_t rows);

} // namespace coppice
