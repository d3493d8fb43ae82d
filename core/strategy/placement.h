#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// Where a model puts the rows of its samples. A unit is a leaf, by its id, or for any other model a thin band of
/// scores.
struct Placement {
    struct Part {
        SamplePtr sample;
        /// These three have one for each of the sample's rows.
        Buffer<double> scores;
        Buffer<int> units;
        /// A value that training never had decides the row's way.
        std::vector<bool> isUnknown;
    };

    ModelPtr model;
    int unitCount = 0;
    /// Between the bands, rising; empty for a tree.
    std::vector<double> cuts;
    /// One for each sample that the model can score, in their order.
    std::vector<Part> parts;
};

using PlacementPtr = std::shared_ptr<const Placement>;

/// `earlier` comes back if it still serves, since some models are slow to score.
PlacementPtr placementOf(const ModelResult& result, const PlacementPtr& earlier, Progress& progress);

} // namespace coppice
