#pragma once

#include "core/data/table.h"
#include "core/recipe/preparation.h"

namespace coppice {

/// A column after its missing codes, type, order or group. The step's values become spelled as the column spells them,
/// and `table` gets a note on whatever turned missing.
ColumnPtr afterStep(const Column& column, Step& step, Fit fit, Table& table);

} // namespace coppice
