#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/learners/learner.h"
#include "core/models/scorecard/training.h"

namespace coppice {

const Learner& logisticLearner();

/// Null for other kinds of model.
inline const Scorecard* scorecardOf(const ModelResult& result) {
    return dynamic_cast<const Scorecard*>(result.model.get());
}

/// The experiment must outlive them. Throws if its settings name a column or a class that the table lacks.
ScorecardInputs scorecardInputsOf(const Experiment& experiment);

} // namespace coppice
