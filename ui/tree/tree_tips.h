#pragma once

#include "ui/drawing/tree/tree_diagram.h"

namespace coppice {

/// Explains what lies at a point of the diagram; empty if nothing does. `onHeadings` if the table's cover the point.
QString treeTip(const TreeDiagram& diagram, QPointF point, bool onHeadings);

} // namespace coppice
