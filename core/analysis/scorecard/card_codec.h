#pragma once

#include "core/analysis/learners/learner.h"

namespace coppice {

QCborMap writeScorecard(const Model& model, codec::Encoder& encoder);
ModelPtr readScorecard(const codec::Field& field, const Features& features, const Experiment& experiment,
                       Progress& progress);

} // namespace coppice
