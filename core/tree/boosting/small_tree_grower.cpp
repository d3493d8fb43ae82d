#include "core/tree/boosting/small_tree_grower.h"

namespace coppice::boosting {
namespace {

using coded::Moment;

/// Judges cuts by the fall in loss after a Newton step in each child.
struct NewtonJudge {
    double ridge;
    double noise;
    double rareWeight;
    double parentWorth;
    ScoreRange range;

    double gain(const Moment& left, const Moment& right, Trend trend) const {
        constexpr double leastWeight = 0.5;
        if (left.weight < leastWeight || right.weight < leastWeight)
            return coded::forbidden;
        const double leftWeight = left.weight + ridge;
        const double rightWeight = right.weight + ridge;
        if (trend != Trend::Free && !range.admits(trend, std::clamp(left.sum / leftWeight, range.low, range.high),
                                                  std::clamp(right.sum / rightWeight, range.low, range.high)))
            return coded::forbidden;
        return (left.sum * left.sum * rightWeight + right.sum * right.sum * leftWeight) / (leftWeight * rightWeight) -
               parentWorth;
    }
    static double priceOfCuts(int /*count*/) { return 0; }
    double priceOfGroups(int count) const { return noise * coded::freedomOfGroups(count); }
    bool isRare(const Moment& cell) const { return cell.weight < rareWeight; }
    static int orderings() { return 1; }
    double key(const Moment& cell, int /*ordering*/) const { return cell.sum / (cell.weight + rareWeight); }
};

} // namespace

SmallTree SmallTreeGrower::grow(std::span<const Moment> pulls, std::span<std::uint32_t> places,
                                std::span<const int> features, Random& random, std::vector<double>& gains) {
    pulls_ = pulls;
    features_ = features;
    offsets_ = coded::histogramOffsets(scales_, features);
    Leaf& root = leaves_[0];
    root.places = places;
    root.range = {};
    Moment total;
    double squares = 0;
    for (const std::uint32_t place : places) {
        total += pulls[place];
        squares += pulls[place].sum * pulls[place].sum;
    }
    root.total = total;
    constexpr double rareRows = 5;
    noise_ = squares / std::max(total.weight, 1e-9);
    rareWeight_ = rareRows * total.weight / std::max(1.0, static_cast<double>(places.size()));
    coded::fillHistogram(root.histogram, rows_, features, offsets_, places, pulls.data());
    findCut(root, random);

    SmallTree tree;
    int count = 1;
    while (count < options_.leaves) {
        const auto best = std::ranges::max_element(leaves_.begin(), leaves_.begin() + count, {},
                                                   [](const Leaf& leaf) { return leaf.best.gain; });
        if (best->best.gain <= 0)
            break;
        tree.forks.push_back({static_cast<coded::Code>(best - leaves_.begin()), best->best.cut});
        gains.push_back(best->best.gain);
        Leaf& added = leaves_[count++];
        splitLeaf(*best, added);
        if (count == options_.leaves)
            break;
        // Only the smaller side is counted; the other is what that leaves of the whole.
        const bool addedIsSmaller = added.places.size() < best->places.size();
        Leaf& smaller = addedIsSmaller ? added : *best;
        Leaf& larger = addedIsSmaller ? *best : added;
        if (!addedIsSmaller)
            added.histogram.swap(best->histogram);
        coded::fillHistogram(smaller.histogram, rows_, features, offsets_, smaller.places, pulls.data());
        std::ranges::transform(larger.histogram, smaller.histogram, larger.histogram.begin(), std::minus());
        findCut(*best, random);
        findCut(added, random);
    }
    for (const Leaf& leaf : std::span(leaves_).first(count))
        tree.values.push_back(static_cast<float>(options_.rate * valueOf(leaf.total, leaf.range)));
    return tree;
}

void SmallTreeGrower::findCut(Leaf& leaf, Random& random) const {
    const NewtonJudge judge{options_.ridge, noise_, rareWeight_,
                            leaf.total.sum * leaf.total.sum / (leaf.total.weight + options_.ridge), leaf.range};
    coded::CutSearch search(judge, leaf.total);
    leaf.best = {};
    for (std::size_t slot = 0; slot < features_.size(); ++slot) {
        const int feature = features_[slot];
        search.thin(options_.tries, static_cast<std::uint32_t>(random.next()));
        search.improve(leaf.best, feature, scales_[feature], monotone_.of(feature), &leaf.histogram[offsets_[slot]]);
    }
}

void SmallTreeGrower::splitLeaf(Leaf& leaf, Leaf& added) {
    const coded::Cut& cut = leaf.best.cut;
    const std::size_t onLeft = coded::divide(cut, rows_, leaf.places, scratch_);
    added.places = leaf.places.subspan(onLeft);
    leaf.places = leaf.places.first(onLeft);
    added.total = leaf.total - leaf.best.left;
    leaf.total = leaf.best.left;
    const auto [left, right] =
        leaf.range.divided(cut.partsOnlyMissing(scales_[cut.feature]) ? Trend::Free : monotone_.of(cut.feature),
                           valueOf(leaf.total, leaf.range), valueOf(added.total, leaf.range));
    leaf.range = left;
    added.range = right;
}

double SmallTreeGrower::valueOf(const Moment& sums, const ScoreRange& range) const {
    return std::clamp(sums.sum / (sums.weight + options_.ridge), range.low, range.high);
}

} // namespace coppice::boosting
