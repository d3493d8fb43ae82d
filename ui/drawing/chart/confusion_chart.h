#pragma once

#include "ui/drawing/chart/charts.h"

namespace coppice {

/// The rows of each actual class, by the class that a model predicts.
Chart confusionChart();

} // namespace coppice
