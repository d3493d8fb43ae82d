#pragma once

#include "core/analysis/analysis.h"
#include "core/models/scorecard/scorecard.h"

namespace coppice {

/// How one sample falls into a characteristic's bins.
struct SampleBins {
    /// For each bin, and last for unknown values. Empty if the sample lacks the column.
    std::vector<BinTally> tallies;

    double rows() const;
    /// By weight.
    double share(int bin) const;
    /// Of class `positive`; NaN without rows.
    double rate(int bin, bool isBadPositive) const;
    /// The population stability index over the bins, against `baseline`; NaN if this has no tallies.
    double stability(const SampleBins& baseline) const;
};

SampleBins trainingBinsOf(const Characteristic& characteristic);
/// Without tallies if `sample` is null.
SampleBins binsIn(const Sample* sample, const Scorecard& card, const Characteristic& characteristic);
/// Only the rows and their weights, since it may have no outcomes. Without tallies once its rows are let go.
SampleBins binsIn(const NewTable& table, const Scorecard& card, const Characteristic& characteristic);

} // namespace coppice
