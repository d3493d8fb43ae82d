#include "core/metrics/cutoff.h"

#include "core/base/text.h"
#include "core/metrics/figures.h"

#include <cmath>

namespace coppice {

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

double mostProfitableShare(const Ranking& ranking, const Stakes& stakes) {
    ScoreGroup best;
    for (const ScoreGroup& corner : ranking.corners())
        if (stakes.profit(corner.rows, corner.gain) > stakes.profit(best.rows, best.gain))
            best = corner;
    return best.rows / ranking.rows();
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
