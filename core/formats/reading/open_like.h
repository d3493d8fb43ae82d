#pragma once

#include "core/analysis/analysis.h"
#include "core/data/import_options.h"

namespace coppice {

/// Reads another table like the one that the models learned from, with the matches that the analysis remembers and
/// `more`. Throws if the file lacks a column that `more` names.
TablePtr openLike(const QString& path, const ImportOptions& options, const Analysis& analysis,
                  const ColumnMatches& more, Progress& progress);

} // namespace coppice
