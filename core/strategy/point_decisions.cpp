#include "core/strategy/point_decisions.h"

#include "core/analysis/scorecard/logistic_learner.h"

namespace coppice {

PointDecisions pointDecisionsOf(const ModelResult& card) {
    constexpr int farthest = 1'000'000;
    const Scorecard& model = *scorecardOf(card);
    const int positive = card.experiment->positive;
    const bool scoreFalls = model.parts().badClass == positive;
    ModelDecisions own = decisionsOf(card);
    if (scoreFalls) {
        std::ranges::reverse(own.cuts);
        std::ranges::reverse(own.bands);
    }
    PointDecisions decisions{{}, own.bands.mid(0, 1)};
    for (int place = 1; const double cut : own.cuts) {
        // A search, and no formula, so that the points agree with the scores to the last digit.
        int low = -farthest;
        for (int high = farthest; low < high;) {
            if (const int middle = low + (high - low) / 2; (model.scoreAt(middle, positive) <= cut) == scoreFalls)
                high = middle;
            else
                low = middle + 1;
        }
        if (!decisions.cutoffs.empty() && decisions.cutoffs.back() == low) { // no whole points are in that band
            decisions.cutoffs.pop_back();
            decisions.names.pop_back();
        }
        decisions.cutoffs.push_back(low);
        decisions.names << own.bands[place++];
    }
    return decisions;
}

AnalysisPtr withPointDecisions(const Analysis& analysis, const PointDecisions& decisions) {
    const Scorecard* card = scorecardOf(analysis.current());
    if (!card)
        throw Error(
            tr("%1 is no scorecard, so it has no points to decide by.").arg(quoted(analysis.current().title())));
    const int positive = analysis.experiment->positive;
    ModelDecisions own{{}, decisions.names, {}};
    // Just short of the cut-off, so that no rounding puts those very points below it.
    for (const int cutoff : decisions.cutoffs)
        own.cuts.push_back(card->scoreAt(cutoff - 1e-3, positive));
    if (card->parts().badClass == positive) {
        std::ranges::reverse(own.cuts);
        std::ranges::reverse(own.bands);
    }
    return withDecisions(analysis, std::move(own));
}

} // namespace coppice
