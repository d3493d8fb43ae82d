#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// The tree of an analysis of another table, with the same conditions and the figures of this experiment's training
/// rows. A branch that none of them reaches is dropped, and a note says so. Throws if a column that it splits on is no
/// feature here.
ModelResult carriedTree(const Analysis& earlier, const Experiment& experiment, Notes& notes, Progress& progress);

} // namespace coppice
