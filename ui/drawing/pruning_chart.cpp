#include "ui/drawing/pruning_chart.h"

#include "ui/drawing/plot.h"
#include "ui/drawing/text_drawing.h"

#include <ranges>

namespace coppice {

PruningChart::PruningChart(const ModelResult& result)
    : path_(result.asTree()->path()), chosen_(result.asTree()->step()), edited_(result.asTree()->tree()->hasEdits()) {}

bool PruningChart::isEmpty() const {
    return !path_ || path_->steps.size() < 2 || !std::isnormal(path_->steps.back().cvLoss);
}

QPointF PruningChart::pointOf(const PruningStep& step) const {
    return {static_cast<double>(step.leaves), step.cvLoss / path_->steps.back().cvLoss};
}

QRectF PruningChart::view() const {
    const auto [best, worst] = std::ranges::minmax(path_->steps, {}, &PruningStep::cvLoss);
    const double padding = std::max(0.01, 0.06 * (pointOf(worst).y() - pointOf(best).y()));
    return {QPointF(0, std::max(0.0, pointOf(best).y() - padding)),
            QPointF(std::max(10.0, 1.03 * path_->steps.front().leaves), pointOf(worst).y() + padding)};
}

void PruningChart::paint(QPainter& painter, QSizeF size, const Theme& theme) const {
    constexpr qsizetype mostDots = 80;
    const QRectF area(76, 10, size.width() - 96, size.height() - 110);
    const QColor colour = theme.series(0);
    QPolygonF line;
    for (const PruningStep& step : std::views::reverse(path_->steps))
        line << pointOf(step);
    Plot plot(size, area, view(), {}, {100, "%"}, theme, 12);
    plot.addLine(line, QPen(colour, 2));
    plot.paint(painter);
    paintAxisTitles(painter, area, tr("Leaves"), tr("Error, as a share of the bare root’s"), theme);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    for (const QPointF point : line.size() <= mostDots ? line : QPolygonF())
        painter.drawEllipse(plot.positionOf(point), 2.5, 2.5);

    double legendY = size.height() - 32;
    const auto mark = [&](int index, const QString& name, const QPen& pen, const QBrush& brush, double radius) {
        const PruningStep& step = path_->steps[index];
        painter.setPen(pen);
        painter.setBrush(brush);
        for (const QPointF centre : {plot.positionOf(pointOf(step)), QPointF(area.left() + 10, legendY)})
            painter.drawEllipse(centre, radius, radius);
        drawLabel(painter, QRectF(area.left() + 28, legendY - 10, area.width() - 28, 20),
                  tr("%1: %2, error %3 (%4)")
                      .arg(name, leavesText(step.leaves), numberText(step.cvLoss), percentText(pointOf(step).y())),
                  drawingFont(12), theme.text);
        legendY += 21;
    };
    mark(chosen_, edited_ ? tr("Chosen, before edits by hand") : tr("Chosen"), Qt::NoPen, theme.positive, 5);
    mark(path_->bestStep(std::numeric_limits<int>::max()), tr("Least error"), QPen(theme.text, 1.3), Qt::NoBrush, 8);
}

QString PruningChart::csv() const {
    QString text = "leaves,alpha,cv_loss\n";
    for (const PruningStep& step : std::views::reverse(path_->steps))
        text += QStringLiteral("%1,%2,%3\n").arg(step.leaves).arg(exactText(step.alpha), exactText(step.cvLoss));
    return text;
}

} // namespace coppice
