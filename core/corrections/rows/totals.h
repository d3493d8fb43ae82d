#pragma once

#include "core/data/table.h"

namespace coppice {

/// Rows that sum or summarise the others: a first or last total, subtotals, and statistics at the foot. It is off.
std::optional<Correction> findTotals(const Table& table);

} // namespace coppice
