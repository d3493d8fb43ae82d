#pragma once

#include "core/base/progress.h"
#include "core/tree/split.h"
#include "core/tree/target.h"

namespace coppice::coded {

/// The positions of the `most` greatest `merits`, ascending.
std::vector<int> bestPositions(std::span<const double> merits, std::size_t most);

/// The positions of all features, or if they are more than `most`, of those whose best single cut gains most.
std::vector<int> promisingFeatures(const Features& features, const Target& target, std::span<const Row> rows,
                                   std::size_t most, Progress& progress);

/// The mean and standard deviation of a regression target. A deviation of 0 is given as 1, so that it can divide.
std::pair<double, double> meanAndSpread(const Target& target, std::span<const Row> rows);

} // namespace coppice::coded
