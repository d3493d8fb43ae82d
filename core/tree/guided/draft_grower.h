#pragma once

#include "core/tree/guided/judge.h"

namespace coppice::guided {

using PlaceSpan = std::span<const std::uint32_t>;

/// Grows drafts best leaf first, and measures them. Any thread may use it.
template <int Width>
class DraftGrower {
public:
    using Cell = Sums<Width>;

    /// A leaf that may be split.
    struct Bud {
        Draft* draft = nullptr;
        coded::Places places;
        Standing standing;
        Cell total;
        std::vector<Cell> histogram;
        /// Its gain is the worth of the children, less the price.
        coded::Offer<Cell> best;

        double gain() const { return best.gain - draft->worth; }
    };

    DraftGrower(const TransferSet& transfer, const SplitConstraints& limits, Progress& progress)
        : transfer_(transfer), limits_(limits), progress_(progress),
          offsets_(coded::histogramOffsets(transfer.scales, transfer.features)), entries_(transfer.rows.count) {
        const double share = static_cast<double>(transfer.real.size()) / static_cast<double>(entries_.size());
        for (std::size_t place = 0; place < entries_.size(); ++place) {
            const TransferSet::RealRow& source = transfer.real[place % transfer.real.size()];
            const double weight = share * source.evidence;
            entries_[place] = place < transfer.real.size()
                                  ? Cell{weight, 1, source.weight, source.weight * source.outcome, {}}
                                  : Cell{weight, 0, 0, 0, {}};
            for (int slot = 0; slot < transfer.width; ++slot)
                entries_[place].answers[slot] = weight * transfer.answers[place * transfer.width + slot];
        }
        const auto isPlain = [](const Cell& entry) {
            return entry.weight == 1 && entry.realRows == 1 && entry.realWeight == 1;
        };
        if (transfer.hasTwoClasses && std::ranges::all_of(entries_, isPlain))
            for (const Cell& entry : entries_)
                packed_.push_back({1 + outcomeUnit * entry.outcomes, entry.answers[0]});
    }

    const Cell& entry(std::uint32_t place) const { return entries_[place]; }
    std::span<const std::size_t> offsets() const { return offsets_; }
    Cell sumOf(PlaceSpan places) const {
        Cell total;
        for (const std::uint32_t place : places)
            total += entries_[place];
        return total;
    }
    Judge<Width> judgeAt(const Standing& standing) const { return {transfer_, limits_, standing}; }
    Trend trendOf(const coded::Cut& cut) const {
        return cut.partsOnlyMissing(transfer_.scales[cut.feature]) ? Trend::Free : limits_.monotone.of(cut.feature);
    }

    std::array<coded::Places, 2> sidesOf(const coded::Cut& cut, PlaceSpan places) const {
        std::array<coded::Places, 2> sides = {coded::Places(places.begin(), places.end()), {}};
        const std::size_t left = coded::divide(cut, transfer_.rows, sides[0], sides[1]);
        sides[0].resize(left);
        sides[1].resize(places.size() - left);
        return sides;
    }

    Bud budAt(Draft& draft, PlaceSpan places, const Standing& standing) const {
        Bud bud{&draft, {places.begin(), places.end()}, standing, sumOf(places), {}, {}};
        count(bud);
        findCut(bud);
        return bud;
    }

    /// The best cut of the transfer set's feature at `slot`, if it beats `best`.
    void improve(coded::Offer<Cell>& best, const Bud& bud, std::size_t slot) const {
        const Judge<Width> judge = judgeAt(bud.standing);
        const int feature = transfer_.features[slot];
        coded::CutSearch search(judge, bud.total);
        if constexpr (Width > 1) { // logarithms make each cut dear
            constexpr int triedCuts = 32;
            search.thin(triedCuts, static_cast<std::uint32_t>(bud.places.size()));
        }
        search.improve(best, feature, transfer_.scales[feature], limits_.monotone.of(feature),
                       &bud.histogram[offsets_[slot]]);
    }

    /// Makes `draft` the bud's rows split by `offer`, and adds its children to `buds`, with cuts if `goesOn`.
    void split(const Bud& bud, const coded::Offer<Cell>& offer, Draft& draft, std::vector<Bud>& buds,
               bool goesOn) const {
        progress_.check();
        const Judge<Width> judge = judgeAt(bud.standing);
        const std::array totals = {offer.left, bud.total - offer.left};
        const std::array standings = judge.standingsOf(totals[0], totals[1], trendOf(offer.cut));
        draft.cut = offer.cut;
        draft.price = offer.price;
        draft.children.assign(2, {});
        for (const int side : {0, 1})
            draft.children[side].worth = judge.worthOf(totals[side], standings[side].lineage.score);
        if (!goesOn)
            return;
        std::array places = sidesOf(offer.cut, bud.places);
        std::array<Bud, 2> young;
        for (const int side : {0, 1})
            young[side] = {&draft.children[side], std::move(places[side]), standings[side], totals[side], {}, {}};
        const auto smaller = static_cast<std::size_t>(young[1].places.size() < young[0].places.size());
        count(young[smaller]);
        if (Bud& larger = young[1 - smaller]; bud.histogram.empty()) {
            count(larger);
        } else {
            larger.histogram.reserve(bud.histogram.size());
            std::ranges::transform(bud.histogram, young[smaller].histogram, std::back_inserter(larger.histogram),
                                   std::minus());
        }
        constexpr std::size_t mostKeptHistograms = 64;
        for (Bud& child : young) {
            findCut(child);
            if (buds.size() >= mostKeptHistograms)
                child.histogram = std::vector<Cell>();
            buds.push_back(std::move(child));
        }
    }

    /// Splits the best of the buds, while there is one, to take a draft from `leaves` leaves to `most`.
    void grow(std::vector<Bud> buds, int leaves, int most) const {
        while (leaves < most && !buds.empty()) {
            const auto best = std::ranges::max_element(buds, {}, &Bud::gain);
            if (!best->best.found())
                return;
            const Bud bud = std::move(*best);
            buds.erase(best);
            bud.draft->turn = ++leaves;
            split(bud, bud.best, *bud.draft, buds, leaves < most);
        }
    }

    /// Adds to the draft, best leaf first, until it has `most` leaves.
    void extend(Draft& draft, PlaceSpan places, const Standing& standing, int most) const {
        std::vector<Bud> buds;
        forEachLeaf(draft, places, standing,
                    [&](Draft& leaf, PlaceSpan own, const Standing& at) { buds.push_back(budAt(leaf, own, at)); });
        grow(std::move(buds), draft.leaves(), most);
    }

    /// Calls `visit(child, places, standing)` for both children, after setting their worth. Returns false instead if
    /// the split breaks a limit.
    template <class Visit>
    bool forChildren(Draft& draft, PlaceSpan places, const Standing& standing, Visit visit) const {
        const Judge<Width> judge = judgeAt(standing);
        const std::array sides = sidesOf(draft.cut, places);
        const std::array totals = {sumOf(sides[0]), sumOf(sides[1])};
        if (judge.gain(totals[0], totals[1], trendOf(draft.cut)) == coded::forbidden)
            return false;
        const std::array standings = judge.standingsOf(totals[0], totals[1], trendOf(draft.cut));
        for (const int side : {0, 1}) {
            draft.children[side].worth = judge.worthOf(totals[side], standings[side].lineage.score);
            visit(draft.children[side], sides[side], standings[side]);
        }
        return true;
    }

    /// Measures the draft anew, takes out the splits that break a limit, and visits the leaves from left to right.
    void forEachLeaf(Draft& draft, PlaceSpan places, const Standing& standing,
                     const std::function<void(Draft&, PlaceSpan, const Standing&)>& visit) const {
        const auto descend = [&](Draft& child, PlaceSpan own, const Standing& at) {
            forEachLeaf(child, own, at, visit);
        };
        if (!draft.isLeaf() && forChildren(draft, places, standing, descend))
            return;
        draft.children.clear();
        visit(draft, places, standing);
    }

private:
    /// More than a transfer set has rows, and little enough for its square to be exact.
    static constexpr std::int64_t outcomeUnit = 1 << 26;

    void count(Bud& bud) const {
        const auto fill = [&](auto& cells, const auto& entries) {
            coded::fillHistogram(cells, transfer_.rows, transfer_.features, offsets_, bud.places, entries.data());
        };
        if (packed_.empty()) {
            fill(bud.histogram, entries_);
            return;
        }
        std::vector<coded::Moment> cells;
        fill(cells, packed_);
        bud.histogram.resize(cells.size());
        std::ranges::transform(cells, bud.histogram.begin(), [](const coded::Moment& cell) {
            const auto both = static_cast<std::int64_t>(cell.weight);
            const auto rows = static_cast<double>(both % outcomeUnit);
            const std::int64_t outcomes = both / outcomeUnit;
            return Cell{rows, rows, rows, static_cast<double>(outcomes), {cell.sum}};
        });
    }
    void findCut(Bud& bud) const {
        if (!judgeAt(bud.standing).maySplit(bud.total))
            return;
        for (std::size_t slot = 0; slot < transfer_.features.size(); ++slot)
            improve(bud.best, bud, slot);
    }

    const TransferSet& transfer_;
    const SplitConstraints& limits_;
    Progress& progress_;
    std::vector<std::size_t> offsets_;
    std::vector<Cell> entries_;
    /// The same in a third of the room, if all rows are real, unweighted and of two classes: a weight counts both the
    /// rows and their outcomes. Otherwise empty.
    std::vector<coded::Moment> packed_;
};

} // namespace coppice::guided
