#pragma once

#include "core/analysis/settings.h"
#include "core/data/source_text.h"

namespace coppice {

/// Gives another table's columns the names and category codes of the training table's, so that models can score it.
/// It must have been read like the training table. Throws if it lacks any of `required`; notes count unseen categories.
TablePtr alignTable(const Table& table, const Table& training, const Features& required, Notes& notes);

/// Reads a table with the training table's column types and missing markers.
TablePtr readLike(const Table& training, const SourceText& source, ImportOptions options, Progress& progress);

} // namespace coppice
