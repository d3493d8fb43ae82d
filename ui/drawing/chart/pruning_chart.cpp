#include "ui/drawing/chart/pruning_chart.h"

#include "core/analysis/wording/narrative.h"
#include "ui/drawing/chart/plot.h"
#include "ui/drawing/text_drawing.h"

#include <ranges>

namespace coppice {
namespace {

PruningChart requirePruning(const ChartInput& input) {
    PruningChart chart(input.analysis->requireTree());
    if (chart.isEmpty())
        throw Error(
            tr("There is no cross-validated error to chart. Train classic CART (--method cart) with pruning on."));
    return chart;
}

Picture pruningPicture(const ChartInput& input, const Theme& theme) {
    const Experiment& experiment = *input.analysis->experiment;
    Picture picture;
    picture.size = {820, 440};
    picture.needsGuiThread = true;
    picture.paint = [chart = requirePruning(input), theme](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        chart.paint(painter, box.size(), theme);
    };
    picture.title = tr("Error by tree size for %1").arg(theme.style.outcomeText(experiment));
    picture.subtitle = experiment.target->isRegression()
                           ? tr("Mean squared error of the tree pruned to each size, by cross-validation on the "
                                "training rows. Lower is better.")
                           : tr("Brier score of the tree pruned to each size, by cross-validation on the training "
                                "rows. Lower is better.");
    picture.footer = provenanceText(*input.analysis);
    picture.smallestText = 12;
    return stretching(picture);
}

} // namespace

PruningChart::PruningChart(const ModelResult& result)
    : path_(result.tree()->isBuiltByHand() ? nullptr : result.asTree()->path()), chosen_(result.asTree()->step()),
      edited_(result.tree()->isReshaped()) {}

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
    plot.addLine(line, QPen(colour, 2), tr("Error"));
    plot.paint(painter);
    paintAxisTitles(painter, area, "pruning", tr("Leaves"), tr("Error, as a share of the bare root’s"), theme);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    if (line.size() <= mostDots) {
        const auto native = ShapeScope::chartPart(painter, [&](ChartShape& shape) {
            for (SeriesShape& series : shape.series) {
                series.fill = colour;
                series.markSize = 5;
            }
        });
        for (const QPointF point : line)
            painter.drawEllipse(plot.positionOf(point), 2.5, 2.5);
    }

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
                  theme.font(12), theme.text);
        legendY += 21;
    };
    mark(chosen_, edited_ ? tr("Chosen, before edits by hand") : tr("Chosen"), Qt::NoPen, theme.positive, 5);
    mark(path_->bestStep(std::numeric_limits<int>::max()), tr("Least error"), QPen(theme.text, 1.3), Qt::NoBrush, 8);
}

Grid PruningChart::points() const {
    std::vector<std::vector<Grid::Cell>> rows;
    for (const PruningStep& step : std::views::reverse(path_->steps))
        rows.push_back({{QString::number(step.leaves)}, {exactText(step.alpha)}, {exactText(step.cvLoss)}});
    return Grid::of({{"leaves"}, {"alpha"}, {"cv_loss"}}, std::move(rows));
}

Chart pruningChart() {
    return {.key = "pruning",
            .exportTitle = QT_TR_NOOP("Error by tree size"),
            .applies =
                [](const Analysis& analysis) { return analysis.tree() && !PruningChart(analysis.current()).isEmpty(); },
            .draw = pruningPicture,
            .points = [](const ChartInput& input) { return requirePruning(input).points(); },
            .hasAxes = true};
}

} // namespace coppice
