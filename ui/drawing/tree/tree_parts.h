#pragma once

#include "core/tree/tree.h"

namespace coppice {

/// By node id: whether its children are shown, if they have a parent that is.
using OpenNodes = std::vector<bool>;

/// The leaves and folded nodes that show under `top`.
int shownEnds(const Tree& tree, int top, const OpenNodes& open);
/// Folds the splits that improve the tree least, until no more than `mostEnds` show. The top split always stays.
OpenNodes foldedTo(const Tree& tree, int top, const OpenNodes& open, int mostEnds);
/// Cuts what shows under `top` into few parts of at most `mostEnds` each, unless one split has more branches than
/// that. Returns the parts' top nodes in order; each but the first is also an end of an earlier part.
std::vector<int> partTops(const Tree& tree, int top, const OpenNodes& open, int mostEnds);

} // namespace coppice
