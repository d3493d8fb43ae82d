#pragma once

#include "core/analysis/wording/style.h"
#include "core/data/table.h"

namespace coppice {

/// The style, with the display names that the table's file gives wherever it has none of its own.
Style withFileLabels(Style style, const Table& table);

} // namespace coppice
