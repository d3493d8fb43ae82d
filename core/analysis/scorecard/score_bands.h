#pragma once

#include "core/analysis/assessment/segments.h"
#include "core/models/scorecard/scorecard.h"

#include <map>

namespace coppice {

/// The rows from some points up to others.
struct ScoreBand {
    /// Unset at the open ends of the scale.
    std::optional<int> from;
    std::optional<int> to;
    QString decision;
    SegmentSums own;
    /// With all bands of more points.
    SegmentSums running;
    /// The card's mean probability of the positive class over the band's training rows.
    double predicted = undefined;
};

/// Decisions by cut-offs in points.
struct PointDecisions {
    /// Rising. Each is the fewest points that get the next decision.
    std::vector<int> cutoffs;
    /// From the fewest points up: one more than the cut-offs, or none.
    QStringList names;

    bool isEmpty() const { return names.isEmpty(); }
    QString at(int points) const { return names.value(std::ranges::upper_bound(cutoffs, points) - cutoffs.begin()); }
    /// Its limits and its decision, without figures. `place` is a position in `names`.
    ScoreBand band(int place) const;
    bool operator==(const PointDecisions&) const = default;
};

/// A scorecard's training and holdout rows summed by their points, from which any bands follow without visiting a row.
class PointsSpread {
public:
    /// `card` must outlive it.
    PointsSpread(const Experiment& experiment, const Scorecard& card, Progress& progress);

    /// About ten of one round width, and cut at each cut-off too. Most points first.
    std::vector<ScoreBand> bands(const PointDecisions& decisions) const;
    /// One for each decision, most points first.
    std::vector<ScoreBand> decided(const PointDecisions& decisions) const;
    /// The round cut-off that leaves about this share of the training rows below it.
    int cutoffBelow(double share) const;
    const SegmentSums& whole() const { return whole_; }
    bool hasAmount() const { return hasAmount_; }

private:
    /// `starts` ascend, and each begins a band.
    std::vector<ScoreBand> between(const std::vector<int>& starts, const PointDecisions& decisions) const;
    int pointsAtShare(double share) const;

    const Scorecard& card_;
    int positive_;
    bool hasAmount_ = false;
    std::map<int, SegmentSums> sums_;
    SegmentSums whole_;
};

} // namespace coppice
