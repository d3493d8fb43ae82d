#include "core/metrics/band.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

/// How many of `trials` succeed: exactly for small means, and by the normal approximation for large ones.
double drawBinomial(Random& random, double trials, double chance) {
    if (chance > 0.5)
        return trials - drawBinomial(random, trials, 1 - chance);
    if (chance <= 0)
        return 0;
    if (const double mean = trials * chance; mean > 50)
        return std::clamp(std::round(mean + random.normal() * std::sqrt(mean * (1 - chance))), 0.0, trials);
    double successes = 0;
    double probability = std::pow(1 - chance, trials);
    for (double rest = random.uniform(); rest > probability && successes < trials && probability > 0; ++successes) {
        rest -= probability;
        probability *= (trials - successes) / (successes + 1) * chance / (1 - chance);
    }
    return successes;
}

/// The rows of one class in one stretch of the curve. Unequal weights are stood for by fewer rows of equal weight,
/// with the same sum and the same variance.
struct Stretch {
    double rows = 0;
    double rowWeight = 1;
};

/// For each segment of the thinned curve, its others and its positives.
std::vector<std::array<Stretch, 2>> stretchesOf(const Ranking& ranking) {
    const std::vector<CurvePoint> curve = ranking.thinned(600);
    std::vector<std::array<Stretch, 2>> stretches;
    int corner = 0;
    for (const CurvePoint& end : std::span(curve).subspan(1)) {
        const ScoreGroup& from = ranking.corners()[corner];
        GroupMakeup makeup;
        while (corner < ranking.segmentCount() && ranking.point(corner).x < end.x)
            makeup += ranking.makeupOf(++corner);
        const double positives = ranking.corners()[corner].gain - from.gain;
        const std::array weights = {ranking.corners()[corner].rows - from.rows - positives, positives};
        std::array<Stretch, 2>& pair = stretches.emplace_back();
        for (const int side : {0, 1})
            if (makeup.rows[side] > 0)
                pair[side] = {weights[side] * (weights[side] / makeup.squaredWeights[side]),
                              makeup.squaredWeights[side] / weights[side]};
    }
    return stretches;
}

/// Drawing how many rows land in each stretch equals drawing the rows, at a cost that ignores their number.
Ranking resample(const std::vector<std::array<Stretch, 2>>& stretches, Random random) {
    double unvisited = 0;
    for (const auto& [others, positives] : stretches)
        unvisited += others.rows + positives.rows;
    double undrawn = std::round(unvisited);
    const auto draw = [&](const Stretch& stretch) {
        const double drawn = drawBinomial(random, undrawn, stretch.rows < unvisited ? stretch.rows / unvisited : 1.0);
        undrawn -= drawn;
        unvisited -= stretch.rows;
        return drawn * stretch.rowWeight;
    };
    std::vector<ScoreGroup> groups;
    for (const auto& [others, positives] : stretches) {
        const double drawnPositives = draw(positives);
        const double drawnOthers = draw(others);
        groups.push_back({-static_cast<double>(groups.size()), drawnPositives + drawnOthers, drawnPositives});
    }
    return Ranking::fromGroups(groups);
}

} // namespace

Band bootstrapBand(const Ranking& ranking, std::uint32_t seed) {
    constexpr int resamples = 500;
    constexpr int steps = 200;
    const std::vector<std::array<Stretch, 2>> stretches = stretchesOf(ranking);
    std::vector<Ranking> drawn(resamples);
    parallelFor(resamples, [&](std::int64_t index) { drawn[index] = resample(stretches, Random(seed, index)); });
    std::erase_if(drawn, [](const Ranking& each) { return each.gain() == 0; });

    Band band;
    std::vector<double> captured(drawn.size());
    for (int step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        std::ranges::transform(drawn, captured.begin(),
                               [share](const Ranking& each) { return each.capturedAt(share); });
        std::ranges::sort(captured);
        const std::size_t tail = captured.size() / 40;
        band.lower.push_back({share, captured[tail]});
        band.upper.push_back({share, captured[captured.size() - 1 - tail]});
    }
    return band;
}

} // namespace coppice
