#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/grid.h"
#include "core/tree/conditions.h"

namespace coppice {

/// One row per model: its figures on the sample, and how they differ from those on the sample before it.
Grid modelGrid(const Analysis& analysis, const Sample& sample);
Grid decileGrid(const Experiment& experiment, const ModelResult& result, const Ranking& ranking);

/// The leaves of a tree, highest score first.
std::vector<int> leavesByScore(const Tree& tree, int positive);
/// One row per leaf, in the order of leavesByScore(). `result` is a tree.
Grid ruleGrid(const ExperimentPtr& experiment, const ModelResult& result, const Wording& wording = {});

} // namespace coppice
