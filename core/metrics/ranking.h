#pragma once

#include "core/base/memory.h"

#include <array>
#include <span>
#include <vector>

namespace coppice {

/// Rows that share a score. Their gain is the positives among them, or in regression their target's sum. With sampling
/// weights both are weighted, and so is every number of rows that comes from a ranking.
struct ScoreGroup {
    double score = 0;
    double rows = 0;
    double gain = 0;
};

/// The rows that make up a weighted group, on which its variance depends: first the others, then the positives.
struct GroupMakeup {
    std::array<double, 2> rows{};
    std::array<double, 2> squaredWeights{};

    GroupMakeup& operator+=(const GroupMakeup& other);
};

struct CurvePoint {
    double x = 0;
    double y = 0;
    bool operator==(const CurvePoint&) const = default;
};

/// Rows in order of score, highest first: the whole CAP curve. Equal scores form one straight segment.
class Ranking {
public:
    /// A NaN score ranks last. `weights` is empty if the rows weigh alike.
    static Ranking fromRows(std::span<const double> scores, std::span<const double> gains,
                            std::span<const double> weights = {});
    /// The groups may come in any order, and may be empty or share a score. Weighted ones have a makeup each.
    static Ranking fromGroups(const std::vector<ScoreGroup>& groups, std::span<const GroupMakeup> makeups = {});

    /// The curve's corners: running totals, each with the score of the segment that it ends. The first is the origin.
    std::span<const ScoreGroup> corners() const { return corners_; }
    int segmentCount() const { return static_cast<int>(corners_.size()) - 1; }
    double rows() const { return corners_.back().rows; }
    double gain() const { return corners_.back().gain; }
    bool isWeighted() const { return !makeups_.empty(); }
    /// Of the segment that ends at corner `end`.
    GroupMakeup makeupOf(int end) const;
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
    void append(const ScoreGroup& group, const GroupMakeup* makeup);

    Buffer<ScoreGroup> corners_ = {ScoreGroup()};
    /// One for each segment; empty without weights.
    std::vector<GroupMakeup> makeups_;
};

} // namespace coppice
