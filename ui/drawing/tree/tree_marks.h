#pragma once

#include "ui/drawing/tree/tree_diagram.h"

#include <QPainter>

#include <map>

namespace coppice {

/// What is laid over a tree's cards.
struct TreeMarks {
    int selected = -1;
    /// By node id, or empty: nodes that are pointed at, found by a search, or taken by the cut-off.
    std::vector<bool> lit;
    /// Those of them through which the cut-off runs, in ascending order.
    std::vector<int> litInPart;
    /// What the legend calls them.
    QString litLabel;
    /// On screen, a split node has a handle.
    bool handles = false;
    /// The size on screen, on which the amount of detail depends.
    double zoom = 1;
    /// By folded node: the part of a picture of several pages that shows its branch.
    std::map<int, int> continuedIn;
};

/// A folded card is lit in part if some, but not all, of its leaves are.
enum class Glow : std::uint8_t { None, Part, Full };

Glow glowOf(const Tree& tree, const Card& card, const TreeMarks& marks);
/// A ring of this width round the box, which is broken for a glow in part.
void paintGlow(QPainter& painter, const QRectF& box, double radius, double width, Glow glow, const Theme& theme);
void paintWarningSign(QPainter& painter, QPointF centre, const Theme& theme);
void paintEditSign(QPainter& painter, QPointF centre, const Theme& theme, double radius = 7);
void paintClassPatch(QPainter& painter, const QRectF& box, const ClassPatch& patch);
/// From zero to the node's rate; with many classes, a piece for each.
void paintNodeBar(QPainter& painter, const TreeContent& content, int node, const QRectF& bar, double opacity = 1);

} // namespace coppice
