#pragma once

#include "core/analysis/settings/settings.h"

namespace coppice {

/// Regression for numbers with more than 10 distinct values, otherwise classification.
Task usualTask(const Column& column);
/// Throws if the column cannot be a target for the task. Rows with a value in `noOutcome` have no class.
TargetPtr makeTarget(const ColumnPtr& column, std::optional<Task> task, const QStringList& noOutcome = {});
/// The same target in another table. Notes tell of labels that training never saw.
TargetPtr matchTarget(const Target& known, const ColumnPtr& column, const QString& fileName, Notes& notes);

std::vector<std::int64_t> classSizes(const Target& target);
/// The class named `wanted`; if that is empty, the event.
int choosePositive(const Target& target, const QString& wanted);
/// Warns of classes with a single row.
Notes mistypedLabels(const Target& target);
/// The rows whose target is known.
Rows knownRows(const Target& target);

} // namespace coppice
