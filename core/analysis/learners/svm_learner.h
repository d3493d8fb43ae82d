#pragma once

#include "core/analysis/learners/learner.h"

namespace coppice {

const Learner& svmLearner();

namespace codec {

QCborMap writeSvm(const Model& model, Encoder& encoder);
ModelPtr readSvm(const Field& field, const Features& features, const Experiment& experiment, Progress& progress);

} // namespace codec

} // namespace coppice
