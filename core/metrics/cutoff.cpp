#include "core/metrics/cutoff.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/metrics/figures.h"

#include <cmath>

#include <algorithm>

namespace coppice {
namespace {

double shareOfHeads(double coins, Random& random) {
    constexpr int bits = 64;
    if (coins >= bits)
        return 0.5 + 0.5 * random.normal() / std::sqrt(coins);
    const int count = std::max(1, static_cast<int>(std::lround(coins)));
    return std::popcount(random.next() >> (bits - count)) / static_cast<double>(count);
}

} // namespace

Cutoff cutoffAt(const Ranking& ranking, double share) {
    Cutoff cutoff;
    cutoff.share = share;
    cutoff.rows = share * ranking.rows();
    cutoff.captured = ranking.capturedAt(share);
    cutoff.gain = cutoff.captured * ranking.gain();
    cutoff.precision = share > 0 ? cutoff.gain / cutoff.rows : undefined;
    cutoff.lift = share > 0 ? cutoff.captured / share : undefined;
    const int segment = ranking.segmentAt(share);
    const ScoreGroup& end = ranking.corners()[segment];
    cutoff.threshold = end.score;
    const GroupMakeup makeup = ranking.makeupOf(segment);
    const double rowWeight =
        ranking.isWeighted() ? (end.rows - ranking.corners()[segment - 1].rows) / (makeup.rows[0] + makeup.rows[1]) : 1;
    cutoff.splitsTie = share > 0 && end.rows - cutoff.rows >= rowWeight;
    cutoff.falsePositives = cutoff.rows - cutoff.gain;
    cutoff.falseNegatives = ranking.gain() - cutoff.gain;
    cutoff.trueNegatives = ranking.rows() - cutoff.rows - cutoff.falseNegatives;
    return cutoff;
}

double shareFrom(const Ranking& ranking, double lowest) {
    const auto after =
        std::ranges::upper_bound(ranking.corners().subspan(1), lowest, std::greater(), &ScoreGroup::score);
    return std::prev(after)->rows / ranking.rows();
}

double shortThreshold(const Ranking& ranking, double share) {
    const int end = ranking.segmentAt(share);
    const double taken = ranking.corners()[end].score;
    const double left = end < ranking.segmentCount() ? ranking.corners()[end + 1].score : -HUGE_VAL;
    for (int digits = 4; digits < 16 && std::isnormal(taken); ++digits) {
        const double lastPlace = std::pow(10.0, std::floor(std::log10(std::abs(taken))) + 1 - digits);
        for (const double rounded : {roundToDigits(taken, digits), roundToDigits(taken - lastPlace, digits)})
            if (left < rounded && rounded <= taken)
                return rounded;
    }
    return taken;
}

int mostProfitableCorner(const Ranking& ranking, const Stakes& stakes) {
    const auto profitAt = [&](const ScoreGroup& corner) { return stakes.profit(corner.rows, corner.gain); };
    return static_cast<int>(std::ranges::max_element(ranking.corners(), {}, profitAt) - ranking.corners().begin());
}

double mostProfitableShare(const Ranking& ranking, const Stakes& stakes) {
    return ranking.point(mostProfitableCorner(ranking, stakes)).x;
}

double profitOnFreshRows(const Ranking& ranking, const Stakes& stakes, bool binary) {
    const int rounds = std::clamp(200'000 / ranking.segmentCount(), 1, 200);
    Random random(0);
    double total = 0;
    for (int round = 0; round < rounds; ++round) {
        // By half: its profit so far, its peak, and the other half's profit at that peak.
        std::array<double, 2> running{};
        std::array<double, 2> peak{};
        std::array<double, 2> fresh{};
        for (int end = 1; end <= ranking.segmentCount(); ++end) {
            const double weight = ranking.corners()[end].rows - ranking.corners()[end - 1].rows;
            const double gain = ranking.corners()[end].gain - ranking.corners()[end - 1].gain;
            const auto deal = [&](double rows, double profit) {
                const double share = shareOfHeads(rows, random);
                running[0] += share * profit;
                running[1] += (1 - share) * profit;
            };
            const auto [others, positives] = ranking.makeupOf(end).rows;
            if (binary) {
                deal(others, stakes.profit(weight - gain, 0));
                deal(positives, stakes.profit(gain, gain));
            } else {
                deal(others + positives, stakes.profit(weight, gain));
            }
            for (const int half : {0, 1})
                if (running[half] > peak[half])
                    std::tie(peak[half], fresh[half]) = std::pair(running[half], running[1 - half]);
        }
        total += fresh[0] + fresh[1];
    }
    return total / rounds;
}

std::vector<Decile> decilesOf(const Ranking& ranking) {
    std::vector<Decile> deciles;
    Cutoff before;
    for (int tenth = 1; tenth <= 10; ++tenth) {
        const Cutoff cutoff = cutoffAt(ranking, tenth / 10.0);
        deciles.push_back(
            {cutoff.rows - before.rows, cutoff.gain - before.gain, 10 * (cutoff.captured - before.captured), cutoff});
        before = cutoff;
    }
    return deciles;
}

} // namespace coppice
