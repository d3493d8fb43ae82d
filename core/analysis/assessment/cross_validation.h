#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// What a way of making a model achieves on rows that it did not learn from.
struct CrossValidation {
    /// The accuracy ratio on each fold; NaN where a fold has no CAP.
    std::vector<double> perFold;
    /// The class that they are for.
    int positive = 0;

    int folds() const { return static_cast<int>(perFold.size()); }
    /// The mean over the folds that have one.
    double accuracyRatio() const;
    /// Their standard deviation.
    double spread() const;
};

constexpr int usualFolds = 5;
constexpr int mostFolds = 100;

/// Whether training could not make the model again, as with a tree that was shaped by hand. Each fold then keeps its
/// splits and refits its leaves.
bool keepsSplitsInFolds(const ModelResult& result);

/// Gives every model the figures that the settings ask for, and keeps those that it has.
void crossValidateModels(Analysis& analysis, Progress& progress);

} // namespace coppice
