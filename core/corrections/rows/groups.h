#pragma once

#include "core/data/correction.h"
#include "core/tree/tree.h"

#include <optional>

namespace coppice {

/// Rows that belong together, and so must stay on one side of the holdout and of every fold.
struct RowGroups {
    /// For each row of the table, the first row of its group.
    Rows leaders;
    Correction correction;
};

/// The groups of equal values. A row without one stands alone.
Rows leadersBy(const Column& column);
/// The first row with each row's key.
Rows leadersOf(std::span<const std::uint64_t> keys);

/// Whether some rows repeat, and the groups are many and small enough to draw a holdout from.
bool canDivideBy(const Rows& leaders);

/// Among `columns`, one that says whose row it is, and repeats.
std::optional<RowGroups> findRepeatedIdentifier(const Features& columns);
/// Rows that agree in all of `features`, more often than chance would have it.
std::optional<RowGroups> findCopiedRows(const Features& features);

} // namespace coppice
