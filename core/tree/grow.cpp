#include "core/tree/grow.h"

#include "core/tree/chaid/chaid.h"
#include "core/tree/splitter/grower.h"

// The splitter finds the split that sorting every feature would, at about the cost of a histogram:
//
// 1. BinnedData codes each value into one of 256 bins, once for each analysis.
// 2. A node's rows lie together as small records with their bins, so every pass reads memory in order.
// 3. The node sums each feature by bin, and scores every cut between bins.
// 4. The gain is convex in what goes left, so the corners of a bin's counts bound every cut inside it.
// 5. Only the values in bins whose bound reaches the best cut so far are sorted and scanned.
//
// For Gini with two classes, step 3 first bounds all cuts in single precision, and then scores only the promising ones.

namespace coppice {
namespace {

splitter::Engine engineFor(Criterion criterion, const Target& target) {
    using namespace splitter;
    return target.isWeighted()
               ? weightedEngine(criterion, target.classCount())
               : engineAmong<TwoClasses, ManyClasses, SquaredError<false>>(criterion, target.classCount());
}

} // namespace

Tree growTree(const BinnedData& data, DrawnRows sample, const GrowOptions& options, Progress& progress) {
    GrowingRoom room;
    return growTree(data, sample, options, room, progress);
}

Tree growTree(const BinnedData& data, DrawnRows sample, const GrowOptions& options, GrowingRoom& room,
              Progress& progress) {
    if (options.alpha > 0)
        return Chaid(data.features(), data.target(), sample.rows, progress).grow(sample.rows, options, progress);
    return engineFor(options.criterion, data.target()).grow(data, sample, options, room, progress);
}

std::vector<Candidate> bestSplits(const BinnedData& data, std::span<const Row> rows, const GrowOptions& options,
                                  Progress& progress) {
    Buffer<std::uint8_t> storage;
    const splitter::Records records = splitter::makeRecords(data, {rows}, storage, progress);
    splitter::NodeTotals totals;
    totals.measure(records, options.criterion, data.target());
    if (totals.pure)
        return {};
    std::vector<Candidate> candidates;
    for (std::optional<Candidate>& candidate :
         engineFor(options.criterion, data.target()).splitEach(data, records, totals, options, progress))
        if (candidate)
            candidates.push_back(std::move(*candidate));
    std::ranges::stable_sort(candidates, {}, &Candidate::impurity);
    return candidates;
}

} // namespace coppice
