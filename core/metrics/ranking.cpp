#include "core/metrics/ranking.h"

#include "core/base/sort.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coppice {

GroupMakeup& GroupMakeup::operator+=(const GroupMakeup& other) {
    for (const int side : {0, 1}) {
        rows[side] += other.rows[side];
        squaredWeights[side] += other.squaredWeights[side];
    }
    return *this;
}

void Ranking::append(const ScoreGroup& group, const GroupMakeup* makeup) {
    if (group.rows == 0)
        return;
    const ScoreGroup total{group.score, rows() + group.rows, gain() + group.gain};
    if (corners_.size() > 1 && corners_.back().score == group.score)
        corners_.back() = total;
    else
        corners_.push_back(total);
    if (makeup) {
        makeups_.resize(segmentCount());
        makeups_.back() += *makeup;
    }
}

Ranking Ranking::fromRows(std::span<const double> scores, std::span<const double> gains,
                          std::span<const double> weights) {
    Buffer<Keyed> order;
    order.reserve(scores.size());
    std::vector<std::uint32_t> unscored;
    for (std::uint32_t row = 0; row < scores.size(); ++row) {
        if (std::isnan(scores[row]))
            unscored.push_back(row);
        else
            order.push_back({-scores[row], row});
    }
    sortByValue(order);
    Ranking ranking;
    ranking.corners_.reserve(order.size() + 2);
    const auto take = [&](std::uint32_t row, ScoreGroup& group, GroupMakeup& makeup) {
        const double weight = weights.empty() ? 1 : weights[row];
        group.rows += weight;
        group.gain += weight * gains[row];
        const auto side = static_cast<std::size_t>(gains[row] > 0);
        makeup.rows[side] += 1;
        makeup.squaredWeights[side] += weight * weight;
    };
    for (const Keyed& item : order) {
        if (weights.empty()) {
            ranking.append({-item.value, 1, gains[item.index]}, nullptr);
            continue;
        }
        ScoreGroup group{-item.value, 0, 0};
        GroupMakeup makeup;
        take(item.index, group, makeup);
        ranking.append(group, &makeup);
    }
    ScoreGroup last{-HUGE_VAL, 0, 0};
    GroupMakeup ofLast;
    for (const std::uint32_t row : unscored)
        take(row, last, ofLast);
    ranking.append(last, weights.empty() ? nullptr : &ofLast);
    if (2 * ranking.corners_.size() < order.size())
        ranking.corners_.shrink_to_fit();
    return ranking;
}

Ranking Ranking::fromGroups(const std::vector<ScoreGroup>& groups, std::span<const GroupMakeup> makeups) {
    std::vector<std::size_t> order(groups.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return groups[index].score; });
    Ranking ranking;
    for (const std::size_t index : order)
        ranking.append(groups[index], makeups.empty() ? nullptr : &makeups[index]);
    return ranking;
}

GroupMakeup Ranking::makeupOf(int end) const {
    if (isWeighted())
        return makeups_[end - 1];
    const double positives = corners_[end].gain - corners_[end - 1].gain;
    const double others = corners_[end].rows - corners_[end - 1].rows - positives;
    return {{others, positives}, {others, positives}};
}

int Ranking::segmentAt(double share) const {
    // The margin keeps a share computed from a corner from slipping into the next segment.
    const auto found = std::ranges::lower_bound(corners_, share * rows() * (1 - 1e-14), {}, &ScoreGroup::rows);
    return std::clamp(static_cast<int>(found - corners_.begin()), 1, segmentCount());
}

int Ranking::segmentOfScore(double score) const {
    const auto found = std::ranges::lower_bound(corners().subspan(1), std::isnan(score) ? -HUGE_VAL : score,
                                                std::greater(), &ScoreGroup::score);
    return std::min(static_cast<int>(found - corners().begin()), segmentCount());
}

double Ranking::capturedAt(double share) const {
    const int end = segmentAt(share);
    const ScoreGroup& from = corners_[end - 1];
    const ScoreGroup& to = corners_[end];
    return std::lerp(from.gain, to.gain, std::clamp((share * rows() - from.rows) / (to.rows - from.rows), 0.0, 1.0)) /
           gain();
}

double Ranking::area() const {
    double twice = 0;
    for (std::size_t end = 1; end < corners_.size(); ++end)
        twice += (corners_[end].rows - corners_[end - 1].rows) * (corners_[end].gain + corners_[end - 1].gain);
    return twice / (2 * rows() * gain());
}

std::vector<CurvePoint> Ranking::thinned(int most, double from, double to) const {
    const int first = segmentAt(from) - 1;
    const int last = segmentAt(to);
    std::vector<CurvePoint> points = {point(first)};
    if (last - first < most) {
        for (int corner = first + 1; corner <= last; ++corner)
            points.push_back(point(corner));
        return points;
    }
    // Even steps along the curve, each keeping both ends of the segment that it lands on.
    const auto travelled = [&](const ScoreGroup& corner) { return corner.rows / rows() + corner.gain / gain(); };
    const int steps = most / 2 - 1;
    int kept = first;
    for (int step = 1; step <= steps; ++step) {
        const double distance =
            std::lerp(travelled(corners_[first]), travelled(corners_[last]), static_cast<double>(step) / steps);
        const auto found =
            std::ranges::lower_bound(corners_.begin() + first, corners_.begin() + last, distance, {}, travelled);
        const int end = step == steps ? last : static_cast<int>(found - corners_.begin());
        for (const int corner : {end - 1, end})
            if (corner > kept)
                points.push_back(point(kept = corner));
    }
    return points;
}

} // namespace coppice
