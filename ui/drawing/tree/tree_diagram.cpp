#include "ui/drawing/tree/tree_diagram.h"

#include "ui/drawing/tree/tree_arrangers.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

/// In the order in which Auto tries them.
const std::array<const Arranger*, 3>& arrangers() {
    static const std::array all = {&downArranger(), &rightArranger(), &listArranger()};
    return all;
}

const Arranger& arrangerOf(TreeLayout layout) {
    for (const Arranger* arranger : arrangers())
        if (arranger->layout == layout)
            return *arranger;
    throw std::logic_error("a layout has no arranger");
}

std::vector<Card> shownCards(const TreeContent& content, int top, const std::function<bool(int)>& isOpen) {
    const std::vector<Node>& nodes = content.tree().nodes;
    std::vector<Card> cards;
    std::vector<int> cardAtDepth;
    for (int id = top; id < nodes[top].end;) {
        cardAtDepth.resize(nodes[id].depth - nodes[top].depth);
        Card card;
        card.node = id;
        card.parent = cardAtDepth.empty() ? -1 : cardAtDepth.back();
        card.fill = content.fill(id);
        card.hidden = isOpen(id) ? 0 : nodes[id].end - id - 1;
        cardAtDepth.push_back(static_cast<int>(cards.size()));
        id += 1 + card.hidden;
        cards.push_back(std::move(card));
    }
    return cards;
}

} // namespace

TreeDiagram::TreeDiagram(TreeContentPtr content, int top, const std::function<bool(int)>& isOpen, TreeLayout layout,
                         const TreeRoom& room)
    : content_(std::move(content)), layout_(layout) {
    std::vector<Card> cards = shownCards(*content_, top, isOpen);
    if (layout != TreeLayout::Auto || cards.size() > mostFittedCards) {
        layout_ = layout == TreeLayout::Auto ? TreeLayout::List : layout;
        placed_ = arrangerOf(layout_).arrange(*content_, std::move(cards), room);
        return;
    }
    // Of layouts that are about as hard to read, the earlier is the better picture.
    constexpr double worthwhile = 1.04;
    // A small tree is expected top-down, as in a textbook, even in somewhat smaller text. A large one is not.
    constexpr std::size_t textbookCards = 17;
    const double textbookScale = cards.size() > textbookCards ? 1 : room.isView ? 0.72 : 1;
    for (const Arranger* arranger : arrangers()) {
        if (arranger->layout == TreeLayout::Right && tree().isChaid() && content_->style().shows(LeafColumn::Test))
            continue; // it has no room for the tests
        Arrangement attempt = arranger->arrange(*content_, cards, room);
        const bool readable =
            attempt.scale >= (arranger->layout == TreeLayout::Down ? textbookScale : room.readableScale());
        if (layout_ == TreeLayout::Auto || readable || attempt.scale > worthwhile * placed_.scale) {
            layout_ = arranger->layout;
            placed_ = std::move(attempt);
        }
        if (readable)
            return;
    }
}

const Card& TreeDiagram::cardFor(int node) const {
    const auto after = std::ranges::upper_bound(cards(), node, {}, &Card::node);
    return after == cards().begin() ? cards().front() : *std::prev(after);
}

const Card* TreeDiagram::cardOf(int node) const {
    const Card& card = cardFor(node);
    return card.node == node ? &card : nullptr;
}

const Card* TreeDiagram::cardAt(QPointF point) const {
    const auto found = std::ranges::find_if(cards(), [&](const Card& card) {
        return card.box.contains(point) || card.handle.contains(point) || card.line.contains(point);
    });
    return found == cards().end() ? nullptr : &*found;
}

QPolygonF TreeDiagram::connectorOf(const Card& card) const {
    return arrangerOf(layout_).connector(cards()[card.parent].box, card.box);
}

double TreeDiagram::connectorWidth(const Card& card) const {
    return 1.2 + (isTight() ? 0.6 : 1) * arrangerOf(layout_).widestConnector * content_->share(card.node);
}

bool TreeDiagram::warnsOf(const Card& card) const {
    return content_->isUnstable(card.node) && content_->style().shows(LeafColumn::HoldoutRate);
}

int depthWithin(const Tree& tree, int top, int mostCards) {
    std::vector<int> atDepth;
    for (int id = top; id < tree.nodes[top].end; ++id) {
        const std::size_t depth = tree.nodes[id].depth - tree.nodes[top].depth;
        atDepth.resize(std::max(atDepth.size(), depth + 1));
        ++atDepth[depth];
    }
    int depth = 0;
    for (int cards = 1; depth + 1 < std::ssize(atDepth) && (cards += atDepth[depth + 1]) <= mostCards;)
        ++depth;
    return std::max(1, depth);
}

} // namespace coppice
