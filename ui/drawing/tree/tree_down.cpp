#include "ui/drawing/tree/tree_arrangers.h"

#include "ui/drawing/tree/tree_layout.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// For an SVG viewer's fallback font, in which bold text grows most. A card's padding takes the rest.
constexpr double plainSlack = 1.05;
constexpr double boldSlack = 1.12;

/// The width of text that the figures of every card need.
double figuresWidth(const TreeContent& content, const std::vector<Card>& cards) {
    TextRuler large(content.ink().font(card::figurePixels, QFont::Bold), boldSlack);
    TextRuler small(content.ink().font(treeTextPixels), plainSlack);
    const double holdoutWord = small.width(tr("holdout %1").arg(QString()));
    const int highest = std::max(cards.back().node, content.tree().nextNumber - 1);
    double width = small.width(content.sizeText(cards.front().node) + QStringLiteral("  #%1").arg(highest));
    for (const Card& card : cards) {
        const double held = content.hasHoldout() ? 4 + holdoutWord + small.width(content.holdoutText(card.node)) : 0;
        width = std::max(width, large.width(card.figure) + held);
    }
    return width;
}

/// Returns the width that the cards need.
double writeCardTexts(const TreeContent& content, std::vector<Card>& cards) {
    constexpr double narrowest = 140;
    constexpr double usuallyWidest = 196;
    constexpr double widest = 280;
    constexpr int comfortableLines = 3;
    TextRuler ruler(content.ink().font(card::headingPixels, QFont::Medium), plainSlack);
    std::vector<CardHeading> headings;
    headings.reserve(cards.size());
    double room = narrowest;
    for (Card& card : cards) {
        card.figure = content.figureText(card.node);
        // Long lists wrap in any case, so they don't widen every card.
        const MeasuredText& shortest = headings.emplace_back(content, card.node, ruler, false).text(1);
        room = std::max({room, std::min(shortest.width(), usuallyWidest), shortest.widestWord()});
    }
    room = std::ceil(std::max(room, std::min(figuresWidth(content, cards), widest)));
    for (std::size_t index = 0; index < cards.size(); ++index) {
        Card& card = cards[index];
        card.heading = headings[index].lines(room, comfortableLines);
        if (headings[index].omitsMissing())
            card.remarks << tr("or missing");
        if (const QString& name = content.tree().nodes[card.node].name; !name.isEmpty())
            card.remarks << ruler.wrap(u'“' + readableName(name) + u'”', room, comfortableLines);
        if (!content.amountName().isEmpty() && content.style().shows(LeafColumn::Amount))
            card.remarks << ruler.wrap(tr("%1: %2").arg(content.amountName(), content.amountText(card.node)), room, 2);
        if (content.style().shows(LeafColumn::Decision) &&
            (card.hidden > 0 || content.tree().nodes[card.node].isLeaf()))
            card.decision = content.decision(card.node);
    }
    return room + 2 * card::padding;
}

Arrangement arrangeDown(const TreeContent& content, std::vector<Card> cards, const TreeRoom& room) {
    constexpr double underLastRow = 14;
    const double width = writeCardTexts(content, cards);
    const std::vector<Node>& nodes = content.tree().nodes;
    const auto levelOf = [&](const Card& card) {
        return static_cast<std::size_t>(nodes[card.node].depth - nodes[cards.front().node].depth);
    };
    std::vector<double> heights;
    std::vector<int> parents;
    for (const Card& card : cards) {
        const auto lines = static_cast<double>(card.heading.size() + card.remarks.size() + content.hasManyClasses());
        heights.resize(std::max(heights.size(), levelOf(card) + 1));
        heights[levelOf(card)] =
            std::max(heights[levelOf(card)], card::padding + card::lineHeight * lines + card::figuresHeight +
                                                 (card.decision.isEmpty() ? 0 : card::decisionHeight));
        parents.push_back(card.parent);
    }
    const std::vector<double> positions = tidyPositions(parents);
    const double across = std::ranges::max(positions);
    const auto gaps = static_cast<double>(heights.size() - 1);
    const double stacked = std::accumulate(heights.begin(), heights.end(), underLastRow);

    const bool fillsPage = !room.isView && !room.size.isEmpty();
    double step = width + (fillsPage ? 12 : 16);
    double rowGap = fillsPage ? 28 : 46;
    Arrangement placed;
    if (!room.size.isEmpty())
        placed.scale = std::min({room.mostScale(), room.size.width() / (across * step + width),
                                 room.size.height() / (stacked + gaps * rowGap)});
    if (fillsPage && gaps > 0) {
        step = std::min(1.6 * width, (room.size.width() / placed.scale - width) / across);
        rowGap = std::min(72.0, (room.size.height() / placed.scale - stacked) / gaps);
    }
    std::vector<double> tops = {0};
    for (const double height : heights)
        tops.push_back(tops.back() + height + rowGap);
    for (std::size_t index = 0; index < cards.size(); ++index) {
        Card& card = cards[index];
        card.box = {std::floor(positions[index] * step), tops[levelOf(card)], width, heights[levelOf(card)]};
        const double handle = card.hidden > 0 ? foldedHandleWidth(card.hidden) : 16;
        if (!nodes[card.node].isLeaf())
            card.handle = {card.box.center().x() - handle / 2, card.box.bottom() - 3, handle, 16};
    }
    placed.size = {across * step + width, stacked + gaps * rowGap};
    placed.cards = std::move(cards);
    return placed;
}

QPolygonF downConnector(const QRectF& parent, const QRectF& child) {
    const double level = std::lerp(parent.bottom(), child.top(), 0.56);
    return QPolygonF({{parent.center().x(), parent.bottom()},
                      {parent.center().x(), level},
                      {child.center().x(), level},
                      {child.center().x(), child.top()}});
}

} // namespace

const Arranger& downArranger() {
    static const Arranger arranger{TreeLayout::Down, arrangeDown, downConnector, 9};
    return arranger;
}

} // namespace coppice
