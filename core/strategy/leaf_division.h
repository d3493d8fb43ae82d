#pragma once

#include "core/analysis/study/experiment.h"

#include <optional>

namespace coppice {

/// A part of a leaf's rows that is to get a decision of its own.
struct WantedPart {
    /// Shares of the leaf's weight: the part's, and by how much it may miss that.
    double share = 0;
    double tolerance = 0;
    bool hasHighRate = false;
};

/// Of the thresholds that cut such a part off `rows`, the one whose part has the highest rate, or the lowest. Nothing
/// if no number has one that leaves the part's rate on the wanted side of the leaf's.
std::optional<Split> splitForPart(const Experiment& experiment, const Rows& rows, const WantedPart& wanted);

} // namespace coppice
