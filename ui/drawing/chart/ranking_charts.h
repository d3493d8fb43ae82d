#pragma once

#include "ui/drawing/chart/charts.h"

namespace coppice {

/// The charts that show how the models rank the rows.

Picture curvePicture(const ChartContent& content, std::optional<double> cutoff);

Chart chartOfCurve(const CurveKind& kind, const char* viewTitle, const char* exportTitle);
Chart decileChart();

} // namespace coppice
