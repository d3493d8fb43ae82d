#pragma once

#include "ui/drawing/chart/charts.h"

namespace coppice {

Chart calibrationChart();
/// CAP curves laid over one another, and the accuracy ratios side by side.
Chart groupCurvesChart();
Chart groupRatiosChart();
/// The index of the score and of each feature.
Chart stabilityChart();
/// Two distributions: of a feature, of the score, and over the leaves.
Chart distributionChart();
Chart scoreShiftChart();
Chart leafShiftChart();
Chart historyChart();
Chart foldsChart();

/// The row of the score's spot in the stability chart, whose table has only the features.
constexpr int scoreSpot = -2;

} // namespace coppice
