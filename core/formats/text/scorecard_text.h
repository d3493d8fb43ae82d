#pragma once

#include "core/formats/grids/grid.h"
#include "core/models/scorecard.h"

namespace coppice {

/// The base points, then one row for each bin of each feature, for reading.
Grid scorecardGrid(const Scorecard& scorecard);
/// The same rows for a file: in English, with plain numbers, exact limits and every category.
Grid scorecardFileGrid(const Scorecard& scorecard);

/// How to turn the points into a probability.
QString scorecardScaleText(const Scorecard& scorecard);

} // namespace coppice
