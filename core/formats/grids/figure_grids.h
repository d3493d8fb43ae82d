#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/grids/grid.h"

namespace coppice {

/// One row per model: its figures on the sample, and how they differ from those on the sample before it.
/// With `endsApart`, each end of an interval has a column, for a spreadsheet.
Grid modelGrid(const Analysis& analysis, const Sample& sample, bool endsApart = false);
Grid decileGrid(const Experiment& experiment, const ModelResult& result, const Ranking& ranking);
/// What that share of the judged sample's rows holds: one row, or none if the model has no ranking there.
Grid cutoffGrid(const Analysis& analysis, const ModelResult& result, double share);

} // namespace coppice
