#include "ui/drawing/chart/tenths_chart.h"

#include "core/base/language.h"
#include "core/metrics/tenths.h"
#include "ui/drawing/chart/fit_chart.h"
#include "ui/drawing/chart/plot.h"
#include "ui/drawing/text_drawing.h"

namespace coppice {
namespace {

using Tenths = std::array<TenthMeans, 10>;

Tenths tenthsOf(const ChartInput& input) {
    return meansByTenths(*modelOfNumbers(input).on(input.analysis->judgedSample())->scores);
}

/// It includes zero, where bars start, and leaves room for their figures.
QRectF viewOfTenths(const Tenths& tenths) {
    double low = 0;
    double high = 0;
    for (const TenthMeans& tenth : tenths) {
        low = std::min({low, tenth.actual, tenth.predicted});
        high = std::max({high, tenth.actual, tenth.predicted});
    }
    const double pad = high > low ? 0.13 * (high - low) : 1;
    return {QPointF(0.501, low < 0 ? low - pad : 0), QPointF(10.499, high + pad)};
}

void paintTenths(QPainter& painter, QSizeF size, const Tenths& tenths, const QString& target, const Theme& theme) {
    const bool legend = theme.style.shows(PicturePart::Legend);
    const QRectF view = viewOfTenths(tenths);
    const double left = 42 + axisLabelWidth(view.top(), view.bottom(), theme);
    const QRectF area(left, 10, size.width() - left - 10, size.height() - (legend ? 86 : 62));
    const Plot plot(size, area, view, {1, {}, 20}, {}, theme, 12);
    plot.paint(painter);
    const QColor fill = mixed(theme.background, theme.series(0), 0.55);
    const auto dot = [&](QPointF at) {
        painter.setPen(QPen(theme.background, 1.2));
        painter.setBrush(theme.text);
        painter.drawEllipse(at, 4.5, 4.5);
    };
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(view.height()))), 0, 12);
    const auto native = ShapeScope::chartPart(painter, [&](ChartShape& shape) {
        shape.series = {
            {.kind = SeriesShape::Kind::Bars,
             .name = tr("Actual mean"),
             .fill = fill,
             .figures = numberFormat(decimals)},
            {.kind = SeriesShape::Kind::Dots, .name = tr("Predicted mean"), .fill = theme.text, .markSize = 8}};
        for (const TenthMeans& tenth : tenths) {
            shape.categories << QString::number(shape.categories.size() + 1);
            shape.series[0].ys.push_back(tenth.actual);
            shape.series[1].ys.push_back(tenth.predicted);
        }
        shape.legend = legend ? QRectF(left, size.height() - 20, 300, 20) : QRectF();
        shape.legendNames = {shape.series[0].name, shape.series[1].name};
    });
    for (int index = 0; index < 10; ++index) {
        const auto [predicted, actual] = tenths[index];
        const double x = index + 1;
        painter.fillRect(QRectF(plot.positionOf({x - 0.34, 0}), plot.positionOf({x + 0.34, actual})).normalized(),
                         fill);
        dot(plot.positionOf({x, predicted}));
        QRectF figure(0, 0, area.width() / 10, 16);
        // It stands at the end of its bar, unless the dot is in the way.
        const QPointF step(0, actual < 0 ? 14 : -14);
        const QPointF end = plot.positionOf({x, actual});
        const double dotBeyond = (plot.positionOf({x, predicted}).y() - end.y()) / step.y();
        figure.moveCenter(end + step * (dotBeyond > 0 && dotBeyond < 2 ? 1 + dotBeyond : 1));
        drawLabel(painter, figure,
                  view.height() < 1e7 ? fixedText(actual, decimals) : localNumber(QString::number(actual, 'g', 2)),
                  theme.font(12, QFont::Medium), theme.text, Qt::AlignHCenter);
    }
    painter.setPen(QPen(theme.muted, 1));
    painter.drawLine(plot.positionOf({view.left(), 0}), plot.positionOf({view.right(), 0}));
    paintAxisTitles(painter, area, "tenths", tr("Tenth of the %1, highest prediction first").arg(theme.style.rows()),
                    tr("Mean %1").arg(target), theme);
    if (!legend)
        return;
    QRectF entry(left + 18, size.height() - 20, 200, 20);
    fillRounded(painter, QRectF(left, entry.top() + 4, 12, 12), 2, fill);
    entry.translate(drawLabel(painter, entry, tr("Actual mean"), theme.font(12), theme.text) + 40, 0);
    dot({entry.left() - 11, entry.center().y()});
    drawLabel(painter, entry, tr("Predicted mean"), theme.font(12), theme.text);
}

Picture tenthsPicture(const ChartInput& input, const Theme& theme) {
    const QString target = theme.style.outcomeText(*input.analysis->experiment);
    const auto paint = [tenths = tenthsOf(input), target, theme](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        paintTenths(painter, box.size(), tenths, target, theme);
    };
    return stretching({.size = {820, 500},
                       .paint = paint,
                       .title = tr("Mean %1 by tenths").arg(target),
                       .subtitle = judgedOnText(*input.analysis, modelOfNumbers(input), theme.style) + ' ' +
                                   tr("Bars that fall steadily, each close to its dot, show a good model."),
                       .needsGuiThread = true,
                       .smallestText = 12});
}

Grid tenthsPoints(const ChartInput& input) {
    std::vector<std::vector<Grid::Cell>> rows;
    for (const TenthMeans& tenth : tenthsOf(input))
        rows.push_back({{QString::number(rows.size() + 1)}, {exactText(tenth.predicted)}, {exactText(tenth.actual)}});
    return Grid::of({{"tenth"}, {"predicted"}, {"actual"}}, std::move(rows));
}

} // namespace

Chart tenthsChart() {
    return {.key = "tenths",
            .viewTitle = QT_TR_NOOP("Mean by tenths"),
            .exportTitle = QT_TR_NOOP("Mean by tenths"),
            .applies = predictsNumbers,
            .draw = tenthsPicture,
            .points = tenthsPoints,
            .hasAxes = true,
            .explanation = QT_TR_NOOP("The rows are sorted by their prediction and cut into ten equal groups. A bar is "
                                      "a group's actual mean, and its dot the mean that the model predicts.")};
}

} // namespace coppice
