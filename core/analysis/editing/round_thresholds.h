#pragma once

#include "core/analysis/editing/distribution.h"

namespace coppice {

/// Each of the rising thresholds moved to the roundest number, time or end of a period that changes the band of no more
/// than a tenth of the rows of the smaller band beside it.
std::vector<double> roundThresholds(std::vector<double> thresholds, const ThresholdProfile& profile, ColumnType type);

} // namespace coppice
