#pragma once

#include "core/formats/project/project.h"
#include "core/validation/calibration.h"

namespace coppice {

/// The project with that master scale for the model. Nothing is trained again.
Project withMasterScale(Project project, const QString& model, const MasterScale& scale);

/// The grades of `scale` as the current model fills them in training, or in all rows if nothing was held out. Only its
/// names and limits matter, unless the limits follow from its probabilities. Throws if it does not suit the model.
std::vector<Grade> gradesInTraining(const Analysis& analysis, const MasterScale& scale, Progress& progress);

/// Where a master scale starts, without probabilities: the values of the model's grade column, or else bands that hold
/// about a tenth of the training rows each.
MasterScale startingScale(const Analysis& analysis);

} // namespace coppice
