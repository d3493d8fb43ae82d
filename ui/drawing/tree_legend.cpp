#include "ui/drawing/tree_legend.h"

#include "core/analysis/narrative.h"
#include "ui/drawing/text_drawing.h"

namespace coppice {

QColor classColour(int label, int positive) {
    const int place = label < positive ? label : label - 1;
    return label == positive ? Theme::light().positive : Theme::light().series(place == 0 ? 0 : 2 + (place - 1) % 6);
}

void paintWarningSign(QPainter& painter, QPointF centre) {
    painter.setPen(QPen(QColor(0xb3261e), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(QColor(0xb3261e));
    painter.drawPolygon(QPolygonF({centre + QPointF(0, -6), centre + QPointF(6.5, 5), centre + QPointF(-6.5, 5)}));
    painter.setPen(QPen(Qt::white, 1.6, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre + QPointF(0, -2.5), centre + QPointF(0, 0.8));
    painter.drawLine(centre + QPointF(0, 3.4), centre + QPointF(0, 3.5));
}

void paintEditSign(QPainter& painter, QPointF centre) {
    painter.setPen(QPen(Qt::white, 1));
    painter.setBrush(QColor(0x6a51a3));
    painter.drawEllipse(centre, 8, 8);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    painter.drawPolygon(QPolygonF({centre + QPointF(-4, 4), centre + QPointF(-3.4, 1.2), centre + QPointF(2, -4.2),
                                   centre + QPointF(4.2, -2), centre + QPointF(-1.2, 3.4)}));
}

void paintTreeLegend(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& box) {
    const Experiment& experiment = diagram.experiment();
    const Tree& tree = diagram.tree();
    const QFont font = drawingFont(12);
    const double middle = box.center().y();
    double x = box.left();
    const auto say = [&](const QString& text, double gap) {
        x += drawLabel(painter, QRectF(x, box.top(), std::min(260.0, box.right() - x), box.height()), text, font,
                       theme.muted) +
             gap;
    };
    const auto fits = [&](const QString& text) {
        return x + 20 + QFontMetricsF(font).horizontalAdvance(text) <= box.right();
    };
    const auto end = [&](double score) { return tree.classCount == 0 ? numberText(score) : percentText(score, 0); };
    say((tree.classCount == 0 ? tr("Mean %1") : tr("Rate of %1")).arg(outcomeText(experiment)), 12);
    say(end(diagram.lowScore()), 6);
    constexpr double scaleWidth = 96;
    const double range = diagram.highScore() - diagram.lowScore();
    const double base = range > 0 ? std::clamp((diagram.baseScore() - diagram.lowScore()) / range, 0.01, 0.99) : 0.5;
    QLinearGradient scale(x, 0, x + scaleWidth, 0);
    scale.setStops({{0, rateFill(-1)}, {base, rateFill(0)}, {1, rateFill(1)}});
    painter.fillRect(QRectF(x, middle - 5, scaleWidth, 10), scale);
    painter.fillRect(QRectF(x + base * scaleWidth - 0.6, middle - 8, 1.2, 16), theme.text);
    x += scaleWidth + 6;
    say(end(diagram.highScore()), 20);

    for (int label = 0; tree.classCount > 2 && label < tree.classCount && fits(experiment.target->classes[label]);
         ++label) {
        fillRounded(painter, QRectF(x, middle - 5, 10, 10), 2, classColour(label, experiment.positive));
        x += 14;
        say(experiment.target->classes[label], 12);
    }
    const auto explain = [&](const QString& text, auto applies, auto paintSign) {
        if (!fits(text) || std::ranges::none_of(diagram.cards(), applies))
            return;
        paintSign(painter, QPointF(x + 8, middle));
        x += 21;
        say(text, 16);
    };
    explain(
        tr("unstable on the holdout"), [&](const Card& card) { return diagram.isUnstable(card.node); },
        paintWarningSign);
    explain(tr("edited by hand"), [&](const Card& card) { return tree.nodes[card.node].edited; }, paintEditSign);
}

} // namespace coppice
