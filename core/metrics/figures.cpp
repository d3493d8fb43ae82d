#include "core/metrics/figures.h"

#include "core/base/parallel.h"
#include "core/metrics/chance.h"
#include "core/metrics/cutoff.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace coppice {
namespace {

/// One class's part in DeLong's variance, from its sum of squared weights times squared deviations.
double classVariance(double squares, double weight, double rows) {
    return squares / (weight * (weight - weight / rows));
}

/// On the logit scale of the AUC, which keeps it within its bounds. `rarerRows` is the effective size of the rarer
/// class.
void setInterval(double rarerRows, Figures& figures) {
    const double auc = figures.auc;
    const double ratio = figures.accuracyRatio;
    figures.intervalLow = figures.intervalHigh = ratio;
    if (figures.aucError > 0 && std::abs(ratio) < 1) {
        const double reach =
            studentAbove(0.025, std::max(1.0, rarerRows - 1)) * figures.aucError / (2 * auc * (1 - auc));
        figures.intervalLow = std::tanh(std::atanh(ratio) - reach);
        figures.intervalHigh = std::tanh(std::atanh(ratio) + reach);
    }
    // The variance knows only the rows that were drawn. One sample in twenty misses a share of the rarer class so
    // large, which the model might rank no better than chance.
    const double missed = 1 - std::pow(0.05, 1 / rarerRows);
    figures.intervalLow = std::min(figures.intervalLow, ratio * (1 - missed));
    figures.intervalHigh = std::max(figures.intervalHigh, ratio * (1 - missed));
}

void measureBinary(const Ranking& ranking, Figures& figures) {
    const std::span<const ScoreGroup> corners = ranking.corners();
    const double positives = ranking.gain();
    const double negatives = ranking.rows() - positives;
    double twiceOrdered = 0; // a whole number, so the AUC is rounded only once
    double widest = 0;
    for (std::size_t end = 1; end < corners.size(); ++end) {
        const ScoreGroup& from = corners[end - 1];
        const ScoreGroup& to = corners[end];
        twiceOrdered += (to.rows - to.gain - from.rows + from.gain) * (from.gain + to.gain);
        widest = std::max(widest, std::abs(to.gain * negatives - (to.rows - to.gain) * positives));
    }
    const double pairs = positives * negatives;
    figures.auc = twiceOrdered / (2 * pairs);
    figures.accuracyRatio = (twiceOrdered - pairs) / pairs;
    figures.ks = widest / pairs;

    std::array<double, 2> rows{};
    std::array<double, 2> squares{};
    std::array<double, 2> squaredWeights{};
    for (int end = 1; end <= ranking.segmentCount(); ++end) {
        const std::array<double, 2> placed = placementsAt(ranking, end);
        const GroupMakeup makeup = ranking.makeupOf(end);
        for (const int side : {0, 1}) {
            rows[side] += makeup.rows[side];
            squaredWeights[side] += makeup.squaredWeights[side];
            squares[side] += makeup.squaredWeights[side] * (placed[side] - figures.auc) * (placed[side] - figures.auc);
        }
    }
    if (rows[0] < 2 || rows[1] < 2)
        return;
    figures.aucError =
        std::sqrt(classVariance(squares[1], positives, rows[1]) + classVariance(squares[0], negatives, rows[0]));
    setInterval(std::min(negatives * negatives / squaredWeights[0], positives * positives / squaredWeights[1]),
                figures);
}

/// Whatever they weigh.
double rowCountOf(const Ranking& ranking) {
    if (!ranking.isWeighted())
        return ranking.rows();
    GroupMakeup all;
    for (int end = 1; end <= ranking.segmentCount(); ++end)
        all += ranking.makeupOf(end);
    return all.rows[0] + all.rows[1];
}

} // namespace

Ranking perfectRanking(double rows, double positives) {
    return Ranking::fromGroups({{1, positives, positives}, {0, rows - positives, 0}});
}

void measureCurve(const Ranking& ranking, const Ranking& perfect, bool binary, Figures& figures) {
    const double area = ranking.area();
    const double perfectArea = perfect.area();
    figures.accuracyRatio = (area - 0.5) / (perfectArea - 0.5);
    figures.areaRatio = area / perfectArea;
    figures.capturedAtHalf = ranking.capturedAt(0.5);
    figures.perfectAtHalf = perfect.capturedAt(0.5);
    if (binary)
        measureBinary(ranking, figures);
    // A dip of a few rows at either end is chance, not a warning.
    constexpr double noticeableDip = 0.05;
    figures.belowDiagonal =
        figures.accuracyRatio < -1e-12 ||
        std::ranges::any_of(
            ranking.corners(),
            [&](const ScoreGroup& corner) {
                return corner.gain < (corner.rows / ranking.rows() - noticeableDip) * ranking.gain();
            });
}

std::array<double, 2> placementsAt(const Ranking& ranking, int end) {
    const ScoreGroup& from = ranking.corners()[end - 1];
    const ScoreGroup& to = ranking.corners()[end];
    const double positivesAbove = (from.gain + to.gain) / 2;
    const double negativesAbove = (from.rows + to.rows) / 2 - positivesAbove;
    return {positivesAbove / ranking.gain(), 1 - negativesAbove / (ranking.rows() - ranking.gain())};
}

Buffer<double> placements(const Ranking& ranking, std::span<const double> scores, std::span<const double> gains) {
    Buffer<double> placed(scores.size());
    parallelRanges(std::ssize(scores), 1 << 15, [&](std::int64_t begin, std::int64_t end) {
        for (std::int64_t row = begin; row < end; ++row)
            placed[row] = placementsAt(ranking, ranking.segmentOfScore(scores[row]))[gains[row] > 0 ? 1 : 0];
    });
    return placed;
}

double pairedDeLong(std::span<const double> first, std::span<const double> second, std::span<const double> gains,
                    std::span<const double> weights) {
    const auto weightOf = [&](std::size_t row) { return weights.empty() ? 1 : weights[row]; };
    std::array<double, 2> rows{};
    std::array<double, 2> totals{};
    std::array<double, 2> squares{};
    double difference = 0;
    for (std::size_t row = 0; row < gains.size(); ++row) {
        rows[1] += gains[row];
        totals[0] += weightOf(row) * (1 - gains[row]);
        totals[1] += weightOf(row) * gains[row];
        difference += weightOf(row) * gains[row] * (first[row] - second[row]);
    }
    rows[0] = static_cast<double>(gains.size()) - rows[1];
    if (rows[0] < 2 || rows[1] < 2)
        return undefined;
    difference /= totals[1];
    for (std::size_t row = 0; row < gains.size(); ++row) {
        const double deviation = weightOf(row) * (first[row] - second[row] - difference);
        squares[0] += (1 - gains[row]) * deviation * deviation;
        squares[1] += gains[row] * deviation * deviation;
    }
    const double variance =
        classVariance(squares[0], totals[0], rows[0]) + classVariance(squares[1], totals[1], rows[1]);
    return difference == 0 ? 1 : std::erfc(std::abs(difference) / std::sqrt(2 * variance));
}

std::vector<double> stabilityEdges(const Ranking& expected) {
    constexpr int tenths = 10;
    const bool few = expected.segmentCount() <= tenths;
    std::map<int, int> tenthsEndingIn;
    for (int tenth = 1; tenth <= (few ? expected.segmentCount() : tenths); ++tenth)
        ++tenthsEndingIn[few ? tenth : expected.segmentAt(static_cast<double>(tenth) / tenths)];
    // A score that would swallow several tenths is a band by itself, or rows could leave it unseen.
    const auto standsAlone = [&](int end) { return tenthsEndingIn.contains(end) && tenthsEndingIn.at(end) > 1; };
    std::set<double, std::greater<>> bands = {-HUGE_VAL};
    for (const auto& [end, count] : tenthsEndingIn) {
        const double score = expected.corners()[end].score;
        if (standsAlone(end))
            bands.insert({std::nextafter(score, HUGE_VAL), score});
        else if (end < expected.segmentCount() && !standsAlone(end + 1))
            bands.insert(score);
    }
    return {bands.begin(), bands.end()};
}

std::vector<double> bandShares(const Ranking& ranking, std::span<const double> edges) {
    std::vector<double> shares;
    double before = 0;
    for (const double lowest : edges) {
        const double reached = shareFrom(ranking, lowest);
        shares.push_back(reached - std::exchange(before, reached));
    }
    return shares;
}

double stabilityTerm(BandShare expected, BandShare actual) {
    // An empty band would make the index infinite. Half a row stands in, unless the other sample has still less there.
    const auto filled = [](BandShare own, BandShare other) {
        return own.share > 0 ? own.share : std::min(0.5 / own.rows, other.share);
    };
    const double before = filled(expected, actual);
    const double now = filled(actual, expected);
    return before == now ? 0 : (now - before) * std::log(now / before);
}

double stabilityIndex(const Ranking& expected, const Ranking& actual) {
    const std::vector<double> edges = stabilityEdges(expected);
    const std::vector<double> before = bandShares(expected, edges);
    const auto term = [earlier = rowCountOf(expected), later = rowCountOf(actual)](double was, double is) {
        return stabilityTerm({was, earlier}, {is, later});
    };
    return std::inner_product(before.begin(), before.end(), bandShares(actual, edges).begin(), 0.0, std::plus(), term);
}

} // namespace coppice
