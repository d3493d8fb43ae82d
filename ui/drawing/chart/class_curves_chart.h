#pragma once

#include "ui/drawing/chart/charts.h"

namespace coppice {

/// The CAP of each class against the rest, for one model.
Chart classCurvesChart();

} // namespace coppice
