#pragma once

#include "core/analysis/learners/learner.h"

namespace coppice {

const Learner& logisticLearner();

} // namespace coppice
