#pragma once

#include "ui/drawing/chart/charts.h"

namespace coppice {

/// The actual and the predicted mean in each tenth of the rows.
Chart tenthsChart();

} // namespace coppice
