#include "ui/drawing/tree/tree_arrangers.h"

#include "core/tree/chaid/test_text.h"
#include "ui/drawing/tree/tree_layout.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace coppice {
namespace {

/// For an SVG viewer's fallback font, in which bold text grows most. A card's padding takes the rest.
constexpr double plainSlack = 1.05;
constexpr double boldSlack = 1.12;

QString sizeLine(const TreeContent& content, int node) {
    return content.rowsText(node) + QStringLiteral(" · ") + content.shareText(node);
}

/// Each on a line of its own, but for the rows and their share if `joinsSize`.
QStringList detailsOf(const TreeContent& content, int node, TextRuler& ruler, double room, bool joinsSize) {
    constexpr int mostClasses = 8;
    const Style& style = content.style();
    QStringList lines;
    if (style.shows(LeafColumn::Size))
        lines << content.rowsText(node);
    if (style.shows(LeafColumn::Share))
        lines << (content.isWeighted() ? content.shareText(node) : tr("%1 of all").arg(content.shareText(node)));
    if (lines.size() == 2 && joinsSize)
        lines = {sizeLine(content, node)};
    const int classes = style.shows(LeafColumn::Classes) ? content.tree().classCount : 0;
    for (int label = 0; label < classes; ++label)
        if (classes <= mostClasses || content.tree().countsOf(node)[label] > 0)
            lines << ruler.wrap(tr("%1: %2").arg(content.className(label), content.classText(node, label)), room, 2);
    if (style.shows(LeafColumn::Impurity))
        lines << tr("%1 %2").arg(content.impurityName(), content.impurityText(node));
    if (content.hasHoldout() && style.shows(LeafColumn::HoldoutRate))
        lines << tr("holdout %1").arg(content.holdoutText(node));
    if (!content.amountName().isEmpty() && style.shows(LeafColumn::Amount))
        lines << ruler.wrap(tr("%1: %2").arg(content.amountName(), content.amountText(node)), room, 3);
    if (const auto& test = content.tree().nodes[node].split.test; test && style.shows(LeafColumn::Test))
        lines << ruler.wrap(statisticText(*test).replace(" = ", u"\u00a0=\u00a0"_qs), room, 2) << adjustedPText(*test);
    return lines;
}

/// Wraps the texts at about `wished`, and returns the width that the cards need.
double writeCardTexts(const TreeContent& content, std::vector<Card>& cards, const CardMeasures& measures,
                      double wished) {
    constexpr double narrowest = 120;
    constexpr int comfortableLines = 3;
    const Style& style = content.style();
    TextRuler ruler(content.ink().font(measures.headingPixels, QFont::Medium), plainSlack);
    TextRuler large(content.ink().font(measures.figurePixels, QFont::Bold), boldSlack);
    TextRuler small(content.ink().font(treeTextPixels), plainSlack);
    std::vector<CardHeading> headings;
    headings.reserve(cards.size());
    double room = std::min(narrowest, wished);
    for (Card& card : cards) {
        card.figure = style.shows(LeafColumn::Rate) ? content.figureText(card.node) : QString();
        // Long lists wrap in any case, so they don't widen every card.
        const MeasuredText& shortest = headings.emplace_back(content, card.node, ruler, false, wished).text(1);
        room = std::max({room, std::min(shortest.width(), wished), shortest.widestWord(), large.width(card.figure),
                         std::min(wished, small.width(sizeLine(content, card.node)))});
    }
    const bool joinsSize =
        std::ranges::all_of(cards, [&](const Card& card) { return small.width(sizeLine(content, card.node)) <= room; });
    for (Card& card : cards) {
        card.details = detailsOf(content, card.node, small, room, joinsSize);
        room = std::max(room, widestLine(small, card.details));
    }
    room = std::ceil(room);
    for (std::size_t index = 0; index < cards.size(); ++index) {
        Card& card = cards[index];
        const Node& node = content.tree().nodes[card.node];
        const bool isEnd = card.hidden > 0 || node.isLeaf();
        card.heading = headings[index].lines(room, comfortableLines);
        if (headings[index].omitsMissing())
            card.remarks << tr("or missing");
        if (!node.name.isEmpty() && style.shows(LeafColumn::Name))
            card.remarks << ruler.wrap(u'“' + readableName(node.name) + u'”', room, comfortableLines);
        if (style.shows(LeafColumn::Decision) && isEnd)
            card.decision = content.decision(card.node);
        // With many classes the figure is that class's share, so every card names it.
        if (content.hasManyClasses() && (style.shows(LeafColumn::Prediction) || !card.figure.isEmpty()))
            card.prediction = content.predictedName(card.node);
        // Beside a decision, the commonest class would only seem to contradict it.
        else if (style.shows(LeafColumn::Prediction) && !content.isRegression() && isEnd && card.decision.isEmpty())
            card.prediction = tr("predicts %1").arg(content.predictedName(card.node));
    }
    return room + 2 * measures.padding;
}

Arrangement arrangeCards(const TreeContent& content, std::vector<Card> cards, const TreeRoom& room, bool isTight,
                         double wished) {
    constexpr double underLastRow = 14;
    const CardMeasures& measures = CardMeasures::of(isTight);
    const double width = writeCardTexts(content, cards, measures, wished);
    const std::vector<Node>& nodes = content.tree().nodes;
    const auto levelOf = [&](const Card& card) {
        return static_cast<std::size_t>(nodes[card.node].depth - nodes[cards.front().node].depth);
    };
    // Beside a leaf that names its class, a card keeps a blank line, so that their figures stand level.
    std::set<std::size_t> namingLevels;
    for (const Card& card : cards)
        if (!card.prediction.isEmpty())
            namingLevels.insert(levelOf(card));
    for (Card& card : cards)
        if (card.prediction.isEmpty() && namingLevels.contains(levelOf(card)))
            card.details << QString();
    std::vector<double> heights;
    std::vector<int> parents;
    for (const Card& card : cards) {
        const auto lines = static_cast<double>(card.heading.size() + card.remarks.size());
        heights.resize(std::max(heights.size(), levelOf(card) + 1));
        heights[levelOf(card)] =
            std::max(heights[levelOf(card)], measures.padding + measures.lineHeight * lines +
                                                 measures.figuresHeight(card, content.style()) +
                                                 (card.decision.isEmpty() ? 0 : CardMeasures::decisionHeight));
        parents.push_back(card.parent);
    }
    const std::vector<double> positions = tidyPositions(parents);
    const double across = std::ranges::max(positions);
    const auto gaps = static_cast<double>(heights.size() - 1);
    const double stacked = std::accumulate(heights.begin(), heights.end(), underLastRow);

    const bool fills = !room.size.isEmpty() && (isTight || !room.isView);
    double step = width + (fills ? std::min(12.0, measures.gap) : measures.gap);
    double rowGap = fills ? std::min(28.0, measures.rowGap) : measures.rowGap;
    Arrangement placed;
    placed.isTight = isTight;
    if (!room.size.isEmpty())
        placed.scale = std::min({room.mostScale(), room.size.width() / (across * step + width),
                                 room.size.height() / (stacked + gaps * rowGap)});
    if (fills && gaps > 0) {
        step = std::min((room.isView ? 1.15 : 1.6) * width, (room.size.width() / placed.scale - width) / across);
        rowGap = std::min(room.isView ? 46.0 : 72.0, (room.size.height() / placed.scale - stacked) / gaps);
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

/// Cards give up their air, and then their width, only as far as that makes the text larger.
Arrangement arrangeDown(const TreeContent& content, std::vector<Card> cards, const TreeRoom& room) {
    constexpr double usualText = 196;
    if (room.size.isEmpty() || cards.size() > mostFittedCards)
        return arrangeCards(content, std::move(cards), room, false, usualText);
    Arrangement best = arrangeCards(content, cards, room, false, usualText);
    for (const double wished : {usualText, 150.0, 120.0, 100.0, 80.0}) {
        if (best.scale >= 1)
            break;
        if (Arrangement tight = arrangeCards(content, cards, room, true, wished); tight.scale > 1.04 * best.scale)
            best = std::move(tight);
    }
    return best;
}

QPolygonF downConnector(const QRectF& parent, const QRectF& child) {
    const double level = std::lerp(parent.bottom(), child.top(), 0.56);
    return QPolygonF({{parent.center().x(), parent.bottom()},
                      {parent.center().x(), level},
                      {child.center().x(), level},
                      {child.center().x(), child.top()}});
}

} // namespace

const CardMeasures& CardMeasures::of(bool isTight) {
    static const CardMeasures roomy{.padding = 10,
                                    .lineHeight = 16,
                                    .headingPixels = 13,
                                    .figurePixels = 20,
                                    .figureHeight = 26,
                                    .barHeight = 12,
                                    .gap = 16,
                                    .rowGap = 46};
    static const CardMeasures tight{.padding = 6,
                                    .lineHeight = 14.5,
                                    .headingPixels = treeTextPixels,
                                    .figurePixels = 16,
                                    .figureHeight = 19,
                                    .barHeight = 9,
                                    .gap = 5,
                                    .rowGap = 22};
    return isTight ? tight : roomy;
}

double CardMeasures::figuresHeight(const Card& card, const Style& style) const {
    return lineHeight * static_cast<double>(card.details.size() + (card.prediction.isEmpty() ? 0 : 1)) +
           (card.figure.isEmpty() ? 0 : figureHeight) + (style.shows(LeafColumn::Bar) ? barHeight : 0) + padding / 2;
}

const Arranger& downArranger() {
    static const Arranger arranger{TreeLayout::Down, arrangeDown, downConnector, 9};
    return arranger;
}

} // namespace coppice
