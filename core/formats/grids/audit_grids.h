#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/grids/grid.h"

/// Where an analysis's rows came from, and what was done to them and to its tree.
namespace coppice {

/// Every file behind the analysis, with its size and SHA-256. For a narrow page, the hash stands under the name.
Grid sourceGrid(const Analysis& analysis, bool isNarrow);
/// From the rows that were read to those that were used: what each step lost, and what it left.
Grid rowTrailGrid(const Experiment& experiment);
/// Oldest first.
Grid handEditGrid(const Tree& tree);
/// Every correction and question, with its state and evidence.
Grid correctionGrid(const Experiment& experiment);

} // namespace coppice
