#pragma once

#include "core/base/memory.h"

#include <span>
#include <vector>

namespace coppice {

/// Rows that share a score. Their gain is the positives among them, or in regression their target's sum.
struct ScoreGroup {
    double score = 0;
    double rows = 0;
    double gain = 0;
};

struct CurvePoint {
    double x = 0;
    double y = 0;
    bool operator==(const CurvePoint&) const = default;
};

/// Rows in order of score, highest first: the whole CAP curve. Equal scores form one straight segment.
class Ranking {
public:
    /// A NaN score ranks last.
    static Ranking fromRows(std::span<const double> scores, std::span<const double> gains);
    /// The groups may come in any order, and may be empty or share a score.
    static Ranking fromGroups(std::vector<ScoreGroup> groups);

    /// The curve's corners: running totals, each with the score of the segment that it ends. The first is the origin.
    std::span<const ScoreGroup> corners() const { return corners_; }
    int segmentCount() const { return static_cast<int>(corners_.size()) - 1; }
    double rows() const { return corners_.back().rows; }
    double gain() const { return corners_.back().gain; }
    CurvePoint point(int corner) const { return {corners_[corner].rows / rows(), corners_[corner].gain / gain()}; }

    /// The corner that ends the segment in which `share` of the rows are reached; at least 1.
    int segmentAt(double share) const;
    /// The corner that ends the segment of the rows with this score, or with the next lower one.
    int segmentOfScore(double score) const;
    /// The share of the gain in the top `share` of the rows.
    double capturedAt(double share) const;
    /// Under the curve.
    double area() const;
    /// At most `most` corners that draw the curve between two shares of the rows. Long segments keep both ends.
    std::vector<CurvePoint> thinned(int most, double from = 0, double to = 1) const;

private:
    void append(const ScoreGroup& group);

    Buffer<ScoreGroup> corners_ = {ScoreGroup()};
};

} // namespace coppice
