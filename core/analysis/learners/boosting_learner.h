#pragma once

#include "core/analysis/learners/learner.h"

namespace coppice {

const Learner& boostingLearner();

namespace codec {

QCborMap writeBoosting(const Model& stored, Encoder& encoder);
ModelPtr readBoosting(const Field& field, const Features& features, const Experiment& experiment, Progress& progress);

} // namespace codec

} // namespace coppice
