#pragma once

#include "core/tree/splitter/best_cut.h"
#include "core/tree/splitter/bin_ceilings.h"
#include "core/tree/splitter/bin_sorter.h"

namespace coppice::splitter {

/// Finds the best cut of a number exactly. It scores every cut between bins, then sorts the values of only those bins
/// whose bound says that a cut inside them could still win.
template <class Rule>
class NumberSearch {
public:
    NumberSearch(const BinnedData& data, const Histograms<Rule>& histograms, Progress& progress)
        : data_(data), histograms_(histograms), progress_(progress),
          doubts_(Histograms<Rule>::mostFeatures * binCount) {}

    /// Offers the cuts between the bins of the feature at `place` in the histograms, and notes the bins in doubt.
    void search(BestCut<Rule>& bestCut, const Records& records, int feature, int place, int slot) {
        constexpr std::size_t crowded = 64;
        if (Rule::cheapBound && records.count > crowded)
            scanEdges<true>(bestCut, data_.bins(feature), place, slot);
        else
            scanEdges<false>(bestCut, data_.bins(feature), place, slot);
    }

    /// The same, but only where the ceilings reach the best cut.
    void search(BestCut<Rule>& bestCut, const BinCeilings& ceilings, int feature, int place, int slot) {
        const Cell* const missing = histograms_.missing(place);
        const auto offerEdge = [&](int bin) {
            const TwoCounts left = ceilings.rowsBefore(bin + 1);
            if (bestCut.offerCut(left.data(), missing, slot, Rule::rows(left.data())))
                cut_ = {bin, ceilings.after(bin)};
        };
        // The highest go first, which puts nearly all others out of reach.
        ceilings.reaching(ceilings.highest()).forEach(offerEdge);
        ceilings.reaching(bestCut.leastToWin(slot)).forEach([&](int bin) {
            offerEdge(bin);
            const Cell* const own = histograms_.cells(place) + bin * Rule::width();
            doubts_[doubtCount_] = {ceilings.ceiling(bin), place, bin};
            doubtCount_ += int{bestCut.mayCutInside(own)} & int{!data_.bins(feature).single[bin]};
        });
    }

    /// Offers the cuts inside the bins that are still in doubt, once all the histograms' `features` were searched.
    /// `ceilings` are theirs, if the search was by those.
    void resolveDoubts(BestCut<Rule>& bestCut, const Records& records, std::span<const int> features, int firstSlot,
                       std::span<const BinCeilings> ceilings = {}) {
        for (std::size_t next = 0; next < doubtCount_;) {
            const int place = doubts_[next].place;
            std::optional<BinSet> doubtful;
            for (; next < doubtCount_ && doubts_[next].place == place; ++next)
                if (bestCut.couldWin(doubts_[next].bound, firstSlot + place))
                    (doubtful ? *doubtful : doubtful.emplace()).insert(doubts_[next].bin);
            if (doubtful)
                scanInside(bestCut, records, features[place], *doubtful, place, firstSlot + place,
                           ceilings.empty() ? nullptr : &ceilings[place]);
        }
        doubtCount_ = 0;
    }

    /// Of the last cut that won.
    Split bestSplit(const Records records, int feature) {
        Split split;
        split.branches = 2;
        split.below = cut_.below;
        split.above = cut_.above;
        if (cut_.nextBin != cut_.bin)
            std::tie(split.below, split.above) = valuesAroundEdge(records, feature);
        split.threshold = cut_.nextBin == binCount ? HUGE_VAL : thresholdBetween(split.below, split.above);
        return split;
    }

private:
    using Cell = typename Rule::Cell;

    /// A bin that may hold a better cut than any between bins.
    struct Doubt {
        double bound;
        int place;
        int bin;
    };
    /// The best cut on a number: after `bin`, or inside it if the values on both sides are known.
    struct NumberCut {
        int bin = 0;
        int nextBin = 0;
        double below = missingNumber;
        double above = missingNumber;
    };

    /// `BoundAll` also bounds the bins that cannot be cut, which beats guessing which they are unless nearly all are
    /// such.
    template <bool BoundAll>
    void scanEdges(BestCut<Rule>& bestCut, const Bins& bins, int place, int slot) {
        const Rule& rule = bestCut.rule();
        const Cell* const cells = histograms_.cells(place);
        const Cell* const missing = histograms_.missing(place);
        const BinSet occupied = histograms_.valueBins(place);
        auto left = rule.emptyTally();
        int bestBin = -1;
        std::size_t doubts = doubtCount_;
        occupied.forEach([&](int bin) {
            const Cell* const own = cells + bin * rule.width();
            if (BoundAll || (bestCut.mayCutInside(own) && !bins.single[bin])) {
                // Always written, and kept or not by arithmetic, since a branch here is hard to predict.
                const double bound = bestCut.bound(left.data(), own, missing);
                doubts_[doubts] = {bound, place, bin};
                doubts += int{bestCut.couldWin(bound, slot)} & int{bestCut.mayCutInside(own)} & int{!bins.single[bin]};
            }
            addCells(rule, left.data(), own);
            if (bestCut.offerCut(left.data(), missing, slot, rule.rows(left.data())))
                bestBin = bin;
        });
        doubtCount_ = doubts;
        if (bestBin >= 0)
            cut_ = {bestBin, occupied.after(bestBin)};
    }

    void scanInside(BestCut<Rule>& bestCut, const Records& records, int feature, const BinSet& doubtful, int place,
                    int slot, const BinCeilings* ceilings) {
        const Rule& rule = bestCut.rule();
        const std::span<const Keyed> values =
            sorter_.sort(records, feature, *data_.features()[feature], doubtful, progress_);
        const std::array<double, binCount>& edges = data_.bins(feature).lowerEdges;
        const Cell* const missing = histograms_.missing(place);
        std::size_t next = 0;
        const auto scanBin = [&](int bin, typename Rule::Tally left) {
            progress_.check();
            for (++next; next < values.size() && values[next].value < edges[bin + 1]; ++next) {
                const Keyed& last = values[next - 1];
                rule.add(left.data(), rule.entryOfTag(last.index, records));
                if (last.value < values[next].value &&
                    bestCut.offerCut(left.data(), missing, slot, rule.rows(left.data())))
                    cut_ = {bin, bin, last.value, values[next].value};
            }
        };
        if constexpr (hasCeilings<Rule>)
            if (ceilings) {
                doubtful.forEach([&](int bin) { scanBin(bin, ceilings->rowsBefore(bin)); });
                return;
            }
        auto beforeBin = rule.emptyTally();
        histograms_.valueBins(place).forEach([&](int bin) {
            if (doubtful.contains(bin))
                scanBin(bin, beforeBin);
            addCells(rule, beforeBin.data(), histograms_.cells(place) + bin * rule.width());
        });
    }

    std::pair<double, double> valuesAroundEdge(const Records records, int feature) {
        const Bins& bins = data_.bins(feature);
        const int lower = bins.single[cut_.bin] ? -1 : cut_.bin;
        const int upper = cut_.nextBin < binCount && bins.single[cut_.nextBin] ? -1 : cut_.nextBin;
        double below = lower < 0 ? bins.lowerEdges[cut_.bin] : -HUGE_VAL;
        double above = upper < 0 ? bins.lowerEdges[cut_.nextBin] : HUGE_VAL;
        if (lower < 0 && upper < 0)
            return {below, above};
        const double* const numbers = data_.features()[feature]->numbers.data();
        const double edge = bins.lowerEdges[cut_.bin + 1];
        forRecordsWhere(
            records, records.binsOffset + feature, [=](int bin) { return int{bin == lower} | int{bin == upper}; },
            [&](std::span<const std::uint32_t> picked) {
                for (const std::uint32_t index : picked) {
                    const double value = numbers[records[index].row()];
                    below = std::max(below, value < edge ? value : -HUGE_VAL);
                    above = std::min(above, value < edge ? HUGE_VAL : value);
                }
            });
        return {below, above};
    }

    const BinnedData& data_;
    const Histograms<Rule>& histograms_;
    Progress& progress_;
    Buffer<Doubt> doubts_;
    std::size_t doubtCount_ = 0;
    BinSorter<Rule> sorter_;
    NumberCut cut_;
};

} // namespace coppice::splitter
