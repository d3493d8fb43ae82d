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

/// Drawing how many rows land in each segment and class equals drawing the rows, at a cost that ignores their number.
Ranking resample(const std::vector<CurvePoint>& curve, double rows, double positives, Random random) {
    double undrawn = rows;
    double unvisited = rows;
    const auto draw = [&](double cell) {
        const double drawn = drawBinomial(random, undrawn, cell < unvisited ? cell / unvisited : 1.0);
        undrawn -= drawn;
        unvisited -= cell;
        return drawn;
    };
    std::vector<ScoreGroup> groups;
    for (std::size_t end = 1; end < curve.size(); ++end) {
        const double ownPositives = std::round((curve[end].y - curve[end - 1].y) * positives);
        const double drawnPositives = draw(ownPositives);
        const double drawnNegatives = draw(std::round((curve[end].x - curve[end - 1].x) * rows) - ownPositives);
        groups.push_back({-static_cast<double>(end), drawnPositives + drawnNegatives, drawnPositives});
    }
    return Ranking::fromGroups(std::move(groups));
}

} // namespace

Band bootstrapBand(const Ranking& ranking, std::uint32_t seed) {
    constexpr int resamples = 500;
    constexpr int steps = 200;
    const std::vector<CurvePoint> curve = ranking.thinned(600);
    std::vector<Ranking> drawn(resamples);
    parallelFor(resamples, [&](std::int64_t index) {
        drawn[index] = resample(curve, ranking.rows(), ranking.gain(), Random(seed, index));
    });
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
