#pragma once

#include "core/formats/project/project.h"

/// Changes to a project's list of models. None of them trains a model.
namespace coppice {

/// For another model of that kind. It has the features of the current model, but for those that are existing scores.
ModelSettings newModel(const SetUp& setUp, const QString& kind);

/// The columns that could be added as existing scores: numbers, and categories that are few enough to be grades.
Features possibleScores(const Project& project);
/// For a column as an existing score. Whichever of its ends holds more of the target ranks first.
ModelSettings newScore(const Project& project, const QString& column);

/// Adds a model, not yet trained, and makes it the current one. Without a name it gets one that is free.
Project withModel(Project project, const ModelSettings& settings, const QString& name = {});

/// Puts the model in the place of the one with its name, or else adds it, and makes it the current one.
Project withModelInPlace(Project project, const NamedModel& model);

/// Adds a copy of the model, with its edits and decisions, and makes it the current one.
Project withCopy(Project project, const QString& model, Progress& progress);

/// Throws if the name is empty or another model has it.
Project withName(Project project, const QString& model, const QString& name);

/// Throws if it is the only model.
Project withoutModel(Project project, const QString& model, Progress& progress);

/// The position of the model in the set-up. Throws if it is gone.
int placeOf(const SetUp& setUp, const QString& model);

} // namespace coppice
