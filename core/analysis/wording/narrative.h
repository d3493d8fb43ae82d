#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/wording/style.h"
#include "core/metrics/cutoff.h"

/// An analysis in plain words, the same in the window, the report and the terminal.
namespace coppice {

/// "BAD = 1", or in regression the target's name.
QString outcomeText(const Experiment& experiment);
/// A node's rate as a percentage, or its mean.
QString rateText(const Experiment& experiment, double rate);
/// "holdout", "training", "all rows", or a file's name.
QString sampleName(const Analysis& analysis, const Sample& sample);
/// The same in English, for files.
QString sampleKey(const Analysis& analysis, const Sample& sample);
/// "30% holdout"
QString holdoutText(const Experiment& experiment);
/// Names the data, the sample and the seed.
QString provenanceText(const Analysis& analysis, const Style& style = {});

/// 20%, but 20.5% where the decimal matters.
QString roundPercent(double share);
/// "The top 20% of rows capture 61% of BAD = 1, 3.1 times as much as a random pick."
QString cutoffSentence(const Experiment& experiment, const Cutoff& cutoff, const Style& style = {});
/// "The forest ranks better than the tree, p = 0.003."
QString comparisonSentence(const Analysis& analysis, const Comparison& comparison);
/// How much of the best model's accuracy ratio, or R², the current tree keeps. Empty if there is nothing to set it
/// against.
QString standingSentence(const Analysis& analysis, const Sample& sample);
/// One for each pair of models (with `only`, if given), or as many as can be read and then a count of the rest.
QStringList pairSentences(const Analysis& analysis, const Sample& sample, const ModelResult* only = nullptr);
/// Both of those.
QStringList comparisonSentences(const Analysis& analysis, const Sample& sample);
/// The 50% reading with its sample and its verdict, and any caution that goes with it.
QString readingSentence(const Analysis& analysis, const Assessment& assessment);
/// That of the newest table with outcomes, and then that of the judged sample.
QStringList readingSentences(const Analysis& analysis, const ModelResult& result);

/// What the analyst should know about one sample and the models' results on it.
Notes notesOn(const Analysis& analysis, const Sample& sample);
/// All that the analyst should know about the set-up and the results, but not about reading the table.
Notes notesOf(const Analysis& analysis);
/// The table's notes and then those above.
QStringList allNotes(const Analysis& analysis);

} // namespace coppice
