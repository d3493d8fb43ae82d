#include "ui/drawing/tree/tree_arrangers.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

/// How far the cards give way to a narrow room. Each is used only if it allows larger text than those before it.
struct Density {
    /// 0 leaves each card as wide as it would like.
    int mostLines;
    int leastCategories;
    double gap;
    /// Larger text than this is not worth the wrapping.
    double mostScale;
};
constexpr std::array densities = {Density{0, 4, 26, HUGE_VAL}, Density{2, 4, 22, 1.15}, Density{3, 3, 18, 1.05},
                                  Density{4, 2, 14, 1.02}, Density{6, 1, 12, 1}};

/// One line per leaf. A card may be as high as the lines of its leaves, and wraps only as far as the longest way
/// through it demands.
class RightLayout {
public:
    RightLayout(const TreeContent& content, std::vector<Card> cards, const TreeRoom& room)
        : content_(content), room_(room), ruler_(content.ink().font(treeTextPixels), chip::slack),
          bold_(content.ink().font(treeTextPixels, QFont::DemiBold), 1.15), cards_(std::move(cards)),
          parts_(cards_.size()) {
        std::vector<int> ends;
        headings_.reserve(cards_.size());
        for (std::size_t index = 0; index < cards_.size(); ++index) {
            Card& card = cards_[index];
            headings_.emplace_back(content, card.node, ruler_);
            parts_[index].isEnd = card.hidden > 0 || content.tree().nodes[card.node].isLeaf();
            if (parts_[index].isEnd)
                ends.push_back(card.node);
            else if (content.hasManyClasses())
                card.figure = bold_.wrap(content.predictedName(card.node), 130, 1).value(0) + QStringLiteral(" · ") +
                              content.figureText(card.node);
            else
                card.figure = content.figureText(card.node);
            parts_[index].figureWidth = bold_.width(card.figure);
        }
        for (std::size_t index = cards_.size(); index-- > 0;) {
            parts_[index].lines += parts_[index].isEnd ? 1 : 0;
            if (index > 0)
                parts_[cards_[index].parent].lines += parts_[index].lines;
        }
        table_ = LeafTable(content, ends);
    }

    Arrangement arrange() {
        Arrangement placed;
        const bool fitted = !room_.size.isEmpty() && cards_.size() <= mostFittedCards;
        if (fitted)
            placed.scale = chooseDensity();
        else
            measure(usualPitch);
        const double wished = parts_.front().wishedWay + table_.usualWidth();
        double width = fitted ? room_.size.width() / placed.scale : wished;
        // Long leaders are hard to follow.
        width = std::min(width, wished + (room_.isView ? 260 : 620));
        const double halfBar = (table_.leastWidth() + table_.usualWidth()) / 2;
        table_.place(width,
                     std::max(width - parts_.front().wishedWay, std::min(halfBar, width - parts_.front().leastWay)));
        placed.order = readingOrder(content_, cards_);
        placeAcross(table_.left());
        placeDown(placed.order, width);
        placed.size = {width, LeafTable::headingHeight + pitch_ * parts_.front().lines};
        if (!fitted && !room_.size.isEmpty())
            placed.scale = room_.scaleToHold(placed.size);
        placed.cards = std::move(cards_);
        placed.table = std::move(table_);
        return placed;
    }

private:
    static constexpr double usualPitch = 30;
    static constexpr double leastPitch = 18;
    /// Above and below a card's text, and between cards, at the least.
    static constexpr double leastAir = leastPitch - chip::lineHeight;

    struct Part {
        bool isEnd = false;
        /// Of the table, for its branch.
        int lines = 0;
        double figureWidth = 0;
        int headingLines = 1;
        /// The width of its text: the least, and what it would like.
        double least = 0;
        double wished = 0;
        /// The same for the longest way from its left side to the table.
        double leastWay = 0;
        double wishedWay = 0;
    };

    double pitchAt(double scale) const {
        const double even = (room_.size.height() / scale - LeafTable::headingHeight) / parts_.front().lines;
        return room_.isView ? std::clamp(std::floor(even), 22.0, 72.0) : std::min(even, 64.0);
    }

    /// Returns the scale.
    double chooseDensity() {
        const auto fits = [&](double scale) {
            if (pitchAt(scale) < leastPitch)
                return false;
            measure(pitchAt(scale));
            return parts_.front().leastWay + table_.leastWidth() <= room_.size.width() / scale;
        };
        Density best = densities.front();
        double bestScale = 0;
        for (const Density& density : densities) {
            const double most = std::min(room_.mostScale(), density.mostScale);
            if (bestScale >= most)
                break;
            density_ = density;
            const double scale = greatestScale(most, fits);
            if (scale > 1.02 * bestScale || (scale >= room_.readableScale() && bestScale < room_.readableScale())) {
                best = density;
                bestScale = scale;
            }
        }
        density_ = best;
        measure(pitchAt(bestScale));
        return bestScale;
    }

    /// A view's handles sit between the cards.
    double gap() const { return std::max(density_.gap, room_.isView ? chip::handle + 4 : 0); }
    int linesThatFit(const Part& part) const {
        return static_cast<int>((pitch_ * part.lines - leastAir + 1e-6) / chip::lineHeight) - (part.isEnd ? 0 : 1);
    }

    void measureText(Part& part, CardHeading& heading) const {
        constexpr double widestEnd = 440;
        constexpr double widestOther = 250;
        constexpr double widestUnwrapped = 170;
        const double widest = part.isEnd ? widestEnd : widestOther;
        const int lines = part.headingLines = std::clamp(linesThatFit(part), 1, std::max(2, density_.mostLines));
        const MeasuredText& whole = heading.text();
        part.least = std::max({part.figureWidth, heading.text(1).narrowest(lines),
                               std::min(widest, heading.text(density_.leastCategories).narrowest(lines))});
        const double liked = part.isEnd || whole.width() <= widestUnwrapped ? whole.width() : whole.narrowest(lines);
        part.wished = std::max(part.least, std::min(widest, liked));
        if (density_.mostLines == 0)
            part.least = part.wished;
    }

    void measure(double pitch) {
        pitch_ = pitch;
        for (Part& part : parts_)
            part.leastWay = part.wishedWay = 0;
        for (std::size_t index = cards_.size(); index-- > 0;) {
            Part& part = parts_[index];
            measureText(part, headings_[index]);
            const double after = !part.isEnd ? gap() : cards_[index].hidden > 0 ? foldedRoom(cards_[index].hidden) : 8;
            part.leastWay += part.least + chip::paddings + after;
            part.wishedWay += part.wished + chip::paddings + after;
            if (index == 0)
                continue;
            Part& parent = parts_[cards_[index].parent];
            parent.leastWay = std::max(parent.leastWay, part.leastWay);
            parent.wishedWay = std::max(parent.wishedWay, part.wishedWay);
        }
    }

    /// Room that no card wants goes into the gaps.
    double widenedGap(double right) const {
        const std::vector<Node>& nodes = content_.tree().nodes;
        int levels = 1;
        for (const Card& card : cards_)
            levels = std::max(levels, nodes[card.node].depth - nodes[cards_.front().node].depth);
        return gap() + std::clamp((right - parts_.front().wishedWay) / levels, 0.0, 36.0);
    }

    void placeAcross(double right) {
        const double between = widenedGap(right);
        const double air = std::min(7.0, pitch_ - chip::lineHeight - 2);
        for (std::size_t index = 0; index < cards_.size(); ++index) {
            Card& card = cards_[index];
            const Part& part = parts_[index];
            const double left = index == 0 ? 0 : cards_[card.parent].box.right() + between;
            const double granted =
                part.wishedWay > part.leastWay ? (right - left - part.leastWay) / (part.wishedWay - part.leastWay) : 1;
            const double spare = std::max(0.0, right - left - part.leastWay);
            const double room =
                part.least + std::min(spare, (part.wished - part.least) * std::clamp(granted, 0.0, 1.0));
            card.heading = headings_[index].lines(room, part.headingLines);
            const QString& name = content_.tree().nodes[card.node].name;
            if (!part.isEnd && !name.isEmpty() && card.heading.size() < linesThatFit(part))
                card.remarks =
                    ruler_.wrap(u'“' + readableName(name) + u'”', room,
                                std::min<int>(2, linesThatFit(part) - static_cast<int>(card.heading.size())));
            const double width =
                std::max({widestLine(ruler_, card.heading), widestLine(ruler_, card.remarks), part.figureWidth});
            const double text = chip::lineHeight *
                                static_cast<double>(card.heading.size() + card.remarks.size() + (part.isEnd ? 0 : 1));
            card.box = {left, 0, width + chip::paddings,
                        std::min(text + (part.isEnd ? air : 7), pitch_ * part.lines - 2)};
        }
        between_ = between;
    }

    void placeDown(std::vector<int> order, double width) {
        std::ranges::reverse(order);
        // The middles of each card's first and last child.
        std::vector<std::pair<double, double>> children(cards_.size(), {HUGE_VAL, -HUGE_VAL});
        int line = parts_.front().lines;
        for (const int index : order) {
            Card& card = cards_[index];
            const Part& part = parts_[index];
            line -= part.isEnd ? 1 : 0;
            const double top = LeafTable::headingHeight + pitch_ * line;
            const double half = card.box.height() / 2 + 1;
            const double wanted = part.isEnd ? top + pitch_ / 2 : (children[index].first + children[index].second) / 2;
            const double middle = std::max(top + half, std::min(wanted, top + pitch_ * part.lines - half));
            card.box.moveTop(middle - card.box.height() / 2);
            if (part.isEnd)
                card.line = QRectF(QPointF(card.box.left(), top), QPointF(width, top + pitch_));
            if (card.hidden > 0)
                card.handle = {card.box.right() + 3, middle - 8, foldedHandleWidth(card.hidden), 16};
            else if (!part.isEnd)
                card.handle = {card.box.right() + (between_ - chip::handle) / 2, middle - chip::handle / 2,
                               chip::handle, chip::handle};
            if (card.parent >= 0)
                children[card.parent] = {std::min(children[card.parent].first, middle),
                                         std::max(children[card.parent].second, middle)};
        }
    }

    const TreeContent& content_;
    const TreeRoom& room_;
    TextRuler ruler_;
    TextRuler bold_;
    std::vector<Card> cards_;
    std::vector<Part> parts_;
    std::vector<CardHeading> headings_;
    LeafTable table_;
    Density density_ = densities.front();
    double pitch_ = usualPitch;
    double between_ = 0;
};

Arrangement arrangeRight(const TreeContent& content, std::vector<Card> cards, const TreeRoom& room) {
    return RightLayout(content, std::move(cards), room).arrange();
}

QPolygonF rightConnector(const QRectF& parent, const QRectF& child) {
    const double trunk = (parent.right() + child.left()) / 2;
    return QPolygonF({{parent.right(), parent.center().y()},
                      {trunk, parent.center().y()},
                      {trunk, child.center().y()},
                      {child.left(), child.center().y()}});
}

} // namespace

const Arranger& rightArranger() {
    static const Arranger arranger{TreeLayout::Right, arrangeRight, rightConnector, 4};
    return arranger;
}

} // namespace coppice
