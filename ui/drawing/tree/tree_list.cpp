#include "ui/drawing/tree/tree_arrangers.h"

#include <algorithm>

namespace coppice {
namespace {

/// One line per node, indented by its depth. A condition that is too long makes its own line higher.
class ListLayout {
public:
    ListLayout(const TreeContent& content, std::vector<Card> cards, const TreeRoom& room)
        : content_(content), room_(room), ruler_(content.ink().font(treeTextPixels), chip::slack),
          cards_(std::move(cards)) {
        std::vector<int> nodes;
        headings_.reserve(cards_.size());
        for (const Card& card : cards_) {
            headings_.emplace_back(content, card.node, ruler_);
            nodes.push_back(card.node);
        }
        table_ = LeafTable(content, nodes);
    }

    Arrangement arrange() {
        Arrangement placed;
        const bool fitted = !room_.size.isEmpty() && cards_.size() <= mostFittedCards;
        const double wished = wishedWidth(usualIndent);
        double width = wished + table_.usualWidth();
        if (fitted) {
            placed.scale =
                greatestScale(std::min(room_.mostScale(), 1.35), [this](double scale) { return fits(scale); });
            width = std::min(room_.size.width() / placed.scale, width + (room_.isView ? 260 : 620));
        }
        // The bar comes before the later names in a list of categories.
        table_.place(width, std::max(width - wished, std::min(table_.usualWidth(), width - unwrappedWidth())));
        indent_ = fitted ? indentWithin(table_.left()) : usualIndent;
        while (fitted && indent_ < widestIndent && table_.left() > wishedWidth(indent_ + 4))
            indent_ += 4;
        const double wrapped = writeHeadings(table_.left());
        double pitch = usualPitch;
        if (fitted) {
            const double even = (room_.size.height() / placed.scale - LeafTable::headingHeight - wrapped) / lineCount();
            pitch = room_.isView ? std::clamp(std::floor(even), usualPitch, 36.0) : std::min(32.0, even);
        }
        placed.order = readingOrder(content_, cards_);
        placed.size = {width, place(placed.order, pitch, width)};
        if (!fitted && !room_.size.isEmpty())
            placed.scale = room_.scaleToHold(placed.size);
        placed.cards = std::move(cards_);
        placed.table = std::move(table_);
        return placed;
    }

private:
    static constexpr double usualPitch = 24;
    static constexpr double leastPitch = 15.5;
    static constexpr double leastIndent = 13;
    static constexpr double usualIndent = 20;
    static constexpr double widestIndent = 36;
    static constexpr double widestHeading = 480;
    static constexpr int mostHeadingLines = 3;

    double lineCount() const { return static_cast<double>(cards_.size()); }
    int levelOf(const Card& card) const {
        return content_.tree().nodes[card.node].depth - content_.tree().nodes[cards_.front().node].depth;
    }
    /// All of a line's width before the table that is not text.
    double besideText(const Card& card, double indent) const {
        const bool hasHandle = room_.isView && !content_.tree().nodes[card.node].isLeaf();
        return levelOf(card) * indent + chip::paddings +
               (card.hidden > 0 ? foldedRoom(card.hidden)
                : hasHandle     ? chip::handle + 8
                                : 8);
    }

    double wishedWidth(double indent) {
        double width = 0;
        for (std::size_t index = 0; index < cards_.size(); ++index) {
            const double text = std::max(std::min(widestHeading, headings_[index].text().width()),
                                         headings_[index].text(1).narrowest(mostHeadingLines));
            width = std::max(width, besideText(cards_[index], indent) + text);
        }
        return width;
    }

    /// With every condition on one line, and a few categories named.
    double unwrappedWidth() {
        double width = 0;
        for (std::size_t index = 0; index < cards_.size(); ++index)
            width = std::max(width, besideText(cards_[index], usualIndent) +
                                        std::max(headings_[index].text(1).width(), headings_[index].text(2).width()));
        return width;
    }

    /// The indents give way before any condition is wrapped.
    double indentWithin(double right) {
        double indent = usualIndent;
        for (std::size_t index = 1; index < cards_.size(); ++index) {
            const double spare = right - besideText(cards_[index], 0) - headings_[index].text(1).width();
            indent = std::min(indent, spare / levelOf(cards_[index]));
        }
        return std::max(indent, leastIndent);
    }

    bool fits(double scale) {
        const double right = room_.size.width() / scale - table_.leastWidth();
        const double indent = indentWithin(right);
        // Text is enlarged only while the lines have air between them.
        const double pitch = scale > 1 ? 20 : leastPitch;
        double height = LeafTable::headingHeight + pitch * lineCount();
        for (std::size_t index = 0; index < cards_.size(); ++index) {
            const MeasuredText& text = headings_[index].text(scale > 1 ? 3 : 1);
            const double room = right - besideText(cards_[index], indent);
            const int lines = text.lineCount(room);
            if (text.widestWord() > room || lines > (scale > 1 ? 1 : mostHeadingLines))
                return false;
            height += chip::lineHeight * (lines - 1);
        }
        return room_.isView || height <= room_.size.height() / scale;
    }

    /// Returns the height that wrapping adds.
    double writeHeadings(double right) {
        double added = 0;
        for (std::size_t index = 0; index < cards_.size(); ++index) {
            Card& card = cards_[index];
            const double room = right - besideText(card, indent_);
            card.heading = headings_[index].lines(room, headings_[index].text(1).lineCount(room));
            added += chip::lineHeight * static_cast<double>(card.heading.size() - 1);
        }
        return added;
    }

    /// Returns the height of it all.
    double place(const std::vector<int>& order, double pitch, double width) {
        const double between = std::clamp(pitch - chip::lineHeight - 4, 1.0, pitch / 4);
        double top = LeafTable::headingHeight;
        for (const int index : order) {
            Card& card = cards_[index];
            const double height = pitch + chip::lineHeight * static_cast<double>(card.heading.size() - 1);
            const double left = levelOf(card) * indent_;
            card.line = QRectF(QPointF(left, top), QPointF(width, top + height));
            card.box = {left, top + between / 2, widestLine(ruler_, card.heading) + chip::paddings, height - between};
            const double handle = card.hidden > 0 ? foldedHandleWidth(card.hidden) : chip::handle;
            if (card.hidden > 0 || (room_.isView && !content_.tree().nodes[card.node].isLeaf()))
                card.handle = {card.box.right() + 3, card.box.center().y() - chip::handle / 2, handle, chip::handle};
            top += height;
        }
        return top;
    }

    const TreeContent& content_;
    const TreeRoom& room_;
    TextRuler ruler_;
    std::vector<Card> cards_;
    std::vector<CardHeading> headings_;
    LeafTable table_;
    double indent_ = usualIndent;
};

Arrangement arrangeList(const TreeContent& content, std::vector<Card> cards, const TreeRoom& room) {
    return ListLayout(content, std::move(cards), room).arrange();
}

QPolygonF listConnector(const QRectF& parent, const QRectF& child) {
    const double trunk = parent.left() + 0.42 * (child.left() - parent.left());
    return QPolygonF({{trunk, parent.bottom()}, {trunk, child.center().y()}, {child.left(), child.center().y()}});
}

} // namespace

const Arranger& listArranger() {
    static const Arranger arranger{TreeLayout::List, arrangeList, listConnector, 1.6};
    return arranger;
}

} // namespace coppice
