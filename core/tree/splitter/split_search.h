#pragma once

#include "core/tree/splitter/bin_ceiling.h"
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
        if (hasCeilings && totals.rows <= PairCeilings::mostRows)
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
    static constexpr bool hasCeilings = std::is_same_v<Rule, TwoClasses<Criterion::Gini>>;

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
        histograms_.fill(bestCut.rule(), records, features, shared, progress_);
        const auto ceilings = ceilingsOfBins(totals, features);
        // The highest ceiling has the first turn, so that most others are out of reach by theirs.
        const auto top =
            static_cast<int>(std::max_element(ceilings.begin(), ceilings.begin() + features.size()) - ceilings.begin());
        for (int turn = 0; turn < std::ssize(features); ++turn)
            if (const int place = turn == 0 ? top : turn - int{turn <= top};
                bestCut.couldWin(ceilings[place], firstSlot + place))
                scanFeature(bestCut, records, features[place], place, firstSlot + place);
        numbers_.resolveDoubts(bestCut, records, features, firstSlot);
    }

    /// Of the features whose histograms were last filled; infinite where there is none.
    std::array<double, Histograms<Rule>::mostFeatures> ceilingsOfBins(const NodeTotals& totals,
                                                                      std::span<const int> features) const {
        std::array<double, Histograms<Rule>::mostFeatures> ceilings;
        std::fill_n(ceilings.begin(), features.size(), HUGE_VAL);
        if constexpr (hasCeilings)
            for (int place = 0;
                 features.size() > 1 && totals.rows <= GiniLanes::mostRows && place < std::ssize(features); ++place)
                if (!data_.features()[features[place]]->isCategory())
                    ceilings[place] = binCeiling(totals, histograms_.cells(place), histograms_.valueBins(place),
                                                 histograms_.missing(place), data_.bins(features[place]));
        return ceilings;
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
    Split categorySplit_;
};

} // namespace coppice::splitter
