#pragma once

#include "ui/drawing/tree/tree_marks.h"

namespace coppice {

/// The visible lines of a diagram's table, with the dots that lead to them.
void paintTableLines(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible,
                     const TreeMarks& marks, bool withText);
/// Over the first line, or at `top` if the table has been scrolled past that.
void paintTableHeadings(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, double top);

} // namespace coppice
