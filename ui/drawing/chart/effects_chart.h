#pragma once

#include "ui/drawing/chart/charts.h"

namespace coppice {

/// The current model's most important features, each with how the score moves along it.
Chart effectsChart();

} // namespace coppice
