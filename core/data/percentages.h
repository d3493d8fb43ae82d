#pragma once

#include "core/data/table.h"

namespace coppice {

/// The value times a power of ten, with its decimal digits unchanged: 0.07 becomes 7, and not 7.000000000000001.
double withPointMoved(double value, int places);

/// Gives each column of percentages the scale of its namesake in `like`, so that 45% is one number in both.
void scalePercentagesLike(Table& table, const Table& like);

} // namespace coppice
