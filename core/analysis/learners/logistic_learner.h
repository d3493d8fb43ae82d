#pragma once

#include "core/analysis/learner.h"

namespace coppice {

const Learner& logisticLearner();

} // namespace coppice
