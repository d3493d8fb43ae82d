#pragma once

#include "core/analysis/scorecard/score_bands.h"
#include "core/strategy/strategy.h"

namespace coppice {

/// A scorecard's bands and their decisions, in points. They are kept as scores, so a cut-off stays at the same odds
/// when the scale or the card changes.
PointDecisions pointDecisionsOf(const ModelResult& card);
/// For the current model, which must be a scorecard.
AnalysisPtr withPointDecisions(const Analysis& analysis, const PointDecisions& decisions);

} // namespace coppice
