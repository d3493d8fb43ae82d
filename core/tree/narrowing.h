#pragma once

#include "core/tree/tree.h"

namespace coppice {

/// Narrows the gap around each threshold to the values that these rows have there, so that the rounded threshold that
/// is printed sends them where the exact one does.
void narrowToRows(Tree& tree, const Features& columns, std::span<const Row> rows);

} // namespace coppice
