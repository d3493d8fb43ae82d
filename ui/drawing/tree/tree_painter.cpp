#include "ui/drawing/tree/tree_painter.h"

#include "ui/drawing/shapes.h"
#include "ui/drawing/tree/tree_arrangers.h"
#include "ui/drawing/tree/tree_table_painter.h"

#include <QPainterPath>

namespace coppice {
namespace {

constexpr double zoomForText = 0.42;
constexpr double zoomForRates = 0.2;

class TreePainter {
public:
    TreePainter(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible,
                const TreeMarks& marks)
        : painter_(painter), diagram_(diagram), content_(diagram.content()), tree_(diagram.tree()), theme_(theme),
          visible_(visible.adjusted(-64, -64, 64, 64)), marks_(marks) {}

    void paint() {
        const bool sketch = marks_.zoom < zoomForRates;
        painter_.setRenderHint(QPainter::Antialiasing, !sketch);
        for (const Card& card : std::span(diagram_.cards()).subspan(1))
            sketch ? sketchConnector(card) : strokeConnector(card, theme_.connector, 0);
        painter_.setRenderHint(QPainter::Antialiasing);
        paintSelectedPath();
        painter_.setRenderHint(QPainter::Antialiasing, !sketch);
        for (const Card& card : diagram_.cards())
            if (card.box.intersects(visible_))
                sketch ? sketchCard(card) : paintCard(card);
    }

private:
    /// Cut to what is visible; empty if it is out of sight.
    QPolygonF cornersOf(const Card& card) const {
        if (!card.box.united(diagram_.cards()[card.parent].box).intersects(visible_))
            return {};
        QPolygonF corners = diagram_.connectorOf(card);
        for (QPointF& corner : corners)
            corner = {std::clamp(corner.x(), visible_.left(), visible_.right()),
                      std::clamp(corner.y(), visible_.top(), visible_.bottom())};
        return corners;
    }

    void strokeConnector(const Card& card, const QColor& colour, double leastWidth) {
        const QPolygonF corners = cornersOf(card);
        if (corners.isEmpty())
            return;
        const auto whole = ShapeScope::connector(painter_, diagram_.cards()[card.parent].node, card.node, corners);
        QPainterPath path(corners.front());
        for (qsizetype index = 1; index + 1 < corners.size(); ++index) {
            QLineF back(corners[index], corners[index - 1]);
            QLineF ahead(corners[index], corners[index + 1]);
            const double turn = std::min({diagram_.hasLines() ? 5.0 : 9.0, back.length() / 2, ahead.length() / 2});
            back.setLength(turn);
            ahead.setLength(turn);
            path.lineTo(back.p2());
            path.quadTo(corners[index], ahead.p2());
        }
        path.lineTo(corners.back());
        painter_.strokePath(
            path, QPen(colour, std::max(leastWidth, diagram_.connectorWidth(card)), Qt::SolidLine, Qt::FlatCap));
    }

    void sketchConnector(const Card& card) {
        const double pixel = 1 / marks_.zoom;
        const QPolygonF corners = cornersOf(card);
        for (qsizetype index = 1; index < corners.size(); ++index) {
            const QRectF span = QRectF(corners[index - 1], corners[index]).normalized();
            if (span.width() + span.height() >= 2 * pixel)
                painter_.fillRect(QRectF(span.topLeft(), span.size().expandedTo({pixel, pixel})), theme_.connector);
        }
    }

    void paintSelectedPath() {
        if (marks_.selected < 0)
            return;
        for (const Card* card = &diagram_.cardFor(marks_.selected); card->parent >= 0;
             card = &diagram_.cards()[card->parent])
            strokeConnector(*card, theme_.accent, 2 / marks_.zoom);
    }

    void sketchCard(const Card& card) {
        const QRectF box(card.box.topLeft(), card.box.size().expandedTo(QSizeF(1.5, 1.5) / marks_.zoom));
        const bool lit = glowOf(tree_, card, marks_) != Glow::None;
        painter_.fillRect(box, card.node == marks_.selected ? theme_.accent
                               : lit                        ? theme_.marker
                                                            : mixed(card.fill, Qt::black, 0.1));
    }

    void paintCard(const Card& card) {
        const auto whole = ShapeScope::card(painter_, card.node, card.box);
        const bool small = diagram_.hasLines();
        const double radius = small ? 4 : 7;
        const double emphasis = std::max(1.0, 0.7 / marks_.zoom);
        paintGlow(painter_, card.box, radius, (small ? 2.5 : 5) * emphasis, glowOf(tree_, card, marks_), theme_);
        if (card.node == marks_.selected) { // a ring of the ground parts the outline from a card of like colour
            const double gap = (small ? 2 : 3) * emphasis;
            painter_.setPen(QPen(theme_.accent, (small ? 2 : 2.5) * emphasis));
            painter_.setBrush(Qt::NoBrush);
            painter_.drawRoundedRect(card.box.adjusted(-gap, -gap, gap, gap), radius + gap, radius + gap);
        }
        painter_.setPen(QPen(mixed(card.fill, ink_.text, small ? 0.1 : 0.18), small ? 0.8 : 1));
        painter_.setBrush(card.fill);
        painter_.drawRoundedRect(card.box, radius, radius);
        if (marks_.zoom >= zoomForText)
            small ? paintChipTexts(card) : paintCardTexts(card);
        else if (!small)
            drawLabel(painter_, card.box, card.figure, card.figure.size() > 6 ? figureFont_ : distantFont_, ink_.text,
                      Qt::AlignHCenter);
        if (!small && diagram_.warnsOf(card))
            paintWarningSign(painter_, card.box.topRight() + QPointF(-9, 1), theme_);
        if (tree_.nodes[card.node].edited)
            paintEditSign(painter_, card.box.topLeft() + QPointF(1, 1), theme_, small ? 5.5 : 7);
        if (marks_.handles && !card.handle.isEmpty() && (card.hidden > 0 || marks_.zoom >= zoomForText))
            paintHandle(card);
        else if (card.hidden > 0)
            paintFoldNote(card);
    }

    /// Moves `line` down past them.
    void paintLines(QRectF& line, const QStringList& texts, const QFont& font, const QColor& colour) {
        for (const QString& text : texts) {
            drawLabel(painter_, line, text, font, colour);
            line.translate(0, line.height());
        }
    }

    void paintChipTexts(const Card& card) {
        const qsizetype count = card.heading.size() + card.remarks.size() + (card.figure.isEmpty() ? 0 : 1);
        QRectF line(card.box.left() + chip::padding,
                    card.box.center().y() - chip::lineHeight * static_cast<double>(count) / 2,
                    card.box.width() - chip::padding, chip::lineHeight);
        paintLines(line, card.heading, plainFont_, ink_.text);
        paintLines(line, card.remarks, plainFont_, softInk_);
        if (!card.figure.isEmpty())
            drawLabel(painter_, line, card.figure, boldFont_, ink_.text);
    }

    void paintCardTexts(const Card& card) {
        QRectF line(card.box.left() + measures_.padding, card.box.top() + 0.8 * measures_.padding,
                    card.box.width() - 2 * measures_.padding, measures_.lineHeight);
        paintLines(line, card.heading, headingFont_, ink_.text);
        paintLines(line, card.remarks, plainFont_, softInk_);
        content_.tags().paint(painter_, line.translated(0, 3), card.decision, ink_);
        line.moveTop(card.box.bottom() - measures_.figuresHeight(card, ink_.style) - 0.2 * measures_.padding);
        if (content_.hasManyClasses())
            paintPrediction(line, card);
        if (!card.figure.isEmpty()) {
            paintFigure(QRectF(line.topLeft(), QSizeF(line.width(), measures_.figureHeight)), card);
            line.translate(0, measures_.figureHeight);
        }
        if (ink_.style.shows(LeafColumn::Bar)) {
            paintCardBar(card.node, QRectF(line.left(), line.top() + 1, line.width(), measures_.barHeight / 2));
            line.translate(0, measures_.barHeight);
        }
        paintLines(line, card.details, plainFont_, softInk_);
        if (!content_.hasManyClasses())
            paintPrediction(line, card);
    }

    /// Moves `line` down past it, if the card has one.
    void paintPrediction(QRectF& line, const Card& card) {
        if (card.prediction.isEmpty())
            return;
        const double swatch = content_.hasManyClasses() ? 14 : 0;
        if (swatch > 0)
            paintClassPatch(painter_, QRectF(line.left(), line.center().y() - 4.5, 9, 9),
                            content_.classPatch(tree_.majority(card.node)));
        drawLabel(painter_, line.adjusted(swatch, 0, 0, 0), card.prediction, boldFont_, ink_.text);
        line.translate(0, line.height());
    }

    /// With the node's number, where there is room for it.
    void paintFigure(const QRectF& box, const Card& card) {
        const double used = drawLabel(painter_, box, card.figure, figureFont_, ink_.text);
        const QString number = QStringLiteral("#%1").arg(tree_.number(card.node));
        if (used + QFontMetricsF(plainFont_).horizontalAdvance(number) + 3 <= box.width())
            drawLabel(painter_, box, number, plainFont_, faintInk_, Qt::AlignRight);
    }

    void paintCardBar(int node, const QRectF& bar) {
        fillRounded(painter_, bar, 2, withAlpha(Qt::white, 0.85));
        paintNodeBar(painter_, content_, node, bar);
        if (!content_.hasManyClasses())
            painter_.fillRect(QRectF(bar.left() + bar.width() * content_.alongBar(content_.rate(0)) - 0.6,
                                     bar.top() - 2.5, 1.2, bar.height() + 5),
                              ink_.text);
    }

    void paintHandle(const Card& card) {
        painter_.setPen(QPen(theme_.connector, 1));
        painter_.setBrush(theme_.background);
        painter_.drawRoundedRect(card.handle, card.handle.height() / 2, card.handle.height() / 2);
        drawLabel(painter_, card.handle, card.hidden > 0 ? '+' + countText(card.hidden) : QStringLiteral("−"),
                  handleFont_, card.hidden > 0 ? theme_.accent : theme_.muted, Qt::AlignHCenter);
    }

    void paintFoldNote(const Card& card) {
        const auto part = marks_.continuedIn.find(card.node);
        const QString note =
            part == marks_.continuedIn.end() ? '+' + countText(card.hidden) : QStringLiteral("→ %1").arg(part->second);
        if (diagram_.hasLines())
            drawLabel(
                painter_,
                QRectF(card.handle.topLeft() + QPointF(2, 0), QSizeF(foldedRoom(card.hidden), card.handle.height())),
                note, boldFont_, theme_.muted);
        else
            drawLabel(painter_, QRectF(card.box.left(), card.box.bottom() + 2, card.box.width(), 12), note, boldFont_,
                      theme_.muted, Qt::AlignHCenter);
    }

    QPainter& painter_;
    const TreeDiagram& diagram_;
    const TreeContent& content_;
    const Tree& tree_;
    const Theme& theme_;
    const Theme& ink_ = content_.ink();
    /// Greys are darker fills than colours are.
    QColor softInk_ = ink_.style.isGrey() ? ink_.text : QColor(0x414d5b);
    QColor faintInk_ = ink_.style.isGrey() ? ink_.text : QColor(0x566270);
    QRectF visible_;
    const TreeMarks& marks_;
    const CardMeasures& measures_ = CardMeasures::of(diagram_.isTight());
    QFont headingFont_ = ink_.font(measures_.headingPixels, QFont::Medium);
    QFont figureFont_ = ink_.font(measures_.figurePixels, QFont::Bold);
    QFont distantFont_ = ink_.font(40, QFont::DemiBold);
    QFont plainFont_ = ink_.font(treeTextPixels);
    QFont boldFont_ = ink_.font(treeTextPixels, QFont::DemiBold);
    QFont handleFont_ = ink_.font(10);
};

} // namespace

void paintTree(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible,
               const TreeMarks& marks) {
    const bool hasTable = diagram.hasLines() && marks.zoom >= zoomForRates;
    const auto cells = hasTable ? ShapeScope::table(painter) : ShapeScope();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (hasTable)
        paintTableLines(painter, diagram, theme, visible, marks, marks.zoom >= zoomForText);
    TreePainter(painter, diagram, theme, visible, marks).paint();
    if (hasTable && marks.zoom >= zoomForText)
        paintTableHeadings(painter, diagram, theme, visible.top());
    painter.restore();
}

} // namespace coppice
