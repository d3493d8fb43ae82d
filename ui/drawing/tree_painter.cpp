#include "ui/drawing/tree_painter.h"

#include "core/analysis/narrative.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree_legend.h"

#include <QPainterPath>

namespace coppice {
namespace {

constexpr double cardRadius = 7;
constexpr double zoomForText = 0.42;
constexpr double zoomForRates = 0.2;

class TreePainter {
public:
    TreePainter(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible,
                const TreeMarks& marks)
        : painter_(painter), diagram_(diagram), tree_(diagram.tree()), theme_(theme),
          visible_(visible.adjusted(-16, -16, 16, 16)), marks_(marks) {}

    void paint() {
        const bool sketch = marks_.zoom < zoomForRates;
        painter_.setRenderHint(QPainter::Antialiasing, !sketch);
        sketch ? sketchConnectors() : paintConnectors();
        painter_.setRenderHint(QPainter::Antialiasing);
        paintSelectedPath();
        painter_.setRenderHint(QPainter::Antialiasing, !sketch);
        for (const Card& card : diagram_.cards())
            if (card.box.intersects(visible_))
                sketch ? sketchCard(card) : paintCard(card);
    }

private:
    bool isLit(const Card& card) const {
        if (marks_.lit.empty())
            return false;
        const auto first = marks_.lit.begin() + card.node;
        return std::find(first, first + card.hidden + 1, true) != first + card.hidden + 1;
    }

    /// From under the parent to the top of the card, cut to the visible width; empty if it is out of sight.
    QPolygonF elbowOf(const Card& card) const {
        const QRectF& parent = diagram_.cards()[card.parent].box;
        const auto inSight = [&](double x) { return std::clamp(x, visible_.left(), visible_.right()); };
        const QPointF from(inSight(parent.center().x()), parent.bottom());
        const QPointF to(inSight(card.box.center().x()), card.box.top());
        const bool beside = from.x() == to.x() && (from.x() == visible_.left() || from.x() == visible_.right());
        if (beside || to.y() < visible_.top() || from.y() > visible_.bottom())
            return {};
        const double level = to.y() - card::rowGap / 2 + 3;
        return QPolygonF({from, {from.x(), level}, {to.x(), level}, to});
    }

    void strokeElbow(const Card& card, const QColor& colour, double leastWidth) {
        constexpr double radius = 9;
        const QPolygonF elbow = elbowOf(card);
        if (elbow.isEmpty())
            return;
        const double share =
            static_cast<double>(tree_.nodes[card.node].rows) / static_cast<double>(tree_.nodes[0].rows);
        const double turn = std::clamp((elbow[2].x() - elbow[1].x()) / 2, -radius, radius);
        QPainterPath path(elbow[0]);
        path.lineTo(elbow[1] - QPointF(0, std::abs(turn)));
        path.quadTo(elbow[1], elbow[1] + QPointF(turn, 0));
        path.lineTo(elbow[2] - QPointF(turn, 0));
        path.quadTo(elbow[2], elbow[2] + QPointF(0, std::abs(turn)));
        path.lineTo(elbow[3]);
        painter_.strokePath(path, QPen(colour, std::max(leastWidth, 1.3 + 9 * share), Qt::SolidLine, Qt::FlatCap));
    }

    void paintConnectors() {
        for (const Card& card : std::span(diagram_.cards()).subspan(1))
            strokeElbow(card, theme_.connector, 0);
    }

    void sketchConnectors() {
        const double pixel = 1 / marks_.zoom;
        for (const Card& card : std::span(diagram_.cards()).subspan(1)) {
            const QRectF& parent = diagram_.cards()[card.parent].box;
            const QRectF span =
                QRectF(QPointF(parent.center().x(), parent.bottom()), QPointF(card.box.center().x(), card.box.top()))
                    .normalized();
            if (!span.adjusted(0, 0, pixel, 0).intersects(visible_))
                continue;
            if (span.width() >= pixel)
                painter_.fillRect(QRectF(span.left(), span.center().y(), span.width(), pixel), theme_.connector);
            if (span.height() >= 4 * pixel) {
                painter_.fillRect(QRectF(parent.center().x(), span.top(), pixel, span.height() / 2), theme_.connector);
                painter_.fillRect(QRectF(card.box.center().x(), span.center().y(), pixel, span.height() / 2),
                                  theme_.connector);
            }
        }
    }

    void paintSelectedPath() {
        if (marks_.selected < 0)
            return;
        for (const Card* card = &diagram_.cardFor(marks_.selected); card->parent >= 0;
             card = &diagram_.cards()[card->parent])
            strokeElbow(*card, theme_.accent, 2 / marks_.zoom);
    }

    void sketchCard(const Card& card) {
        const QRectF box(card.box.topLeft(), card.box.size().expandedTo(QSizeF(1.5, 1.5) / marks_.zoom));
        const QColor fill = mixed(card.fill, Qt::black, 0.1);
        painter_.fillRect(box, card.node == marks_.selected ? theme_.accent : isLit(card) ? theme_.marker : fill);
    }

    void paintCard(const Card& card) {
        const double emphasis = std::max(1.0, 0.7 / marks_.zoom);
        if (isLit(card)) {
            const double glow = 5 * emphasis;
            fillRounded(painter_, card.box.adjusted(-glow, -glow, glow, glow), cardRadius + glow, theme_.marker);
        }
        const bool selected = card.node == marks_.selected;
        painter_.setPen(selected ? QPen(theme_.accent, 3 * emphasis) : QPen(mixed(card.fill, ink_.text, 0.2), 1));
        painter_.setBrush(card.fill);
        painter_.drawRoundedRect(card.box, cardRadius, cardRadius);
        const QString rate = rateText(diagram_.experiment(), tree_.rate(card.node, diagram_.experiment().positive));
        if (marks_.zoom < zoomForText) {
            drawLabel(painter_, card.box, rate, rate.size() > 6 ? rateFont_ : distantFont_, ink_.text,
                      Qt::AlignHCenter);
        } else {
            paintTexts(card, rate);
            paintBar(card);
        }
        if (diagram_.isUnstable(card.node))
            paintWarningSign(painter_, card.box.topRight() + QPointF(-4, 1));
        if (tree_.nodes[card.node].edited)
            paintEditSign(painter_, card.box.topLeft() + QPointF(2, 1));
        if (card.hidden > 0 || (marks_.handles && !tree_.nodes[card.node].isLeaf() && marks_.zoom >= zoomForText))
            paintHandle(card);
    }

    void paintTexts(const Card& card, const QString& rate) {
        const Experiment& experiment = diagram_.experiment();
        const Node& node = tree_.nodes[card.node];
        QRectF line(card.box.left() + card::padding, card.box.top() + card::padding - 2,
                    card.box.width() - 2 * card::padding, card::lineHeight);
        for (const QString& text : card.heading) {
            drawLabel(painter_, line.adjusted(0, 0, card::padding / 2, 0), text, headingFont_, ink_.text);
            line.translate(0, card::lineHeight);
        }
        for (const QString& text : card.remarks) {
            drawLabel(painter_, line, text, smallFont_, softInk_);
            line.translate(0, card::lineHeight);
        }
        line.moveTop(card.box.bottom() - 59);
        const double used = drawLabel(painter_, line, rate, rate.size() > 7 ? headingFont_ : rateFont_, ink_.text);
        if (const NodeTallies* holdout = diagram_.holdout()) {
            const QString held = rateText(experiment, holdout->rate(card.node));
            const QRectF rest = line.adjusted(used + 4, 3, 0, 3);
            const QString label = tr("holdout");
            if (QFontMetricsF(holdoutFont_).horizontalAdvance(label + ' ' + held) <= rest.width()) {
                drawLabel(painter_, rest, label + ' ' + held, holdoutFont_, softInk_, Qt::AlignRight);
            } else {
                drawLabel(painter_, rest.translated(0, -11), label, numberFont_, softInk_, Qt::AlignRight);
                drawLabel(painter_, rest, held, holdoutFont_, softInk_, Qt::AlignRight);
            }
        }
        line.moveTop(card.box.bottom() - 23);
        const double numberWidth =
            drawLabel(painter_, line, QStringLiteral("#%1").arg(card.node), numberFont_, softInk_, Qt::AlignRight);
        const double share = static_cast<double>(node.rows) / static_cast<double>(tree_.nodes[0].rows);
        const QString size = rowsText(node.rows) + QStringLiteral(" · ") + percentText(share, 0);
        line.adjust(0, 0, -numberWidth - 2, 0);
        drawLabel(painter_, line, size,
                  QFontMetricsF(smallFont_).horizontalAdvance(size) <= line.width() ? smallFont_ : numberFont_,
                  softInk_);
    }

    void paintBar(const Card& card) {
        const QRectF bar(card.box.left() + card::padding, card.box.bottom() - 34, card.box.width() - 2 * card::padding,
                         6);
        const int positive = diagram_.experiment().positive;
        if (tree_.classCount > 2) {
            double left = bar.left();
            for (int label = 0; label < tree_.classCount; ++label) {
                const double width = bar.width() * tree_.rate(card.node, label);
                if (width > 0)
                    painter_.fillRect(QRectF(left, bar.top(), width, bar.height()), classColour(label, positive));
                left += width;
            }
            return;
        }
        const double range = diagram_.highScore() - diagram_.lowScore();
        const auto widthOf = [&](double score) {
            return range > 0 ? bar.width() * (score - diagram_.lowScore()) / range : 0;
        };
        fillRounded(painter_, bar, 3, withAlpha(Qt::white, 0.85));
        if (const double width = widthOf(tree_.rate(card.node, positive)); width > 0)
            fillRounded(painter_, QRectF(bar.topLeft(), QSizeF(width, bar.height())), 3, ink_.positive);
        painter_.fillRect(
            QRectF(bar.left() + widthOf(diagram_.baseScore()) - 0.6, bar.top() - 3, 1.2, bar.height() + 6), ink_.text);
    }

    void paintHandle(const Card& card) {
        const QRectF handle = TreeDiagram::handleOf(card);
        painter_.setPen(QPen(theme_.connector, 1));
        painter_.setBrush(theme_.background);
        painter_.drawRoundedRect(handle, 8, 8);
        drawLabel(painter_, handle, card.hidden > 0 ? '+' + countText(card.hidden) : QStringLiteral("−"), numberFont_,
                  card.hidden > 0 ? theme_.accent : theme_.muted, Qt::AlignHCenter);
    }

    QPainter& painter_;
    const TreeDiagram& diagram_;
    const Tree& tree_;
    const Theme& theme_;
    /// Cards are pale in any theme.
    const Theme& ink_ = Theme::light();
    QColor softInk_{0x414d5b};
    QRectF visible_;
    const TreeMarks& marks_;
    QFont headingFont_ = drawingFont(card::headingPixels, QFont::DemiBold);
    QFont rateFont_ = drawingFont(22, QFont::Bold);
    QFont distantFont_ = drawingFont(44, QFont::DemiBold);
    QFont smallFont_ = drawingFont(12);
    QFont holdoutFont_ = drawingFont(11);
    QFont numberFont_ = drawingFont(10);
};

} // namespace

void paintTree(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible,
               const TreeMarks& marks) {
    painter.save();
    TreePainter(painter, diagram, theme, visible, marks).paint();
    painter.restore();
}

} // namespace coppice
