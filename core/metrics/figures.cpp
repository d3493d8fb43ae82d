#include "core/metrics/figures.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace coppice {
namespace {

constexpr double z95 = 1.959963984540054;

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
    if (positives < 2 || negatives < 2)
        return;

    double negativeSquares = 0;
    double positiveSquares = 0;
    for (int end = 1; end <= ranking.segmentCount(); ++end) {
        const auto [ofNegative, ofPositive] = placementsAt(ranking, end);
        const double gain = corners[end].gain - corners[end - 1].gain;
        negativeSquares += (corners[end].rows - corners[end - 1].rows - gain) * (ofNegative - figures.auc) *
                           (ofNegative - figures.auc);
        positiveSquares += gain * (ofPositive - figures.auc) * (ofPositive - figures.auc);
    }
    const double margin =
        2 * z95 *
        std::sqrt(positiveSquares / (positives * (positives - 1)) + negativeSquares / (negatives * (negatives - 1)));
    figures.intervalLow = std::max(-1.0, figures.accuracyRatio - margin);
    figures.intervalHigh = std::min(1.0, figures.accuracyRatio + margin);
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

const char* verdictKey(double capturedAtHalf) {
    const double reading = capturedAtHalf + 1e-12; // so that exactly 70% is not read as just under
    if (reading < 0.6)
        return QT_TR_NOOP("very poor");
    if (reading < 0.7)
        return QT_TR_NOOP("poor");
    if (reading < 0.8)
        return QT_TR_NOOP("good");
    return reading < 0.9 ? QT_TR_NOOP("very good") : QT_TR_NOOP("excellent");
}

QString verdictText(double capturedAtHalf) {
    return std::isnan(capturedAtHalf) ? QStringLiteral("–") : tr(verdictKey(capturedAtHalf));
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

double pairedDeLong(std::span<const double> first, std::span<const double> second, std::span<const double> gains) {
    std::array<double, 2> rows{};
    std::array<double, 2> squares{};
    double difference = 0;
    for (std::size_t row = 0; row < gains.size(); ++row) {
        rows[1] += gains[row];
        difference += gains[row] * (first[row] - second[row]);
    }
    rows[0] = static_cast<double>(gains.size()) - rows[1];
    if (rows[0] < 2 || rows[1] < 2)
        return undefined;
    difference /= rows[1];
    for (std::size_t row = 0; row < gains.size(); ++row) {
        const double deviation = first[row] - second[row] - difference;
        squares[0] += (1 - gains[row]) * deviation * deviation;
        squares[1] += gains[row] * deviation * deviation;
    }
    const double variance = squares[0] / (rows[0] * (rows[0] - 1)) + squares[1] / (rows[1] * (rows[1] - 1));
    return difference == 0 ? 1 : std::erfc(std::abs(difference) / std::sqrt(2 * variance));
}

double stabilityIndex(const Ranking& expected, const Ranking& actual) {
    constexpr int bands = 10;
    constexpr double leastShare = 1e-4; // an empty band would make the index infinite
    // With few distinct scores, as a small tree has, each is a band.
    std::vector<int> ends;
    for (int band = 1; band < std::min(bands, expected.segmentCount()); ++band)
        ends.push_back(expected.segmentCount() <= bands ? band : expected.segmentAt(static_cast<double>(band) / bands));
    ends.push_back(expected.segmentCount());
    double index = 0;
    CurvePoint before;
    for (const int end : ends) {
        const double lowest = end == expected.segmentCount() ? -HUGE_VAL : expected.corners()[end].score;
        const auto after =
            std::ranges::upper_bound(actual.corners().subspan(1), lowest, std::greater(), &ScoreGroup::score);
        const CurvePoint reached{expected.corners()[end].rows / expected.rows(),
                                 std::prev(after)->rows / actual.rows()};
        const double expectedShare = std::max(reached.x - before.x, leastShare);
        const double actualShare = std::max(reached.y - before.y, leastShare);
        index += (actualShare - expectedShare) * std::log(actualShare / expectedShare);
        before = reached;
    }
    return index;
}

} // namespace coppice
