#pragma once

#include "core/analysis/settings/settings.h"

namespace coppice {

/// Gives another table's columns the names and category codes of the training table's, so that models can score it.
/// It must have been through preparedLike(). Throws if it lacks any of `required`; notes count unseen categories.
TablePtr alignTable(const Table& table, const Table& training, const Features& required, Notes& notes);

/// The column of `table` that alignTable() takes for `known`, a column of the training table; null if there is none.
ColumnPtr counterpartOf(const ColumnPtr& known, const Table& table, const Table& training);

} // namespace coppice
