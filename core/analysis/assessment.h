#pragma once

#include "core/analysis/sample.h"
#include "core/tree/node_tallies.h"

namespace coppice {

/// How one model does on one sample.
struct Assessment {
    Figures figures;
    /// How the scores are spread, which is known even without a CAP.
    std::shared_ptr<const Ranking> scores;
    /// The same, or null if the sample has no CAP.
    std::shared_ptr<const Ranking> ranking;
    /// For the paired test, one per row of the sample. Kept for the holdout and new data, in classification.
    Buffer<double> placements;
    /// For a tree.
    NodeTallies nodes;
    std::int64_t missingScores = 0;
};

using AssessmentPtr = std::shared_ptr<const Assessment>;

AssessmentPtr assess(const Model& model, const Sample& sample, Role role, Progress& progress);

} // namespace coppice
