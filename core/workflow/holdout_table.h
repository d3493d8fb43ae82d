#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// Reads the holdout file that the settings name, like `table`; null if they need none. Where the file cannot be
/// found, the copy that `earlier` was judged on stands in, so that a project can be trained again anywhere.
TablePtr openHoldout(const Table& table, const Settings& settings, const Analysis* earlier, Progress& progress);

} // namespace coppice
