#pragma once

#include "core/formats/project/project.h"
#include "core/models/scorecard/scorecard.h"

namespace coppice {

/// Changes a scorecard's settings. It is given the card and the experiment as they are.
using CardEdit = std::function<void(Settings&, const Scorecard&, const Experiment&)>;

/// The project with that model's settings edited, and its card made again: the same one that training would give, but
/// quickly. Throws unless the model is a scorecard whose results are up to date.
Project withCardEdit(Project project, const QString& model, const CardEdit& edit, Progress& progress);

} // namespace coppice
