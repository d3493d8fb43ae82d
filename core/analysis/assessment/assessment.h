#pragma once

#include "core/analysis/study/sample.h"
#include "core/metrics/confusion.h"
#include "core/tree/node_tallies.h"

namespace coppice {

/// How one model does on one sample.
struct Assessment {
    SamplePtr sample;
    Figures figures;
    /// How the scores are spread, which is known even without a CAP.
    std::shared_ptr<const Ranking> scores;
    /// The same, or null if the sample has no CAP.
    std::shared_ptr<const Ranking> ranking;
    /// One per row of a holdout or of new data. A tree keeps neither, since each edit makes another assessment:
    /// see rowScoresOf() and placementsOf().
    Buffer<double> rowScores;
    Buffer<double> placements;
    /// For a tree.
    NodeTallies nodes;
    Confusion confusion;
    std::int64_t missingScores = 0;
};

using AssessmentPtr = std::shared_ptr<const Assessment>;

AssessmentPtr assess(const Model& model, const SamplePtr& sample, Progress& progress);

/// The model's score for each row of the assessment's sample.
Buffer<double> rowScoresOf(const Model& model, const Assessment& assessment, Progress& progress);
/// What the paired test compares, for each row; empty on training rows, in regression, or without a CAP.
Buffer<double> placementsOf(const Model& model, const Assessment& assessment);

} // namespace coppice
