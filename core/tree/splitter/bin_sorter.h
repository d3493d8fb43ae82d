#pragma once

#include "core/base/sort.h"
#include "core/tree/splitter/histograms.h"

#include <numeric>

namespace coppice::splitter {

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
    /// A tile's records are picked, then read while they are still in the cache. In that second loop no address
    /// waits for a value, so the processor overlaps the column's scattered reads.
    void fetch(const Records records, std::size_t offset, const double* numbers, const BinSet bins) {
        constexpr std::size_t tile = 4096;
        std::array<std::uint32_t, tile> picked;
        values_.clear();
        binOfValue_.clear();
        for (std::size_t begin = 0; begin < records.count; begin += tile) {
            std::size_t count = 0;
            for (std::size_t index = begin; index < std::min(records.count, begin + tile); ++index) {
                picked[count] = static_cast<std::uint32_t>(index);
                count += static_cast<std::size_t>(bins.contains(records[index].byteAt(offset)));
            }
            const std::size_t first = values_.size();
            values_.resize(first + count);
            binOfValue_.resize(first + count);
            Keyed* const values = values_.data() + first;
            std::uint8_t* const binOfValue = binOfValue_.data() + first;
            for (std::size_t place = 0; place < count; ++place) {
                const Record record = records[picked[place]];
                values[place] = {numbers[record.row()], Rule::tagOf(record, picked[place])};
                binOfValue[place] = record.byteAt(offset);
            }
        }
    }

    Buffer<Keyed> values_;
    Buffer<std::uint8_t> binOfValue_;
    Buffer<Keyed> spare_;
};

} // namespace coppice::splitter
