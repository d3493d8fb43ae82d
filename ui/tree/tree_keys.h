#pragma once

#include "ui/drawing/tree/tree_diagram.h"

namespace coppice {

/// The node to which an arrow key leads from a shown one; the same if it leads nowhere. It may be folded away.
int nodeAfterKey(const TreeDiagram& diagram, int node, Qt::Key key);

} // namespace coppice
