#pragma once

#include "core/base/progress.h"
#include "core/recipe/recipe.h"

#include "core/data/table.h"

namespace coppice {

/// What the analyst has set by hand, which always wins over a correction.
struct OwnChoices {
    Recipe recipe = {};
    /// Columns that are used as quantities, such as a weight or a score.
    QStringList quantities = {};
    /// Keys of corrections that are listed but not made. A kind alone stands for all its columns.
    QStringList takenBack = {};
};

bool isTakenBack(const Correction& correction, const QStringList& takenBack);

/// The table as it was read, with the corrections that need no target. It must then be prepared(), even with an empty
/// recipe, which leaves out totals and makes codes missing.
TablePtr corrected(const Table& read, const OwnChoices& choices, Progress& progress);

/// A source table with all its corrections made, but for those.
TablePtr withTakenBack(const Table& source, const QStringList& takenBack);

/// A new table with its totals marked, unless `training` would keep its own. Scoring keeps them all the same.
TablePtr correctedLike(const TablePtr& read, const Table& training);

/// A source table with all its corrections taken back, and closed to those that need a target.
TablePtr uncorrected(const Table& source);

/// The keys of a source table's corrections that are off.
QStringList takenBackIn(const Table& source);

} // namespace coppice
