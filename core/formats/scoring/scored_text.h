#pragma once

#include "core/formats/scoring/scored_columns.h"

#include <QIODevice>

namespace coppice {

/// As comma-separated UTF-8, with the rows in the order of `cells`. A table's cell keeps its text, unless it is a
/// number that the model reads and that such a file would write differently.
void writeScoredText(QIODevice& file, const ScoredColumns& columns, const WrittenCells& cells, bool forSpreadsheets,
                     Progress& progress);

} // namespace coppice
