#pragma once

#include "core/base/sort.h"
#include "core/tree/splitter/histograms.h"

#include "core/base/bit_masks.h"
#include <numeric>

namespace coppice::splitter {

/// Hands `visit` the positions of the records whose bin at `offset` passes the test, a tile at a time, so that they are
/// still in the cache. In a loop over them no address waits for a value, so the processor overlaps a column's scattered
/// reads.
template <class Test, class Visit>
void forRecordsWhere(const Records records, std::size_t offset, Test test, Visit visit) {
    constexpr std::size_t tile = 4096;
    std::array<std::uint32_t, tile> picked;
    for (std::size_t begin = 0; begin < records.count; begin += tile) {
        std::size_t count = 0;
        const std::size_t end = std::min(records.count, begin + tile);
        for (std::size_t first = begin; first < end; first += maskBits)
            for (std::uint64_t mask = maskOf(std::min(maskBits, end - first),
                                             [&](std::size_t at) { return test(records[first + at].byteAt(offset)); });
                 mask != 0;)
                picked[count++] = static_cast<std::uint32_t>(first + takeBit(mask));
        visit(std::span<const std::uint32_t>(picked.data(), count));
    }
}

/// Fetches and sorts the exact values that a node has in some bins of a feature.
template <class Rule>
class BinSorter {
public:
    /// Each value has the tag from which the criterion can count it. The result lasts until the next call.
    std::span<const Keyed> sort(const Records& records, int feature, const Column& column, const BinSet& bins,
                                Progress& progress) {
        fetch(records, records.binsOffset + feature, column.numbers.data(), bins);
        spare_.clear();
        spare_.resize(values_.size());
        constexpr std::size_t sortedAtOnce = 2000;
        if (values_.size() <= sortedAtOnce) {
            sortByValue(values_, spare_);
            return values_;
        }
        // Bin by bin, each sort stays in the cache and can be cancelled.
        std::array<std::size_t, binCount + 1> next{};
        for (const std::uint8_t bin : binOfValue_)
            ++next[bin + 1];
        std::partial_sum(next.begin(), next.end(), next.begin());
        for (std::size_t index = 0; index < values_.size(); ++index)
            spare_[next[binOfValue_[index]]++] = values_[index];
        for (std::size_t bin = 0, begin = 0; bin < missingBin; begin = next[bin++]) {
            progress.check();
            sortByValue(std::span(spare_).subspan(begin, next[bin] - begin), values_);
        }
        return spare_;
    }

private:
    void fetch(const Records records, std::size_t offset, const double* numbers, const BinSet bins) {
        values_.clear();
        binOfValue_.clear();
        bins.forEach([this](int bin) { isWanted_[bin] = true; });
        forRecordsWhere(
            records, offset, [this](int bin) { return isWanted_[bin]; },
            [&](std::span<const std::uint32_t> picked) {
                const std::size_t first = values_.size();
                values_.resize(first + picked.size());
                binOfValue_.resize(first + picked.size());
                Keyed* const values = values_.data() + first;
                std::uint8_t* const binOfValue = binOfValue_.data() + first;
                for (std::size_t place = 0; place < picked.size(); ++place) {
                    const Record record = records[picked[place]];
                    values[place] = {numbers[record.row()], Rule::tagOf(record, picked[place])};
                    binOfValue[place] = record.byteAt(offset);
                }
            });
        bins.forEach([this](int bin) { isWanted_[bin] = false; });
    }

    std::array<bool, binCount> isWanted_{};
    Buffer<Keyed> values_;
    Buffer<std::uint8_t> binOfValue_;
    Buffer<Keyed> spare_;
};

} // namespace coppice::splitter
