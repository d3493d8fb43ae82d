#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// Whether it is a tree that training would not give again: one that was edited, labelled or kept.
bool holdsHandwork(const ModelResult& result);

/// Whether the earlier tree holds the analyst's work, and what has changed does not concern it: the rows and the way of
/// growing are the same, and so is each column that it splits on.
bool sparesHandwork(const ModelResult& earlier, const Table& table, const Settings& settings);
/// Whether carriedTree() can keep it, whatever else has changed.
bool canCarryTree(const ModelResult& earlier, const Table& table, const Settings& settings);

/// A tree from another table or set-up, with the same conditions and the figures of this experiment's
/// training rows. A branch that none of them reaches is dropped, and a note says so. Throws if a column that it splits
/// on is no feature here.
ModelResult carriedTree(const ModelResult& earlier, const ExperimentPtr& prepared, Notes& notes, Progress& progress);

/// The tree's splits, with the figures of the experiment's training rows. A branch that none of them reaches is
/// dropped.
Tree recounted(const Tree& old, const Experiment& experiment, Progress& progress);

} // namespace coppice
