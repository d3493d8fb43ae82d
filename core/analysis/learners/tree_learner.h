#pragma once

#include "core/analysis/learners/learner.h"

namespace coppice {

const Learner& treeLearner();

/// How the tree was grown, in one plain sentence. The learner's description starts with it.
QString growthSentence(const Tree& tree);

namespace codec {

QCborMap writeTreeModel(const Model& stored, Encoder& encoder);
ModelPtr readTreeModel(const Field& field, const Features& features, const Experiment& experiment, Progress& progress);

} // namespace codec

} // namespace coppice
