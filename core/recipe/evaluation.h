#pragma once

#include "core/base/progress.h"
#include "core/recipe/formula.h"

namespace coppice {

/// The formula's value in every row of its table. What is no finite number is missing.
ColumnPtr computeColumn(const Formula& value, const QString& name, Progress& progress);
/// Those of `rows`, which ascend, where the condition is true.
Rows rowsWhere(const Formula& condition, const Rows& rows, Progress& progress);

} // namespace coppice
