#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

enum class Grading : std::uint8_t { Leaves, Column, Tenths };

/// Rows that are given about the same prediction.
struct Grade {
    /// A leaf's name or number, a value of the grade column, or a tenth's number; in English.
    QString key;
    /// As a sentence starts with it: "Grade C", "Leaf 7", "Tenth 3".
    QString title;
    /// Of a tree.
    int node = -1;
    /// Counted, whatever they weigh. Regression has no positives.
    double rows = 0;
    double positives = undefined;
    /// By weight, like all that follows.
    double share = 0;
    /// The mean probability or predicted value; NaN for a score that is neither.
    double predicted = undefined;
    /// The rate or the mean, and its 95% interval.
    double observed = undefined;
    double low = undefined;
    double high = undefined;
    /// The standard error of a mean.
    double error = undefined;
    /// Small when the prediction is too low. Each p-value is NaN unless the prediction is a probability.
    double jeffreysP = undefined;
    double binomialP = undefined;
    /// The binomial test from the other side: small when the prediction is too high.
    double tooHighP = undefined;
};

/// Predicted against observed. With many classes, it is of the positive class against the rest.
struct Calibration {
    Grading grading = Grading::Tenths;
    /// Those with rows, from the lowest prediction or score up; a grade column's in its own order.
    std::vector<Grade> grades;
    /// All of them as one.
    Grade whole;
    /// The scores are probabilities. Otherwise the tests and the Brier score are NaN.
    bool isTested = false;
    double brier = undefined;
    double hosmerLemeshow = undefined;
    double hosmerLemeshowP = undefined;
    /// From 0, for grades of equal size, to 1; NaN for a single grade.
    double concentration = undefined;
    /// Rows that are left out, because their score is missing.
    std::int64_t unscored = 0;
    /// The grades that are left out, because the master scale lacks them.
    QStringList unscaled = {};
};

/// Whether the model's scores are probabilities of the positive class.
bool givesProbabilities(const Experiment& experiment, const ModelResult& result);
/// The column that the analyst has named for the grades of a score from elsewhere; empty if there is none.
QString gradeColumnOf(const ModelResult& result);
/// The least score of each band but the first. Where the scale gives none and the scores `areProbabilities`, it is the
/// geometric mean of the two grades' probabilities. Throws unless they rise.
std::vector<double> gradeLimits(const MasterScale& scale, bool areProbabilities);
/// Without grades if no row has a score. Throws if a score that was declared a probability is none.
Calibration calibrationOf(const Experiment& experiment, const ModelResult& result, const Assessment& assessment,
                          Progress& progress);

} // namespace coppice
