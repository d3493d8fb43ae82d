#pragma once

#include "core/analysis/learners/learner.h"

namespace coppice {

const Learner& forestLearner();

namespace codec {

QCborMap writeForest(const Model& model, Encoder& encoder);
ModelPtr readForest(const Field& field, const Features& features, const Experiment& experiment, Progress& progress);

} // namespace codec

} // namespace coppice
