#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// Writes every row and column of `table`, which was read like the training table, followed by the
/// model's prediction, score and, for a tree, leaf. Returns what the analyst should know.
Notes writeScoredCsv(const QString& path, const Analysis& analysis, const ModelResult& result, const Table& table,
                     Progress& progress);

} // namespace coppice
