#pragma once

#include "core/formats/project/project.h"

namespace coppice {

/// The project with another file in its table's place, read as that was and under the same recipe and set-up. Any
/// models are trained again, but with `keepsTrees` the trees keep their splits. Throws if the file lacks a column that
/// the recipe or the set-up needs.
Project refreshed(Project project, const QString& path, bool keepsTrees, Progress& progress);

} // namespace coppice
