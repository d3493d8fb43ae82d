#pragma once

#include "ui/drawing/tree/tree_content.h"
#include "ui/drawing/tree/tree_table.h"

#include <QPolygonF>
#include <QRectF>

namespace coppice {

/// The size of a tree's smallest text, in pixels at 100%.
constexpr int treeTextPixels = 12;

struct Card {
    int node = 0;
    /// A position in TreeDiagram::cards(); -1 for the top card.
    int parent = -1;
    /// Nodes below it that are not shown.
    int hidden = 0;
    QRectF box;
    /// What opens and closes a split node, and counts what is folded away. Empty for a leaf.
    QRectF handle;
    /// From the card to the far side of the table; empty if it has no line there.
    QRectF line;
    QStringList heading;
    /// Fainter lines under the heading, such as the node's name.
    QStringList remarks;
    /// In the layout down: the tag under those lines, the class that is predicted, and the small lines at the foot.
    QString decision;
    QString prediction;
    QStringList details;
    /// A card without a line in the table ends with this.
    QString figure;
    QColor fill;
};

/// The place that a diagram is laid out for.
struct TreeRoom {
    /// Empty for as much as it likes.
    QSizeF size = {};
    /// A view scrolls through lines, and so does not shrink them to its height. A page is filled.
    bool isView = false;

    /// The scale from which text is taken as easy to read: 9 points on a page.
    double readableScale() const { return isView ? 0.8 : 1; }
    /// For lines that could not be fitted to the room.
    double scaleToHold(QSizeF lines) const {
        return std::min({1.0, size.width() / lines.width(), isView ? 1 : size.height() / lines.height()});
    }
    double mostScale() const { return isView || size.isEmpty() ? 1 : 1.5; }
};

/// What a layout is given, and what it fills in.
struct Arrangement {
    /// In the order of their nodes.
    std::vector<Card> cards;
    /// Positions in `cards`, from top to bottom: see readingOrder(). Empty in the layout down.
    std::vector<int> order;
    LeafTable table;
    QSizeF size;
    /// At which it fits its room.
    double scale = 1;
    /// In the layout down, the cards give up their air to fit.
    bool isTight = false;
};

/// The shown part of a tree, as cards with their places and texts.
class TreeDiagram {
public:
    /// Shows the branch under `top`, and the children of each node for which `isOpen` holds.
    TreeDiagram(TreeContentPtr content, int top, const std::function<bool(int)>& isOpen, TreeLayout layout,
                const TreeRoom& room = {});

    const TreeContent& content() const { return *content_; }
    const Tree& tree() const { return content_->tree(); }
    /// Never Auto.
    TreeLayout layout() const { return layout_; }
    /// Its cards lead to the lines of a table.
    bool hasLines() const { return layout_ != TreeLayout::Down; }
    const std::vector<Card>& cards() const { return placed_.cards; }
    const std::vector<int>& order() const { return placed_.order; }
    const LeafTable& table() const { return placed_.table; }
    QSizeF size() const { return placed_.size; }
    double scale() const { return placed_.scale; }
    bool isTight() const { return placed_.isTight; }

    /// The node's card, or null if it is not shown.
    const Card* cardOf(int node) const;
    /// The node's card, or that of its nearest shown ancestor.
    const Card& cardFor(int node) const;
    /// The card whose box, handle or line holds the point; or null.
    const Card* cardAt(QPointF point) const;
    /// None of its children is shown.
    bool isEnd(const Card& card) const { return card.hidden > 0 || tree().nodes[card.node].isLeaf(); }
    /// The corners of the way from a card's parent to it.
    QPolygonF connectorOf(const Card& card) const;
    double connectorWidth(const Card& card) const;
    /// It is unstable, and the holdout's figure is shown.
    bool warnsOf(const Card& card) const;

private:
    TreeContentPtr content_;
    TreeLayout layout_;
    Arrangement placed_;
};

/// The greatest depth below `top` down to which the branch has at most `mostCards` nodes; at least 1.
int depthWithin(const Tree& tree, int top, int mostCards);

} // namespace coppice
