#pragma once

#include "core/analysis/settings/settings.h"

namespace coppice {

/// Reads the file that is to take a table's place, as that was read, and applies its recipe. Throws if it lacks a
/// column that the recipe or the settings need.
TablePtr openSuccessor(const QString& path, const TablePtr& table, const Settings& settings, Progress& progress);

} // namespace coppice
