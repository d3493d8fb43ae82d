#pragma once

#include "core/analysis/analysis.h"
#include "core/metrics/cutoff.h"

namespace coppice {

/// The cut-off that earns most, with a profit that is not flattered by the search for it.
struct ProfitableCutoff {
    /// Of the sample's rows.
    double share = 0;
    /// What to expect of as many fresh rows as the sample has.
    double profit = 0;
    /// Otherwise the cut-off is the sample's own peak, and its profit comes from halves of the sample.
    bool isChosenInTraining = false;
};

/// The model must have a CAP on the sample.
ProfitableCutoff profitableCutoff(const ModelResult& result, const Sample& sample, const Stakes& stakes);

} // namespace coppice
