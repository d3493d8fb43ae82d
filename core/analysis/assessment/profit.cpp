#include "core/analysis/assessment/profit.h"

#include "core/analysis/learners/learner.h"

namespace coppice {

ProfitableCutoff profitableCutoff(const ModelResult& result, const Sample& sample, const Stakes& stakes) {
    const Ranking& judged = *result.on(sample)->ranking;
    const AssessmentPtr training = result.on(Role::Training);
    if (sample.role == Role::Training || !training || !training->ranking || !result.learner->scoresTrainingAlike)
        return {mostProfitableShare(judged, stakes), profitOnFreshRows(judged, stakes, !sample.target->isRegression())};
    const int corner = mostProfitableCorner(*training->ranking, stakes);
    const double share = corner == 0 ? 0 : shareFrom(judged, training->ranking->corners()[corner].score);
    const Cutoff taken = cutoffAt(judged, share);
    return {share, stakes.profit(taken.rows, taken.gain), true};
}

} // namespace coppice
