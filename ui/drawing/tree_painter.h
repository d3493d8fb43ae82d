#pragma once

#include "ui/drawing/theme.h"
#include "ui/drawing/tree_diagram.h"

#include <QPainter>

namespace coppice {

/// What the window adds to a drawn tree. An export has none of it.
struct TreeMarks {
    int selected = -1;
    /// By node id, or empty: nodes that are pointed at, found by a search, or taken by the cut-off.
    std::vector<bool> lit;
    /// Shows the handles of open nodes too.
    bool handles = false;
    /// The size on screen, on which the amount of detail depends.
    double zoom = 1;
};

/// Draws the part of the diagram within `visible`, in the diagram's own coordinates.
void paintTree(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible,
               const TreeMarks& marks = {});

} // namespace coppice
