#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/wording/style.h"
#include "core/data/summary.h"
#include "core/formats/grids/grid.h"

/// What an auditor needs to know of the data and the settings.
namespace coppice {

std::vector<ColumnSummary> summariseColumns(const Table& table);
Grid columnGrid(const Table& table, const std::vector<ColumnSummary>& summaries, const Style& style = {});
/// Every setting, with defaults spelled out.
Grid settingsGrid(const Analysis& analysis);
} // namespace coppice
