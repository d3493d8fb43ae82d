#pragma once

#include "core/strategy/appraisal.h"

/// Decisions for the current model, chosen on the training rows. Pinned leaves keep theirs, and so do the rows that a
/// rule takes. Both throw an Error unless two decisions have values.
namespace coppice {

/// Each leaf gets the decision of highest value, within the strategy's limits. Any other model gets one band of scores
/// for each decision. Throws if the limits cannot be met.
AnalysisPtr withBestDecisions(const AnalysisPtr& analysis, Progress& progress);

/// The first decision goes to the champion's share of the rows, and the second to the rest. A tree comes within a
/// quarter of a point of that share if its leaves allow, with the highest value. Any other model goes by its ranking.
AnalysisPtr withMatchedRate(const AnalysisPtr& analysis, Progress& progress);

} // namespace coppice
