#pragma once

#include "core/data/date_origins.h"
#include "core/recipe/preparation.h"
#include "core/workflow/setting_up.h"

namespace coppice {

/// A table that was just read, corrected and then prepared by the recipe.
TablePtr correctedAndPrepared(const Table& read, const Recipe& recipe, const SetUp& setUp, Fit fit, Progress& progress);
/// With one of the table's own corrections made or taken back.
AdvisedTable withCorrection(const Table& table, const Correction& correction, bool isOn, Progress& progress);
/// With one of the corrections that need a target made or taken back, or a question answered or opened again.
Settings withCorrection(Settings settings, const Correction& correction, bool isOn, const AdvisedTable& table,
                        const TargetAdvice& advice);
/// The recipe in which a column of numbers holds dates.
Recipe withOrigin(Recipe recipe, const QString& column, DateOrigin origin);

/// The columns that the current model would learn from, in the table's order. Until the advice on the target is
/// there, none is set aside.
QStringList tickedFeatures(const Settings& settings, const AdvisedTable& table, const TargetAdvice& advice);
/// With those features. Settings that leave the choice to Coppice note only where they differ from it, so that they
/// go on following the target, the recipe and the method.
Settings withFeatures(Settings settings, const QStringList& ticked, const AdvisedTable& table,
                      const TargetAdvice& advice);

/// With a list of features turned into the usual ones less those that it left out, so that columns can be set aside.
Settings withUsualFeatures(Settings settings, const AdvisedTable& table);

/// All corrections and questions, in the state that the settings give them.
Corrections reviewOf(const Settings& settings, const AdvisedTable& table, const TargetAdvice& advice);
/// Those that keep a column out of the features.
Corrections setAsideAmong(Corrections corrections);

} // namespace coppice
