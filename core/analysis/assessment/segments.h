#pragma once

#include "core/analysis/analysis.h"
#include "core/metrics/rate_interval.h"

namespace coppice {

/// What some of a tree's leaves hold of one sample.
struct SegmentFigures {
    /// Counted, whatever they weigh. All the others are by weight.
    double rows = 0;
    double positives = 0;
    double weight = 0;
    /// The positives, or the target's sum.
    double gain = 0;
    /// NaN without an amount.
    double amount = 0;
    double positiveAmount = 0;

    /// Or the mean; NaN without rows.
    double rate() const { return weight > 0 ? gain / weight : undefined; }
    SegmentFigures& operator+=(const SegmentFigures& other);
};

/// Whose rows a figure is of.
enum class Counted : std::uint8_t { All, Training, Holdout };
const Keys<Counted>& countedRows();

/// The same of both samples. The holdout's are all 0 if there is none.
struct SegmentSums {
    SegmentFigures training;
    SegmentFigures holdout;

    SegmentFigures of(Counted rows) const;
    SegmentSums& operator+=(const SegmentSums& other);
};

/// A leaf, as a policy sees it.
struct Segment {
    int node = 0;
    double score = 0;
    SegmentSums own;
    /// With the segments before it.
    SegmentSums running;
};

/// A tree's leaves, highest score first.
struct Segmentation {
    ExperimentPtr experiment;
    TreePtr tree;
    AssessmentPtr training;
    /// Null without a holdout.
    AssessmentPtr holdout;
    /// Null without an amount.
    ColumnPtr amount;
    std::vector<Segment> segments;

    bool isRegression() const { return tree->classCount == 0; }
    const SegmentSums& whole() const { return segments.back().running; }
    const Node& nodeOf(const Segment& segment) const { return tree->nodes[segment.node]; }
    /// Of its rate or mean in training.
    RateInterval intervalOf(const Segment& segment) const;
};

using SegmentationPtr = std::shared_ptr<const Segmentation>;

/// The leaves of a tree, highest score first.
std::vector<int> leavesByScore(const Tree& tree, int positive);
/// `result` is a tree. It visits no row.
SegmentationPtr segmentationOf(const ExperimentPtr& experiment, const ModelResult& result);

struct DecisionSummary {
    /// Empty for the segments that have none.
    QString decision;
    int segments = 0;
    SegmentSums sums;
};

/// Those that leaves have, the one with the highest mean score first.
QStringList rankedDecisions(const Tree& tree, int positive);
/// In that order, and then the undecided segments if there are any.
std::vector<DecisionSummary> summariseDecisions(const Segmentation& segmentation);

/// For each segment, the first of the falling `thresholds` that its score reaches, or else their number.
std::vector<int> bandsOf(const Segmentation& segmentation, std::span<const double> thresholds);

} // namespace coppice
