#include "core/models/scorecard/partition.h"

#include <algorithm>

namespace coppice {

Partitioner::Partitioner(std::span<const BinTally> cells, const Outcomes& outcomes)
    : size_(static_cast<int>(cells.size())), stretches_(place(size_, size_)) {
    constexpr double leastShare = 0.002;
    constexpr double smallShare = 0.04;
    constexpr double priceOfSmall = 8;
    // On a huge table every wrinkle is beyond chance, so it is judged as a large one would be.
    constexpr double ampleRows = 10'000;
    const BinTally& total = outcomes.total;
    const double discount = std::min(1.0, ampleRows / (outcomes.rowsPerWeight * std::min(total.bad, total.good())));
    BinTally all;
    for (const BinTally& cell : cells)
        all += cell;
    for (int begin = 0; begin < size_; ++begin) {
        BinTally bin;
        for (int end = begin + 1; end <= size_; ++end) {
            bin += cells[end - 1];
            if (bin.rows >= outcomes.leastRows() && bin.weight >= leastShare * total.weight)
                stretches_[place(begin, end)] = {discount * outcomes.chiSquare(bin, all.badRate()) -
                                                     (bin.weight < smallShare * total.weight ? priceOfSmall : 0),
                                                 Outcomes::weightOfEvidence(bin, total)};
        }
    }
}

Runs Partitioner::best(Trend risk, bool turns) const {
    constexpr double usualPrice = 1;
    for (double price = usualPrice;; price *= 1.3)
        if (Runs runs = bestAt(price, risk, turns); std::ssize(runs.starts) < mostBins) {
            // Shapes are compared at the same price, whatever it took to keep each to a few bins.
            runs.gain += (price - usualPrice) * static_cast<double>(runs.starts.size());
            return runs;
        }
}

Runs Partitioner::bestAt(double price, Trend risk, bool turns) const {
    // For each stretch, before the turn and after it: the best bins that end with that stretch.
    struct Chain {
        double gain = -HUGE_VAL;
        int earlierBegin = -1;
        int earlierLeg = 0;
    };
    std::vector<std::array<Chain, 2>> chains(stretches_.size());
    const auto extend = [&](int before, int first, int last) {
        const Stretch& own = stretches_[place(first, last)];
        const double step = static_cast<int>(risk) * (stretches_[place(before, first)].evidence - own.evidence);
        const int leg = step > 0 ? 0 : 1;
        for (int earlierLeg = 0; earlierLeg <= leg && step != 0 && (turns || leg == 0); ++earlierLeg)
            if (const double gain = chains[place(before, first)][earlierLeg].gain + own.gain - price;
                gain > chains[place(first, last)][leg].gain)
                chains[place(first, last)][leg] = {gain, before, earlierLeg};
    };
    for (int end = 1; end <= size_; ++end) {
        chains[place(0, end)][0].gain = stretches_[place(0, end)].gain;
        for (int begin = 1; begin < end; ++begin)
            for (int before = 0; before < begin; ++before)
                extend(before, begin, end);
    }
    Runs runs;
    int begin = 0;
    int leg = 0;
    for (int last = 1; last < size_; ++last)
        for (const int lastLeg : {0, 1})
            if (const double gain = chains[place(last, size_)][lastLeg].gain; gain > runs.gain)
                std::tie(runs.gain, begin, leg) = std::tuple(gain, last, lastLeg);
    for (int end = size_; begin > 0;) {
        runs.starts.insert(runs.starts.begin(), begin);
        const Chain& chain = chains[place(begin, end)][leg];
        end = std::exchange(begin, chain.earlierBegin);
        leg = chain.earlierLeg;
    }
    return runs;
}

} // namespace coppice
