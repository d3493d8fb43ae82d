#pragma once

#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree/tree_diagram.h"

#include <map>

namespace coppice {

/// One way to lay out a tree.
struct Arranger {
    TreeLayout layout;
    /// Writes the cards' texts and places them.
    Arrangement (*arrange)(const TreeContent&, std::vector<Card>, const TreeRoom&);
    /// The corners of the way from a parent's box to its child's.
    QPolygonF (*connector)(const QRectF& parent, const QRectF& child);
    /// How much wider the connector of all rows is than that of none.
    double widestConnector;
};

const Arranger& downArranger();
const Arranger& rightArranger();
const Arranger& listArranger();

/// More cards than this fit no page, so no time goes into wrapping them tightly.
constexpr std::size_t mostFittedCards = 400;

/// The measures of a card in the layout down, in pixels at 100%.
struct CardMeasures {
    double padding;
    double lineHeight;
    int headingPixels;
    int figurePixels;
    double figureHeight;
    double barHeight;
    /// Between cards, across and down.
    double gap;
    double rowGap;

    static constexpr double decisionHeight = 22;
    static const CardMeasures& of(bool isTight);

    /// Of the card's part from its predicted class down, which stands on its foot.
    double figuresHeight(const Card& card, const Style& style) const;
};

/// The same in the layouts with lines.
namespace chip {
constexpr double padding = 6;
constexpr double lineHeight = 14.5;
/// An SVG viewer's fallback font can be this much wider.
constexpr double slack = 1.095;
/// On both sides together. The slack makes up the rest of the right one.
constexpr double paddings = padding + 2;
constexpr double handle = 14;
} // namespace chip

/// A card's condition, which names fewer of its categories, and counts the rest, when it has less room.
class CardHeading {
public:
    static constexpr int mostCategories = 10;
    static constexpr double longestWord = 250;

    /// `ruler` and `content` must outlive it. A word that is wider than `widestWord` breaks at its joints.
    CardHeading(const TreeContent& content, int node, TextRuler& ruler, bool withMissing = true,
                double widestWord = longestWord);

    /// Naming no more than so many categories.
    const MeasuredText& text(int categories = mostCategories);
    /// With as many categories as fit on `mostLines`. It takes more lines only if one category does not fit.
    QStringList lines(double room, int mostLines);
    /// Without `withMissing`: the text leaves out an "or missing".
    bool omitsMissing() const;

private:
    const TreeContent* content_;
    TextRuler* ruler_;
    /// Nothing for the root.
    std::optional<Clause> clause_;
    bool withMissing_;
    double widestWord_;
    /// It names all its categories, whatever the room.
    bool isShortList_ = false;
    std::map<int, MeasuredText> texts_;
};

/// Positions in `cards`, depth first. Bands and steps keep their own order, with missing values last; of other
/// branches the higher rate comes first.
std::vector<int> readingOrder(const TreeContent& content, const std::vector<Card>& cards);
/// The greatest scale, up to `most`, at which `fits` holds. It must hold at every smaller scale too.
double greatestScale(double most, const std::function<bool(double)>& fits);
/// The width of the handle of a card with so many nodes folded away.
double foldedHandleWidth(int hidden);
/// The room that it keeps after it in a line, for that handle or the number of a later part.
inline double foldedRoom(int hidden) {
    return std::max(40.0, foldedHandleWidth(hidden) + 8);
}
double widestLine(TextRuler& ruler, const QStringList& lines);

} // namespace coppice
