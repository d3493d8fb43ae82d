#pragma once

#include "core/formats/scoring/scored_layout.h"
#include "core/formats/scoring/scored_rows.h"

namespace coppice {

/// Writes the table's columns, followed by the model's prediction, score and, for a tree, leaf. `listed` makes it a
/// ranked list of those rows; null writes all, in the table's order. Returns what the analyst should know.
Notes writeScoredRows(const QString& path, const ScoredRows& scored, const Rows* listed, const ScoredLayout& layout,
                      Progress& progress);

} // namespace coppice
