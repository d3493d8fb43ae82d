#pragma once

#include "core/analysis/study/experiment.h"

namespace coppice {

/// The target that the settings name, without the values that mean no outcome, and with the groups of rows that must
/// stay together. Adds the corrections that this takes.
TargetPtr correctedTarget(const Table& table, const Settings& settings, Corrections& corrections);
/// The same target again, from the corrections that it took.
TargetPtr correctedTargetAgain(const Table& table, const Settings& settings, Task task, const Corrections& corrections);

/// The columns to learn from, in the order of their names: those that the settings list, or else all that nothing
/// speaks against. Adds what was set aside, kept or asked to the experiment's corrections. Throws if there are none.
Features chooseFeatures(Experiment& experiment, Progress& progress);

/// What the tests say of the experiment's own features, with nothing set aside.
Corrections doubtsAboutFeatures(const Experiment& experiment, Progress& progress);

/// Those of the table and of the experiment, on or off, in the order of their kinds.
Corrections correctionsOf(const Experiment& experiment);
Corrections correctionsOf(const Table& table);
/// Of such a list, those that were made, and the questions that are open.
Corrections madeAmong(Corrections corrections);
Corrections questionsAmong(Corrections corrections);

/// The correction's sentence, and for a column that is set aside, or was kept against it, one more that says so.
QString correctionText(const Correction& correction);

} // namespace coppice
