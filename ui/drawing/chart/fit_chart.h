#pragma once

#include "ui/drawing/chart/charts.h"

namespace coppice {

/// The target is a number, and a model predicts it.
bool predictsNumbers(const Analysis& analysis);
/// Throws unless the analysis predictsNumbers().
const ModelResult& modelOfNumbers(const ChartInput& input);

/// Each row's actual value against its predicted one.
Chart fitChart();

} // namespace coppice
