#include "core/analysis/scorecard/score_bands.h"

#include "core/analysis/assessment/amounts.h"

#include <set>

namespace coppice {
namespace {

/// 1, 2 or 5 times a power of ten, and at least `least`.
int roundWidth(double least) {
    for (int ten = 1;; ten *= 10)
        for (const int width : {ten, 2 * ten, 5 * ten})
            if (width >= least)
                return width;
}

int multipleUpTo(int points, int width) {
    return static_cast<int>(std::floor(static_cast<double>(points) / width)) * width;
}

} // namespace

ScoreBand PointDecisions::band(int place) const {
    return {place > 0 ? std::optional(cutoffs[place - 1]) : std::nullopt,
            place < std::ssize(cutoffs) ? std::optional(cutoffs[place] - 1) : std::nullopt,
            names.value(place),
            {},
            {}};
}

PointsSpread::PointsSpread(const Experiment& experiment, const Scorecard& card, Progress& progress)
    : card_(card), positive_(experiment.positive) {
    const ColumnPtr trainingAmount = amountColumn(*experiment.table, experiment.settings);
    hasAmount_ = trainingAmount != nullptr;
    for (const auto& [sample, part] : {std::pair(experiment.training, &SegmentSums::training),
                                       std::pair(experiment.holdout, &SegmentSums::holdout)}) {
        if (!sample || sample->rows.empty())
            continue;
        const ColumnPtr amounts = hasAmount_ ? sample->table->columnsLike({trainingAmount}).front() : nullptr;
        const Buffer<int> points = card.pointsOf(card.featuresIn(*sample->table), sample->rows, progress);
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Row row = sample->rows[index];
            const double weight = sample->weightAt(index);
            const double gain = sample->gains[index];
            const double amount = !amounts ? undefined
                                  : amounts->isMissing(row)
                                      ? 0
                                      : amounts->numbers[row] * weight * sample->target->weightUnit;
            sums_[points[index]].*part += {1, gain, weight, gain * weight, amount, gain * amount};
        }
    }
    for (const auto& [points, sums] : sums_)
        whole_ += sums;
}

int PointsSpread::pointsAtShare(double share) const {
    double left = share * whole_.training.weight;
    for (const auto& [points, sums] : sums_) {
        left -= sums.training.weight;
        if (left < 0)
            return points;
    }
    return sums_.empty() ? card_.parts().startingPoints : sums_.rbegin()->first;
}

int PointsSpread::cutoffBelow(double share) const {
    const int width = roundWidth((pointsAtShare(0.99) - pointsAtShare(0.01)) / 50.0);
    return multipleUpTo(pointsAtShare(share) + width / 2, width);
}

std::vector<ScoreBand> PointsSpread::bands(const PointDecisions& decisions) const {
    constexpr double mostBands = 14;
    const int low = pointsAtShare(0.01);
    const int high = pointsAtShare(0.99);
    const int width = roundWidth((high - low) / mostBands);
    std::set<int> starts(decisions.cutoffs.begin(), decisions.cutoffs.end());
    for (int start = multipleUpTo(low, width) + width; start <= high; start += width)
        starts.insert(start);
    std::vector<ScoreBand> all = between({starts.begin(), starts.end()}, decisions);
    std::erase_if(all, [](const ScoreBand& band) { return band.own.training.rows + band.own.holdout.rows == 0; });
    return all;
}

std::vector<ScoreBand> PointsSpread::decided(const PointDecisions& decisions) const {
    return decisions.isEmpty() ? std::vector<ScoreBand>() : between(decisions.cutoffs, decisions);
}

std::vector<ScoreBand> PointsSpread::between(const std::vector<int>& starts, const PointDecisions& decisions) const {
    std::vector<ScoreBand> all;
    SegmentSums running;
    auto next = sums_.rbegin();
    for (std::ptrdiff_t place = std::ssize(starts); place >= 0; --place) {
        ScoreBand& band = all.emplace_back();
        if (place > 0)
            band.from = starts[place - 1];
        if (place < std::ssize(starts))
            band.to = starts[place] - 1;
        band.decision = decisions.at(band.from.value_or(band.to.value_or(0)));
        double expected = 0;
        for (; next != sums_.rend() && (!band.from || next->first >= *band.from); ++next) {
            band.own += next->second;
            expected += next->second.training.weight * card_.scoreAt(next->first, positive_);
        }
        band.running = running += band.own;
        band.predicted = band.own.training.rows > 0 ? expected / band.own.training.weight : undefined;
    }
    return all;
}

} // namespace coppice
