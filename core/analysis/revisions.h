#pragma once

#include "core/analysis/analysis.h"
#include "core/tree/edits.h"

/// Changes to a finished analysis. Each returns a new one, with all figures brought up to date.
namespace coppice {

using TreeEdit = std::function<Tree(const TreeEditor&, Progress&)>;

/// Of the current model, which must be a tree. `edit` makes one change.
AnalysisPtr withEdit(const Analysis& analysis, const TreeEdit& edit, Progress& progress);
/// Sets names and decisions in the current tree, and reads no row.
AnalysisPtr withLabels(const Analysis& analysis, std::span<const NodeLabel> labels, Progress& progress);
/// The current tree becomes a step of its TreeModel::sliderPath(). What that hides comes back as it was.
AnalysisPtr withPruningStep(const Analysis& analysis, int step, Progress& progress);
/// Adds another table to the history as its newest, and judges every model on it if it has outcomes. It was read like
/// the training table, with the analysis's matches and `matches`, which are remembered.
AnalysisPtr withNewData(const Analysis& analysis, const Table& table, Progress& progress,
                        const ColumnMatches& matches = {});
/// Takes the table of that name out of the history.
AnalysisPtr withoutNewData(const Analysis& analysis, const QString& name, Progress& progress);

} // namespace coppice
