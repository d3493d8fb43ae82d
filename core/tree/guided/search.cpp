#include "core/tree/guided/search.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tree/guided/draft_grower.h"

#include <map>

namespace coppice::guided {
namespace {

using coded::Moment;

/// Judges where a split should send rows when the branches below it stay. A cell's sum is what its rows gain by going
/// right and not left.
struct RefitJudge : Prices {
    double leastWeight;

    double gain(const Moment& left, const Moment& right, Trend /*trend*/) const {
        return left.weight < leastWeight || right.weight < leastWeight ? coded::forbidden : right.sum;
    }
    static bool isRare(const Moment& cell) { return cell.weight < rareRows; }
    static int orderings() { return 1; }
    static double key(const Moment& cell, int /*ordering*/) { return cell.sum / cell.weight; }
};

template <int Width>
class Search {
public:
    Search(const TransferSet& transfer, const SplitConstraints& limits, const Standing& start, Progress& progress)
        : transfer_(transfer), limits_(limits), start_(start), progress_(progress), grower_(transfer, limits, progress),
          all_(coded::firstPlaces(transfer.rows.count)), preferences_(transfer.rows.count) {}

    Found run(const LeafBudget& sizes) {
        constexpr int mostSearchedLeaves = 32;
        constexpr int rounds = 2;
        progress_.begin(tr("Growing the tree"), rounds + 1);
        Draft draft;
        draft.worth = grower_.judgeAt(start_).worthOf(grower_.sumOf(all_), start_.lineage.score);
        int size = std::min(sizes.most, mostSearchedLeaves);
        grower_.extend(draft, all_, start_, size);
        for (int round = 0; round < rounds; ++round) {
            challenge(draft, all_, start_);
            refit(draft, all_, start_);
            rebalance(draft, size);
            if (sizes.thrifty) {
                // Worth is in chi-square units, in which a fresh sample of this size has a noise of 1. On a large table
                // nearly any leaf would pass that, so it must also matter beside the whole tree.
                constexpr double leastGain = 1;
                constexpr double leastShare = 0.004;
                leafPrice_ = std::max(leastGain, leastShare * (draft.totalWorth() - draft.worth));
                draft.pruneBelow(leafPrice_);
                size = draft.leaves();
            }
            progress_.advance();
        }
        draft.pruneBelow(0);
        draft.setTurns();
        const int chosen =
            sizes.most > mostSearchedLeaves && draft.leaves() == mostSearchedLeaves ? sizes.most : draft.leaves();
        grower_.extend(draft, all_, start_, sizes.offered);
        return {std::move(draft), chosen};
    }

private:
    static constexpr std::size_t mostRivals = Width == 1 ? 5 : 3;

    using Cell = Sums<Width>;
    using Bud = typename DraftGrower<Width>::Bud;

    bool beats(const Draft& rival, const Draft& draft) const {
        return rival.totalWorth() - leafPrice_ * (rival.leaves() - draft.leaves()) >
               draft.totalWorth() + 1e-9 * std::abs(draft.totalWorth());
    }

    /// The best cuts of the leading features, and the cuts of the split's own children. Those find the pair of
    /// features that tell something only together.
    std::vector<coded::Offer<Cell>> rivalCuts(const Draft& draft, const Bud& bud) const {
        std::vector<coded::Offer<Cell>> offers(transfer_.features.size());
        for (std::size_t slot = 0; slot < offers.size(); ++slot)
            grower_.improve(offers[slot], bud, slot);
        std::erase_if(offers, std::not_fn(&coded::Offer<Cell>::found));
        std::ranges::stable_sort(offers, std::greater(), &coded::Offer<Cell>::gain);
        offers.resize(std::min<std::size_t>(offers.size(), draft.leaves() == 2 ? 1 : mostRivals));
        const auto addCutOf = [&](const Draft& lower) {
            if (lower.isLeaf() || std::ranges::find(offers, lower.cut, &coded::Offer<Cell>::cut) != offers.end())
                return;
            const Cell left = grower_.sumOf(grower_.sidesOf(lower.cut, bud.places)[0]);
            const double gain = grower_.judgeAt(bud.standing).gain(left, bud.total - left, grower_.trendOf(lower.cut));
            if (gain > coded::forbidden)
                offers.push_back({lower.cut, gain - lower.price, lower.price, left});
        };
        std::ranges::for_each(draft.children, addCutOf);
        return offers;
    }

    /// From the top down, each split gives way to a rival if the branch that grows from that to the same size is
    /// better.
    void challenge(Draft& draft, PlaceSpan places, const Standing& standing) {
        const int leaves = draft.leaves();
        if (leaves == 1)
            return;
        const Bud bud = grower_.budAt(draft, places, standing);
        const std::vector<coded::Offer<Cell>> offers = rivalCuts(draft, bud);
        std::vector<Draft> rivals(offers.size());
        parallelFor(std::ssize(offers), [&](std::int64_t index) {
            std::vector<Bud> buds;
            rivals[index].worth = draft.worth;
            grower_.split(bud, offers[index], rivals[index], buds, leaves > 2);
            grower_.grow(std::move(buds), 2, leaves);
        });
        for (Draft& rival : rivals)
            if (beats(rival, draft))
                draft = std::move(rival);
        grower_.forChildren(draft, places, standing,
                            [&](Draft& child, PlaceSpan own, const Standing& at) { challenge(child, own, at); });
    }

    /// From the top down, each split becomes the one that best deals its rows to the two branches as they stand.
    void refit(Draft& draft, PlaceSpan places, const Standing& standing) {
        if (draft.leaves() <= 2)
            return;
        progress_.check();
        if (const coded::Offer<Moment> offer = bestDeal(draft, places, standing);
            offer.found() && offer.cut != draft.cut) {
            Draft rival = draft;
            rival.cut = offer.cut;
            rival.price = offer.price;
            grower_.forEachLeaf(rival, places, standing, [](Draft&, PlaceSpan, const Standing&) {});
            if (beats(rival, draft))
                draft = std::move(rival);
        }
        grower_.forChildren(draft, places, standing,
                            [&](Draft& child, PlaceSpan own, const Standing& at) { refit(child, own, at); });
    }

    coded::Offer<Moment> bestDeal(Draft& draft, PlaceSpan places, const Standing& standing) {
        std::map<const Draft*, Cell> totals;
        grower_.forEachLeaf(draft, places, standing,
                            [&](Draft& leaf, PlaceSpan own, const Standing&) { totals[&leaf] = grower_.sumOf(own); });
        if (draft.isLeaf())
            return {};
        for (const std::uint32_t place : places)
            preferences_[place] = {grower_.entry(place).weight, 0};
        addWorths(draft.children[0], places, totals, -1);
        addWorths(draft.children[1], places, totals, 1);
        Moment total;
        for (const std::uint32_t place : places)
            total += preferences_[place];
        std::vector<Moment> histogram;
        coded::fillHistogram(histogram, transfer_.rows, transfer_.features, grower_.offsets(), places,
                             preferences_.data());
        const RefitJudge judge{{}, limits_.leastRows};
        coded::CutSearch search(judge, total);
        coded::Offer<Moment> best;
        for (std::size_t slot = 0; slot < transfer_.features.size(); ++slot) {
            const int feature = transfer_.features[slot];
            search.improve(best, feature, transfer_.scales[feature], Trend::Free, &histogram[grower_.offsets()[slot]]);
        }
        return best;
    }

    /// Adds to each row's preference `sign` times its worth in the leaf of `draft` that it would reach.
    void addWorths(const Draft& draft, PlaceSpan places, const std::map<const Draft*, Cell>& totals, double sign) {
        if (!draft.isLeaf()) {
            const std::array sides = grower_.sidesOf(draft.cut, places);
            for (const int side : {0, 1})
                addWorths(draft.children[side], sides[side], totals, sign);
            return;
        }
        const Cell& total = totals.at(&draft);
        for (int slot = 0; slot < transfer_.width; ++slot) {
            // A row's worth is linear in its answer.
            const double mean = total.answers[slot] / total.weight;
            const double perAnswer = sign * 2 * (Width == 1 ? mean : std::log(std::max(mean, 1e-9)));
            const double perWeight = Width == 1 ? -sign * mean * mean : 0;
            for (const std::uint32_t place : places) {
                const Cell& entry = grower_.entry(place);
                preferences_[place].sum += perAnswer * entry.answers[slot] + perWeight * entry.weight;
            }
        }
    }

    /// Grows past the size and prunes back, which moves leaves to the branches that have most use for them.
    void rebalance(Draft& draft, int size) {
        Draft rival = draft;
        grower_.extend(rival, all_, start_, 2 * size);
        rival.pruneTo(size);
        if (beats(rival, draft))
            draft = std::move(rival);
    }

    const TransferSet& transfer_;
    const SplitConstraints& limits_;
    Standing start_;
    Progress& progress_;
    DraftGrower<Width> grower_;
    coded::Places all_;
    std::vector<Moment> preferences_;
    /// What a leaf must gain to be worth reading.
    double leafPrice_ = 0;
};

} // namespace

Found searchTree(const TransferSet& transfer, const SplitConstraints& limits, const Standing& start,
                 const LeafBudget& sizes, Progress& progress) {
    constexpr int fewAnswers = 6;
    if (transfer.width == 1)
        return Search<1>(transfer, limits, start, progress).run(sizes);
    return transfer.width <= fewAnswers ? Search<fewAnswers>(transfer, limits, start, progress).run(sizes)
                                        : Search<mostAnswers>(transfer, limits, start, progress).run(sizes);
}

} // namespace coppice::guided
