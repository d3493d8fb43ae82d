#include "core/metrics/cutoff.h"

#include "core/metrics/figures.h"

namespace coppice {

Cutoff cutoffAt(const Ranking& ranking, double share) {
    Cutoff cutoff;
    cutoff.share = share;
    cutoff.rows = share * ranking.rows();
    cutoff.captured = ranking.capturedAt(share);
    cutoff.gain = cutoff.captured * ranking.gain();
    cutoff.precision = share > 0 ? cutoff.gain / cutoff.rows : undefined;
    cutoff.lift = share > 0 ? cutoff.captured / share : undefined;
    const ScoreGroup& end = ranking.corners()[ranking.segmentAt(share)];
    cutoff.threshold = end.score;
    cutoff.splitsTie = share > 0 && end.rows - cutoff.rows >= 1;
    cutoff.falsePositives = cutoff.rows - cutoff.gain;
    cutoff.falseNegatives = ranking.gain() - cutoff.gain;
    cutoff.trueNegatives = ranking.rows() - cutoff.rows - cutoff.falseNegatives;
    return cutoff;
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
