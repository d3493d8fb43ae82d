#pragma once

#include "core/base/parallel.h"
#include "core/tree/splitter/criteria.h"

#include <bit>

namespace coppice::splitter {

/// Which of a feature's bins hold rows. Visiting only those makes histograms pay even in a node of two rows.
class BinSet {
public:
    void insert(unsigned bin) { words_[bin / 64] |= std::uint64_t{1} << (bin % 64); }
    void insertIf(bool wanted, unsigned bin) { words_[bin / 64] |= std::uint64_t{wanted} << (bin % 64); }
    void erase(unsigned bin) { words_[bin / 64] &= ~(std::uint64_t{1} << (bin % 64)); }
    bool contains(unsigned bin) const { return ((words_[bin / 64] >> (bin % 64)) & 1) != 0; }
    /// The first bin after `bin`, or binCount.
    int after(int bin) const {
        for (int next = bin + 1; next < binCount; next = (next / 64 + 1) * 64)
            if (const std::uint64_t rest = words_[next / 64] >> (next % 64); rest != 0)
                return next + std::countr_zero(rest);
        return binCount;
    }
    template <class Visit>
    void forEach(Visit visit) const {
        for (int word = 0; word < binCount / 64; ++word)
            for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1)
                visit(word * 64 + std::countr_zero(rest));
    }

private:
    std::array<std::uint64_t, binCount / 64> words_{};
};

/// A node's rows summed by bin, for a few features at a time.
template <class Rule>
class Histograms {
public:
    using Cell = typename Rule::Cell;
    static constexpr int mostFeatures = 32;

    /// How many features' histograms fit in the processor's cache together.
    static int capacity(const Rule& rule) {
        constexpr int cacheBytes = 256 * 1024;
        return std::clamp<int>(cacheBytes / (binCount * rule.width() * sizeof(Cell)), 1, mostFeatures);
    }

    /// `shared` spreads the features over the threads. Every sum is still made in the order of the records.
    /// Unless it `listsBins`, valueBins() is known only for the features that listBins() is called for.
    void fill(const Rule& rule, const Records& records, std::span<const int> features, bool shared, bool listsBins,
              Progress& progress) {
        clear(rule);
        listsBins_ = listsBins;
        width_ = rule.width();
        used_ = static_cast<int>(features.size());
        if (cells_.size() < features.size() * binCount * width_)
            cells_.resize(features.size() * binCount * width_);
        constexpr std::size_t fewRecords = 400;
        if (listsBins && records.count <= fewRecords) {
            count<true>(rule, records, features, 0, used_);
        } else if (shared) {
            const int groups = std::min(threadCount(), used_);
            parallelRanges(used_, (used_ + groups - 1) / groups, [&](std::int64_t begin, std::int64_t end) {
                countMany(rule, records, features, static_cast<int>(begin), static_cast<int>(end), progress);
            });
        } else {
            countMany(rule, records, features, 0, used_, progress);
        }
    }

    void listBins(const Rule& rule, int place) {
        for (int bin = 0; bin < binCount; ++bin)
            occupied_[place].insertIf(rule.rows(cells(place) + bin * rule.width()) > 0, bin);
    }

    /// `place` is a position in the features last filled.
    const Cell* cells(int place) const { return cells_.data() + static_cast<std::size_t>(place) * binCount * width_; }
    /// Without the bin of missing values.
    BinSet valueBins(int place) const {
        BinSet bins = occupied_[place];
        bins.erase(missingBin);
        return bins;
    }
    /// Null if no value is missing.
    const Cell* missing(int place) const {
        return occupied_[place].contains(missingBin) ? cells(place) + missingBin * width_ : nullptr;
    }

private:
    template <bool NoteBins>
    void count(const Rule& rule, const Records& records, std::span<const int> features, int begin, int end) {
        for (; begin + 4 <= end; begin += 4)
            countGroup<NoteBins, 4>(rule, records, features, begin);
        for (; begin < end; ++begin)
            countGroup<NoteBins, 1>(rule, records, features, begin);
    }

    /// All of a record's bins in the group are read before any cell is written, so no read waits for a write.
    template <bool NoteBins, int Size>
    void countGroup(const Rule& sharedRule, const Records records, std::span<const int> features, int first) {
        // Local copies, which the compiler knows that no store to a cell can change.
        const Rule rule = sharedRule; // NOLINT(performance-unnecessary-copy-initialization)
        const std::size_t width = rule.width();
        std::array<std::size_t, Size> offsets;
        for (int place = 0; place < Size; ++place)
            offsets[place] = records.binsOffset + features[first + place];
        Cell* const all = cells_.data() + first * width * binCount;
        for (std::size_t index = 0; index < records.count; ++index) {
            const Record record = records[index];
            const auto entry = rule.entryOf(record);
            std::array<std::size_t, Size> bins;
            for (int place = 0; place < Size; ++place)
                bins[place] = record.byteAt(offsets[place]);
            for (int place = 0; place < Size; ++place) {
                rule.add(all + (static_cast<std::size_t>(place) * binCount + bins[place]) * width, entry);
                if constexpr (NoteBins)
                    occupied_[first + place].insert(bins[place]);
            }
        }
    }

    void countMany(const Rule& rule, const Records& records, std::span<const int> features, int begin, int end,
                   Progress& progress) {
        constexpr std::size_t tile = 512; // stays in the cache while each group of features passes over it
        for (std::size_t first = 0; first < records.count; first += tile) {
            progress.check();
            count<false>(rule, records.slice(first, std::min(tile, records.count - first)), features, begin, end);
        }
        for (int place = begin; place < end; ++place)
            if (listsBins_)
                listBins(rule, place);
            else
                occupied_[place].insertIf(rule.rows(cells(place) + missingBin * rule.width()) > 0, missingBin);
    }

    void clear(const Rule& rule) {
        for (int place = 0; place < used_; ++place) {
            Cell* const own = cells_.data() + static_cast<std::size_t>(place) * binCount * rule.width();
            if (listsBins_)
                occupied_[place].forEach([&](int bin) { std::fill_n(own + bin * rule.width(), rule.width(), 0); });
            else
                std::fill_n(own, binCount * rule.width(), 0);
            occupied_[place] = {};
        }
    }

    std::vector<Cell> cells_;
    std::array<BinSet, mostFeatures> occupied_;
    int width_ = 0;
    int used_ = 0;
    bool listsBins_ = true;
};

} // namespace coppice::splitter
