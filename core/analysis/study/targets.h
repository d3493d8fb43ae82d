#pragma once

#include "core/analysis/settings/settings.h"

namespace coppice {

/// A column with a telling name, or one with few classes at either end of the table that does not end a run of flags;
/// empty if there is none.
QString evidentTarget(const Table& table);
/// The likeliest target: a column with a telling name, or else the last that could be one.
QString suggestTarget(const Table& table);

/// Regression for numbers with more than 10 distinct values, otherwise classification.
Task usualTask(const Column& column);
/// Throws if the column cannot be a target for the task.
TargetPtr makeTarget(const ColumnPtr& column, std::optional<Task> task);
/// The same target in another table. Notes tell of labels that training never saw.
TargetPtr matchTarget(const Target& known, const ColumnPtr& column, const QString& fileName, Notes& notes);

std::vector<std::int64_t> classSizes(const Target& target);
/// The class named `wanted`; if that is empty, 1, yes, true, bad and the like, or else the rarest class.
int choosePositive(const Target& target, const QString& wanted);
/// Warns of classes with a single row.
Notes mistypedLabels(const Target& target);
/// The rows whose target is known.
Rows knownRows(const Target& target);

} // namespace coppice
