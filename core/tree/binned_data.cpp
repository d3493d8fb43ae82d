#include "core/tree/binned_data.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/sort.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

std::vector<Keyed> sortedSample(const Column& column) {
    const auto sampleSize = std::clamp<std::int64_t>(column.size() / 16, 4096, 16'384);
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
    bins.lowerEdges.fill(HUGE_VAL);
    if (column.isCategory()) {
        bins.wide = column.categories.size() > missingBin;
        return bins;
    }
    const std::vector<Keyed> sample = sortedSample(column);
    std::vector<double> edges = edgesFor(sample, 1);
    for (std::size_t share = sample.size() / missingBin + 1; edges.size() > missingBin; share += share / 16 + 1)
        edges = edgesFor(sample, share);
    std::ranges::copy(edges, bins.lowerEdges.begin());
    bins.used = static_cast<std::int16_t>(edges.size());
    for (int bin = 1; bin < missingBin; ++bin)
        bins.single[bin] =
            static_cast<std::uint8_t>(bins.lowerEdges[bin + 1] == std::nextafter(bins.lowerEdges[bin], HUGE_VAL));
    return bins;
}

/// Finds numbers' bins. A table of equal cells gives the lowest bin that a value can have, which leaves a step or two
/// of binary search unless the edges are very uneven.
class BinFinder {
public:
    explicit BinFinder(const Bins& bins) : edges_(bins.lowerEdges.data()) {
        const std::span<const double> finite(edges_ + 1, std::find(edges_ + 1, edges_ + binCount, HUGE_VAL));
        if (!finite.empty() && std::isnormal(lastCell / (finite.back() - finite.front()))) {
            low_ = finite.front();
            scale_ = lastCell / (finite.back() - low_);
        }
        std::array<std::uint8_t, lastCell + 1> inCell{};
        for (const double edge : finite)
            ++inCell[cellOf(edge)];
        std::exclusive_scan(inCell.begin(), inCell.end(), lowestBin_.begin(), std::uint8_t{0});
        firstStep_ = std::bit_floor(*std::ranges::max_element(inCell));
    }

    /// Without branches, and for several values at once so that their steps overlap.
    void code(std::span<const double> values, std::uint8_t* codes, std::size_t stride) const {
        constexpr std::size_t lanes = 8;
        for (std::size_t begin = 0; begin < values.size(); begin += lanes) {
            const std::size_t count = std::min(lanes, values.size() - begin);
            std::array<double, lanes> batch;
            std::array<std::size_t, lanes> found;
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                batch[lane] = values[begin + std::min(lane, count - 1)];
                found[lane] = lowestBin_[cellOf(batch[lane])];
            }
            for (std::size_t step = firstStep_; step > 0; step /= 2)
                for (std::size_t lane = 0; lane < lanes; ++lane)
                    found[lane] +=
                        step * static_cast<std::size_t>(edges_[std::min<std::size_t>(found[lane] + step, missingBin)] <=
                                                        batch[lane]);
            for (std::size_t lane = 0; lane < count; ++lane)
                codes[(begin + lane) * stride] = std::isnan(batch[lane]) ? missingBin : found[lane];
        }
    }

private:
    static constexpr int lastCell = 4095;

    /// It never falls as the value rises. NaN gets 0.
    int cellOf(double value) const {
        return static_cast<int>(std::min<double>(std::max(0.0, (value - low_) * scale_), lastCell));
    }

    const double* edges_;
    double low_ = 0;
    double scale_ = 0;
    std::size_t firstStep_ = 0;
    std::array<std::uint8_t, lastCell + 1> lowestBin_{};
};

void codeCategories(std::span<const std::int32_t> values, std::uint8_t* codes, std::size_t stride) {
    for (std::size_t index = 0; index < values.size(); ++index)
        codes[index * stride] = values[index] < 0 ? missingBin : values[index] % missingBin;
}

} // namespace

BinnedData::BinnedData(Features features, TargetPtr target, Progress& progress)
    : features_(std::move(features)), target_(std::move(target)), bins_(features_.size()) {
    parallelFor(featureCount(), [&](std::int64_t feature) {
        progress.check();
        bins_[feature] = binsOf(*features_[feature]);
    });
    const std::vector<BinFinder> finders(bins_.begin(), bins_.end());
    const std::int64_t rows = target_->column->size();
    const std::size_t stride = features_.size();
    codes_.resize(rows * stride);
    parallelRanges(rows, 4096, [&](std::int64_t begin, std::int64_t end) {
        for (std::size_t feature = 0; feature < stride; ++feature) {
            progress.check();
            const Column& column = *features_[feature];
            std::uint8_t* const codes = codes_.data() + begin * stride + feature;
            if (column.isCategory())
                codeCategories(std::span(column.codes).subspan(begin, end - begin), codes, stride);
            else
                finders[feature].code(std::span(column.numbers).subspan(begin, end - begin), codes, stride);
        }
    });
}

} // namespace coppice
