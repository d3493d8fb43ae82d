#pragma once

#include "ui/drawing/tree/tree_marks.h"

namespace coppice {

/// Draws the part of the diagram within `visible`, in the diagram's own coordinates. The table's headings stay at the
/// top of that part.
void paintTree(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible,
               const TreeMarks& marks = {});

} // namespace coppice
