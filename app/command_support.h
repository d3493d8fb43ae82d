#pragma once

#include "app/arguments.h"
#include "core/analysis/analysis.h"

/// What several commands do alike.
namespace coppice {

/// The table that the arguments name, which may be that of a project.
TablePtr openTable(const Arguments& arguments, Progress& progress);
/// Throws if the project holds no trained model.
AnalysisPtr openAnalysis(const Arguments& arguments, Progress& progress);
/// Throws, before any long work, if an output is misnamed or would overwrite an input.
void checkOutputs(const Arguments& arguments);

/// The model that --model names; by default the first tree.
const ModelResult& requireTree(const Analysis& analysis, const QString& name);
ChartOptions chartOptionsOf(const Arguments& arguments, const Analysis& analysis, ChartKind kind);
void savePicture(Picture picture, const Arguments& arguments, const QString& path);
void saveTreeImage(const Analysis& analysis, const Arguments& arguments, const QString& path);
/// Does nothing without --cap-image.
void saveCapImage(const AnalysisPtr& analysis, const Arguments& arguments);

/// The models' figures on a sample, their readings, and the comparisons.
QString resultsText(const Analysis& analysis, Role role);

} // namespace coppice
