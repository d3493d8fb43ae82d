#pragma once

#include "core/data/table.h"

#include <functional>

/// Each job prints lines of a name and a time in seconds, for run.py.
namespace coppice::bench {

double secondsFor(const std::function<void()>& work);
void report(const QString& name, double seconds);

/// Synthetic tables. `kind` is plain, regression, classes, missing, categories, text, r, sas, wide, keyed or
/// shuffled.
void generate(const QString& kind, int rows, const QString& path);
void timeScoring(const QString& path);
void timeCap();
/// The figures of the Validate tab, beside the training of the default classic tree.
void timeValidation(const QString& path);
/// A profile, and a change to what decisions are worth.
void timeDeciding(const QString& path);
void timeCancel(const QString& path);
void timeWindow(const QString& path);
void timeModels(const QString& path);
void timeScorecard(const QString& path);
/// The processor time of each tab on a project.
void timeTabs(const QString& path);
/// Reports bytes, and the time of the slowest undo.
void measureUndo(const QString& path);
/// Returns once the window has been drawn.
void showWindow();

} // namespace coppice::bench
