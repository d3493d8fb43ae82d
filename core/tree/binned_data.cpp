#include "core/tree/binned_data.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/sort.h"

#include <algorithm>

namespace coppice {
namespace {

std::vector<Keyed> sortedSample(const Column& column) {
    constexpr std::int64_t sampleSize = 16'384;
    const bool whole = column.size() <= sampleSize;
    Random random(0);
    std::vector<Keyed> sample;
    for (std::int64_t draw = 0; draw < std::min(column.size(), sampleSize); ++draw)
        if (const double value = column.numbers[whole ? draw : random.below(column.size())]; !std::isnan(value))
            sample.push_back({value, 0});
    sortByValue(sample);
    return sample;
}

/// Edges that leave about `share` sampled values in a bin. A value that fills one alone gets a bin of its own.
std::vector<double> edgesFor(const std::vector<Keyed>& sample, std::size_t share) {
    std::vector<double> edges = {-HUGE_VAL};
    std::size_t inBin = 0;
    for (std::size_t begin = 0, end = 0; begin < sample.size(); begin = end) {
        const double value = sample[begin].value;
        while (end < sample.size() && sample[end].value == value)
            ++end;
        const bool frequent = end - begin >= share;
        if ((frequent || inBin >= share) && value > edges.back()) {
            edges.push_back(value);
            inBin = 0;
        }
        if (frequent)
            edges.push_back(std::nextafter(value, HUGE_VAL));
        else
            inBin += end - begin;
    }
    return edges;
}

Bins binsOf(const Column& column) {
    Bins bins;
    if (column.isCategory()) {
        bins.wide = column.categories.size() > missingBin;
        return bins;
    }
    const std::vector<Keyed> sample = sortedSample(column);
    std::vector<double> edges = edgesFor(sample, 1);
    for (std::size_t share = sample.size() / missingBin + 1; edges.size() > missingBin; share += share / 16 + 1)
        edges = edgesFor(sample, share);
    bins.lowerEdges.fill(HUGE_VAL);
    std::ranges::copy(edges, bins.lowerEdges.begin());
    for (int bin = 1; bin < missingBin; ++bin)
        bins.single[bin] = bins.lowerEdges[bin + 1] == std::nextafter(bins.lowerEdges[bin], HUGE_VAL);
    return bins;
}

/// Binary search without branches, for several values at once so that their steps overlap.
void codeNumbers(const Bins& bins, std::span<const double> values, std::uint8_t* codes, std::size_t stride) {
    constexpr std::size_t lanes = 8;
    for (std::size_t begin = 0; begin < values.size(); begin += lanes) {
        const std::size_t count = std::min(lanes, values.size() - begin);
        std::array<double, lanes> batch{};
        std::array<std::size_t, lanes> found{};
        for (std::size_t lane = 0; lane < lanes; ++lane)
            batch[lane] = values[begin + std::min(lane, count - 1)];
        for (std::size_t step = binCount / 2; step > 0; step /= 2)
            for (std::size_t lane = 0; lane < lanes; ++lane)
                found[lane] += step * static_cast<std::size_t>(bins.lowerEdges[found[lane] + step] <= batch[lane]);
        for (std::size_t lane = 0; lane < count; ++lane)
            codes[(begin + lane) * stride] = std::isnan(batch[lane]) ? missingBin : found[lane];
    }
}

} // namespace

BinnedData::BinnedData(Features features, TargetPtr target, Progress& progress)
    : features_(std::move(features)), target_(std::move(target)), bins_(features_.size()) {
    parallelFor(featureCount(), [&](std::int64_t feature) {
        progress.check();
        bins_[feature] = binsOf(*features_[feature]);
    });
    const std::int64_t rows = target_->column->size();
    codes_.resize(rows * features_.size());
    parallelRanges(rows, 1024, [&](std::int64_t begin, std::int64_t end) {
        progress.check();
        codeRows(begin, end);
    });
}

void BinnedData::codeRows(std::int64_t begin, std::int64_t end) {
    const std::size_t stride = features_.size();
    for (int feature = 0; feature < featureCount(); ++feature) {
        const Column& column = *features_[feature];
        std::uint8_t* const codes = codes_.data() + begin * stride + feature;
        if (!column.isCategory()) {
            codeNumbers(bins_[feature], std::span(column.numbers).subspan(begin, end - begin), codes, stride);
            continue;
        }
        for (std::int64_t row = begin; row < end; ++row)
            codes[(row - begin) * stride] = column.codes[row] < 0 ? missingBin : column.codes[row] % missingBin;
    }
}

} // namespace coppice
