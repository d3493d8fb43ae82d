#pragma once

#include "ui/drawing/theme.h"
#include "ui/drawing/tree_diagram.h"

#include <QPainter>

/// The symbols on a tree's cards, and the line that explains them.
namespace coppice {

/// The positive class is always orange, as in the fills.
QColor classColour(int label, int positive);
void paintWarningSign(QPainter& painter, QPointF centre);
void paintEditSign(QPainter& painter, QPointF centre);

constexpr double treeLegendHeight = 22;
/// Explains the colours and marks in one line at the left of `box`.
void paintTreeLegend(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& box);

} // namespace coppice
