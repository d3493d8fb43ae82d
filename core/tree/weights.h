#pragma once

#include "core/tree/target.h"

namespace coppice {

/// Gives the target sampling weights from `given`, which has one for each row of its table. They are scaled to a mean
/// of 1 over `rows`, where they must be positive, and rounded to the grid. Equal weights leave the target unweighted.
void setWeights(Target& target, std::span<const double> given, std::span<const Row> rows);

/// The weights of `rows`, rescaled for a learner whose penalties and tests of chance are set in rows: their sum is
/// the number of unweighted rows that would tell as much about the target's mean. All are exactly 1 without weights.
std::vector<double> evidenceWeights(const Target& target, std::span<const Row> rows);

} // namespace coppice
