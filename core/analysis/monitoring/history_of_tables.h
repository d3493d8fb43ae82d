#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// The columns that a new table must have.
Features requiredByModels(const Analysis& analysis);

/// Gives an analysis that has its models the earlier one's new tables and matches. A table whose rows no longer serve
/// stays as its summary, with a note.
void inheritNewTables(Analysis& analysis, const Analysis& earlier, Progress& progress);

} // namespace coppice
