#pragma once

#include "core/tree/splitter/category_search.h"
#include "core/tree/splitter/number_search.h"
#include "core/tree/splitter/pair_ceilings.h"

#include <optional>

namespace coppice::splitter {

/// Finds a node's best split exactly, and chooses which features need a close look. One search serves one thread, node
/// after node.
template <class Rule>
class SplitSearch {
public:
    SplitSearch(const BinnedData& data, const GrowOptions& options, Progress& progress)
        : data_(data), options_(options), progress_(progress), categories_(progress),
          numbers_(data, histograms_, progress) {}

    /// Ties go to the earlier of `features`. `shared` lets a large node use all threads.
    std::optional<Candidate> find(const Records& records, const NodeTotals& totals, std::span<const int> features,
                                  const ScoreRange& range, bool shared) {
        const Restraint restraint{options_.monotone, range, features};
        BestCut<Rule> bestCut(Rule(totals), totals.rows, options_.minLeaf,
                              options_.monotone.any() ? &restraint : nullptr);
        if (hasCeilings<Rule> && records.count <= fewRecords && totals.rows <= PairCeilings::mostRows)
            searchMostPromising(bestCut, records, totals, features);
        else
            searchAll(bestCut, records, totals, features, shared);
        if (!bestCut.found())
            return std::nullopt;

        const int feature = features[bestCut.slot()];
        Split split = data_.features()[feature]->isCategory() ? categorySplit_ : numbers_.bestSplit(records, feature);
        split.feature = feature;
        split.missingBranch = bestCut.missingBranch();
        return Candidate{std::move(split), std::max(0.0, totals.impurity - bestCut.gain() / totals.weight)};
    }

private:
    /// Up to so many records, comparing them in pairs is quicker than passing over all bins.
    static constexpr std::size_t fewRecords = 48;

    void searchAll(BestCut<Rule>& bestCut, const Records& records, const NodeTotals& totals,
                   std::span<const int> features, bool shared) {
        // Among a few rows some feature often splits perfectly, and the rest then need no look.
        constexpr std::size_t handful = 12;
        const int atOnce = std::min(Histograms<Rule>::capacity(bestCut.rule()),
                                    records.count <= handful ? 4 : Histograms<Rule>::mostFeatures);
        const double impurity = totals.weight * totals.impurity;
        for (int first = 0; first < std::ssize(features) && !bestCut.isUnbeatable(impurity); first += atOnce)
            searchBlock(bestCut, records, totals,
                        features.subspan(first, std::min<std::size_t>(atOnce, features.size() - first)), first, shared);
    }

    /// Searches the feature with the highest ceiling, and then only those whose ceilings reach what was found.
    void searchMostPromising(BestCut<Rule>& bestCut, const Records& records, const NodeTotals& totals,
                             std::span<const int> features) {
        const double impurity = totals.weight * totals.impurity;
        pairs_.startNode(records, totals);
        ceilings_.resize(features.size() + PairCeilings::group);
        for (std::size_t bounded = 0, searched = 0; searched < features.size() && !bestCut.isUnbeatable(impurity);) {
            // Bounding pauses at a feature that may split perfectly, since the rest then need no look.
            std::size_t top = bounded;
            double highest = -1;
            while (bounded < features.size() && highest < impurity) {
                const auto some = features.subspan(bounded, std::min(PairCeilings::group, features.size() - bounded));
                std::ranges::copy(pairs_.of(data_, some), ceilings_.begin() + bounded);
                for (const int feature : some) {
                    top = ceilings_[bounded] > highest ? bounded : top;
                    highest = std::max(highest, ceilings_[bounded]);
                    if (data_.features()[feature]->isCategory())
                        ceilings_[bounded] = HUGE_VAL;
                    ++bounded;
                }
            }
            const auto search = [&](std::size_t slot) {
                searchBlock(bestCut, records, totals, features.subspan(slot, 1), static_cast<int>(slot), false);
            };
            search(top);
            for (; searched < bounded; ++searched)
                if (searched != top && bestCut.couldWin(ceilings_[searched], static_cast<int>(searched)) &&
                    (static_cast<int>(searched) < bestCut.slot() || !bestCut.isUnbeatable(impurity)))
                    search(searched);
        }
    }

    void searchBlock(BestCut<Rule>& bestCut, const Records& records, const NodeTotals& totals,
                     std::span<const int> features, int firstSlot, bool shared) {
        if constexpr (hasCeilings<Rule>)
            if (records.count > fewRecords && totals.rows <= BinCeilings::mostRows) {
                histograms_.fill(bestCut.rule(), records, features, shared, false, progress_);
                searchUnderCeilings(bestCut, records, totals, features, firstSlot);
                return;
            }
        histograms_.fill(bestCut.rule(), records, features, shared, true, progress_);
        for (int place = 0; place < std::ssize(features); ++place)
            scanFeature(bestCut, records, features[place], place, firstSlot + place);
        numbers_.resolveDoubts(bestCut, records, features, firstSlot);
    }

    /// Of the features whose histograms were last filled. The highest ceiling has the first turn, so that most others
    /// are out of reach by theirs.
    void searchUnderCeilings(BestCut<Rule>& bestCut, const Records& records, const NodeTotals& totals,
                             std::span<const int> features, int firstSlot) {
        binCeilings_.resize(std::max(binCeilings_.size(), features.size()));
        const auto isCategory = [&](int place) { return data_.features()[features[place]]->isCategory(); };
        int top = 0;
        float highest = -1;
        for (int place = 0; place < std::ssize(features); ++place) {
            if (isCategory(place)) {
                histograms_.listBins(bestCut.rule(), place);
                continue;
            }
            binCeilings_[place].measure(totals, histograms_.cells(place), data_.bins(features[place]));
            top = binCeilings_[place].highest() > highest ? place : top;
            highest = std::max(highest, binCeilings_[place].highest());
        }
        for (int turn = 0; turn < std::ssize(features); ++turn) {
            const int place = turn == 0 ? top : turn - int{turn <= top};
            if (isCategory(place))
                scanFeature(bestCut, records, features[place], place, firstSlot + place);
            else if (bestCut.couldWin(binCeilings_[place].highest(), firstSlot + place))
                numbers_.search(bestCut, binCeilings_[place], features[place], place, firstSlot + place);
        }
        numbers_.resolveDoubts(bestCut, records, features, firstSlot, binCeilings_);
    }

    void scanFeature(BestCut<Rule>& bestCut, const Records& records, int feature, int place, int slot) {
        const Column& column = *data_.features()[feature];
        const Bins& bins = data_.bins(feature);
        if (column.isCategory()) {
            progress_.check();
            bins.wide ? categories_.gather(bestCut.rule(), records, column)
                      : categories_.gather(bestCut.rule(), histograms_, place);
            categories_.search(bestCut, slot, options_.multiway, categorySplit_);
        } else {
            numbers_.search(bestCut, records, feature, place, slot);
        }
    }

    const BinnedData& data_;
    const GrowOptions& options_;
    Progress& progress_;
    Histograms<Rule> histograms_;
    CategorySearch<Rule> categories_;
    NumberSearch<Rule> numbers_;
    PairCeilings pairs_;
    std::vector<double> ceilings_;
    std::vector<BinCeilings> binCeilings_;
    Split categorySplit_;
};

} // namespace coppice::splitter
