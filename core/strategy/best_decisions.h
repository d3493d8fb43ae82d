#pragma once

#include "core/strategy/appraisal.h"

/// Decisions for the current model, chosen on the training rows. Pinned leaves keep theirs, and so do the rows that a
/// rule takes. Both throw an Error unless two decisions have values.
namespace coppice {

/// Each leaf gets the decision of highest value, within the strategy's limits. Any other model gets one band of scores
/// for each decision. Throws if the limits cannot be met.
AnalysisPtr withBestDecisions(const AnalysisPtr& analysis, Progress& progress);

/// The first decision goes to the champion's share of the rows, and the second to the rest. It goes by the model's
/// ranking. A leaf that would miss that share by more than a quarter of a point is first split, as an edit of the tree.
AnalysisPtr withMatchedRate(const AnalysisPtr& analysis, Progress& progress);

} // namespace coppice
