#pragma once

#include "core/formats/project/project.h"

namespace coppice {

/// What a training does about the trees that hold the analyst's own work.
enum class Training : std::uint8_t {
    CatchUp,    ///< each is kept unless the change concerns it
    Afresh,     ///< the current model starts anew even so
    KeepsTrees, ///< each keeps its splits wherever it can, and its rows are counted again
};

/// Whether the model was trained, and the table or the set-up has changed since.
bool isStale(const Project& project, int model);

/// The names of the models that a training makes: the current one, or all if their study has changed.
QStringList modelsToTrain(const Project& project);

/// The project with those models brought up to date. The others stay as they are, even if they are stale.
Project trained(Project project, Training training, Progress& progress);

/// The trees whose handwork a training would drop. With `editsWait`, the current tree is about to have some.
std::vector<const ModelResult*> treesAtRisk(const Project& project, Training training, bool editsWait = false);
/// Says what is at risk; empty if nothing is.
QString riskText(const std::vector<const ModelResult*>& trees);

} // namespace coppice
