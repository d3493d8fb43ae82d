#include "ui/tree/tree_keys.h"

#include <algorithm>

namespace coppice {
namespace {

/// The next card of the same level across the layout down, or the next line in the others.
int neighbourOf(const TreeDiagram& diagram, const Card& from, int step) {
    const std::vector<Card>& cards = diagram.cards();
    const std::vector<int>& order = diagram.order();
    const auto depthOf = [&](const Card& card) { return diagram.tree().nodes[card.node].depth; };
    const auto isPeer = [&](const Card& card) {
        return from.line.isEmpty() ? depthOf(card) == depthOf(from) : !card.line.isEmpty();
    };
    const std::ptrdiff_t own = &from - cards.data();
    const std::ptrdiff_t start = order.empty() ? own : std::ranges::find(order, own) - order.begin();
    for (std::ptrdiff_t place = start + step; place >= 0 && place < std::ssize(cards); place += step)
        if (const Card& card = cards[order.empty() ? place : order[place]]; isPeer(card))
            return card.node;
    return from.node;
}

int firstChildOf(const TreeDiagram& diagram, int node) {
    const std::vector<int> children = diagram.tree().children(node);
    if (children.empty() || !diagram.hasLines())
        return children.empty() ? node : children.front();
    return std::ranges::max(children, {}, [&](int child) { return diagram.content().rate(child); });
}

} // namespace

int nodeAfterKey(const TreeDiagram& diagram, int node, Qt::Key key) {
    const bool sideways = diagram.hasLines();
    if (key == (sideways ? Qt::Key_Left : Qt::Key_Up))
        return std::max(0, diagram.tree().nodes[node].parent);
    if (key == (sideways ? Qt::Key_Right : Qt::Key_Down))
        return firstChildOf(diagram, node);
    return neighbourOf(diagram, diagram.cardFor(node), key == Qt::Key_Up || key == Qt::Key_Left ? -1 : 1);
}

} // namespace coppice
