#pragma once

#include "ui/drawing/charts.h"

namespace coppice {

/// The charts that show how the models rank the rows.

Chart chartOfCurve(const CurveKind& kind, const char* viewTitle, const char* exportTitle);
Chart decileChart();

} // namespace coppice
