#include "core/analysis/editing/distribution.h"

#include "core/base/sort.h"
#include "core/data/reshaping.h"
#include "core/tree/column_facts.h"
#include "core/tree/split.h"

#include <algorithm>

#include <numeric>

namespace coppice {
namespace {

/// Chooses the range and the number of bins. A long tail is folded into the end bin, or it would flatten the rest.
void chooseBins(const Column& column, std::span<const Row> rows, Distribution& distribution) {
    constexpr int usualBins = 28;
    const std::size_t stride = rows.size() / 20'000 + 1;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    std::vector<double> sample;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const double value = column.numbers[rows[index]];
        if (std::isnan(value))
            continue;
        low = std::min(low, value);
        high = std::max(high, value);
        if (sample.size() * stride <= index)
            sample.push_back(value);
    }
    if (sample.empty())
        return;
    std::ranges::sort(sample);
    const double usualLow = sample[sample.size() / 200];
    const double usualHigh = sample[sample.size() - 1 - sample.size() / 200];
    if (usualHigh > usualLow && high - low > 1.5 * (usualHigh - usualLow)) {
        distribution.clipped = true;
        low = usualLow;
        high = usualHigh;
    }
    int bins = usualBins;
    const bool whole = std::ranges::all_of(sample, [](double value) { return value == std::floor(value); });
    if ((whole && high - low < 1e9) || low == high) {
        // Bins of a whole width, or they would hold one value and two by turns.
        const double width = std::ceil((high - low + 1) / usualBins);
        bins = static_cast<int>(std::ceil((high - low + 1) / width));
        low -= 0.5;
        high = low + bins * width;
    }
    distribution.low = low;
    distribution.high = high;
    distribution.bars.resize(bins);
}

void sortCategories(Distribution& distribution) {
    const bool areSteps = readsAsSteps(*distribution.column);
    distribution.codes.resize(distribution.bars.size());
    std::iota(distribution.codes.begin(), distribution.codes.end(), 0);
    if (areSteps)
        distribution.codes = naturalOrder(*distribution.column);
    std::erase_if(distribution.codes, [&](int code) { return distribution.bars[code].rows == 0; });
    if (!areSteps)
        std::ranges::stable_sort(distribution.codes, std::greater(),
                                 [&](int code) { return distribution.bars[code].rows; });
    std::vector<Bar> sorted;
    sorted.reserve(distribution.codes.size());
    for (const int code : distribution.codes)
        sorted.push_back(distribution.bars[code]);
    distribution.bars = std::move(sorted);
}

Bar barOfRow(const Target* target, Row row, int positive) {
    const double weight = target ? target->weight(row) : 1;
    return {1, target && target->isKnown(row) ? weight * target->gain(row, positive) : 0, weight};
}

} // namespace

Distribution distributionOf(const ColumnPtr& column, std::span<const Row> rows, const Target* target, int positive) {
    Distribution distribution;
    distribution.column = column;
    if (column->isCategory())
        distribution.bars.resize(column->categories.size());
    else
        chooseBins(*column, rows, distribution);
    const auto bins = static_cast<double>(distribution.bars.size());
    const auto barOf = [&](Row row) -> Bar& {
        if (column->isMissing(row))
            return distribution.missing;
        if (column->isCategory())
            return distribution.bars[column->codes[row]];
        // Halved, so that a range as wide as a double's does not overflow.
        const double share =
            (column->numbers[row] / 2 - distribution.low / 2) / (distribution.high / 2 - distribution.low / 2);
        return distribution.bars[share > 0 ? static_cast<std::size_t>(std::min(share * bins, bins - 1)) : 0];
    };
    for (const Row row : rows) {
        Bar& bar = barOf(row);
        bar = bar + barOfRow(target, row, positive);
    }
    if (column->isCategory())
        sortCategories(distribution);
    return distribution;
}

std::vector<RatePoint> ratesAlong(const Distribution& distribution) {
    double left = 0;
    for (const Bar& bar : distribution.bars)
        left += bar.rows;
    const double enough = std::min(left / 4, std::clamp(left / 40, 30.0, 500.0));
    std::vector<RatePoint> points;
    Bar pool;
    double moment = 0;
    for (std::size_t index = 0; index < distribution.bars.size(); ++index) {
        const Bar& bar = distribution.bars[index];
        pool = pool + bar;
        moment += (static_cast<double>(index) + 0.5) * bar.rows;
        left -= bar.rows;
        if (pool.rows == 0 || (left > 0 && std::min(pool.rows, left) < enough))
            continue;
        points.push_back({std::exchange(moment, 0) / pool.rows, pool.rate()});
        pool = {};
    }
    return points;
}

ThresholdProfile::ThresholdProfile(const Column& column, std::span<const Row> rows, const Target& target,
                                   int positive) {
    Buffer<Keyed> order;
    order.reserve(rows.size());
    for (const Row row : rows)
        if (!column.isMissing(row))
            order.push_back({column.numbers[row], row});
    sortByValue(order);
    Bar sum;
    for (const Keyed& item : order) {
        if (values_.empty() || values_.back() != item.value) {
            values_.push_back(item.value);
            before_.push_back(sum);
        }
        sum = sum + barOfRow(&target, item.index, positive);
    }
    before_.push_back(sum);
}

std::pair<Bar, Bar> ThresholdProfile::sides(double threshold) const {
    const Bar& left = before_[std::ranges::upper_bound(values_, threshold) - values_.begin()];
    return {left, before_.back() - left};
}

double ThresholdProfile::thresholdBefore(std::ptrdiff_t index) const {
    if (values_.size() < 2)
        return HUGE_VAL;
    index = std::clamp<std::ptrdiff_t>(index, 1, std::ssize(values_) - 1);
    return thresholdBetween(values_[index - 1], values_[index]);
}

double ThresholdProfile::snapped(double value) const {
    return thresholdBefore(std::ranges::upper_bound(values_, value) - values_.begin());
}

std::pair<double, double> ThresholdProfile::valuesAround(double threshold) const {
    const auto above = std::ranges::upper_bound(values_, threshold);
    return {above == values_.begin() ? -HUGE_VAL : *std::prev(above), above == values_.end() ? HUGE_VAL : *above};
}

double ThresholdProfile::stepped(double threshold, bool up) const {
    const std::ptrdiff_t step = std::ssize(values_) / 200 + 1;
    return thresholdBefore(std::ranges::upper_bound(values_, threshold) - values_.begin() + (up ? step : -step));
}

} // namespace coppice
