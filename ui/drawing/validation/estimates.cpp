#include "ui/drawing/validation/estimates.h"

#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/light_mark.h"

#include <cmath>

namespace coppice {
namespace {

QColor predictedFill(const Theme& theme) {
    return mixed(theme.background, theme.series(0), theme.style.isGrey() ? 0.2 : 0.3);
}

QPen referencePen(const Theme& theme) {
    QPen pen(theme.muted, 1.2, Qt::CustomDashLine, Qt::FlatCap);
    pen.setDashPattern({4, 3});
    return pen;
}

/// From `top` to `bottom` runs its interval. A figure that rests on too little is hollow.
void paintEstimate(QPainter& painter, QPointF at, double top, double bottom, double radius, bool isHollow,
                   const Theme& theme) {
    const QColor ink = isHollow ? theme.muted : mixed(theme.series(0), theme.text, 0.3);
    painter.setPen(QPen(withAlpha(ink, isHollow ? 0.55 : 1), radius < 3 ? 1.1 : 1.5, Qt::SolidLine, Qt::FlatCap));
    if (bottom > top)
        painter.drawLines({QLineF(at.x(), top, at.x(), bottom), QLineF(at.x() - radius, top, at.x() + radius, top),
                           QLineF(at.x() - radius, bottom, at.x() + radius, bottom)});
    painter.setPen(QPen(ink, 1.2));
    painter.setBrush(isHollow ? theme.background : ink);
    painter.drawEllipse(at, radius, radius);
}

void paintJoiningLine(QPainter& painter, const std::vector<Estimate>& items, const SlotPlot& plot, const Theme& theme) {
    painter.setPen(QPen(withAlpha(theme.series(0), 0.5), 1.6));
    for (int slot = 1; slot < std::ssize(items); ++slot)
        if (!std::isnan(items[slot - 1].value + items[slot].value))
            painter.drawLine(
                QLineF(plot.x(slot - 1), plot.y(items[slot - 1].value), plot.x(slot), plot.y(items[slot].value)));
}

void describeEstimates(ChartShape& shape, const Estimates& chart, double pitch, const Theme& theme) {
    SeriesShape bars{.kind = SeriesShape::Kind::Bars, .name = chart.predictedName, .fill = predictedFill(theme)};
    SeriesShape dots{.kind = SeriesShape::Kind::Dots,
                     .name = chart.valueName,
                     .pen = chart.areJoined ? QPen(withAlpha(theme.series(0), 0.5), 1.6) : QPen(Qt::NoPen),
                     .fill = mixed(theme.series(0), theme.text, 0.3),
                     .markSize = std::clamp(pitch / 2.25, 2.0, 8.0)};
    for (const Estimate& item : chart.items) {
        if (item.light == Light::TooFew)
            dots.ownFills[static_cast<int>(dots.ys.size())] = theme.border;
        bars.ys.push_back(item.predicted);
        dots.ys.push_back(item.value);
        dots.lows.push_back(item.low);
        dots.highs.push_back(item.high);
    }
    shape.barShare = std::min(0.72, 52 / pitch);
    if (!chart.predictedName.isEmpty())
        shape.series.push_back(bars);
    if (!std::isnan(chart.reference))
        shape.series.push_back({.name = chart.referenceName,
                                .ys = std::vector(chart.items.size(), chart.reference),
                                .pen = referencePen(theme)});
    shape.series.push_back(dots);
}

} // namespace

SlotPlot::Axes Estimates::fittedAxes() const {
    SlotPlot::Axes fitted = axes;
    fitted.low = fitted.high = 0;
    for (const Estimate& item : items) {
        fitted.labels << item.label;
        for (const double value : {item.value, item.low, item.high, item.predicted, reference}) {
            fitted.low = std::fmin(fitted.low, value);
            fitted.high = std::fmax(fitted.high, value);
        }
    }
    fitted.roomAbove = 22;
    return fitted;
}

std::vector<LegendKey> Estimates::keys(const Theme& theme) const {
    const auto dotKey = [&theme](const QString& text, bool isHollow) {
        return LegendKey{text, [isHollow, theme](QPainter& painter, QPointF at) {
                             paintEstimate(painter, at, at.y() - 7, at.y() + 7, 3, isHollow, theme);
                         }};
    };
    const auto has = [this](Light light) { return std::ranges::find(items, light, &Estimate::light) != items.end(); };
    std::vector<LegendKey> all = {dotKey(valueName, false)};
    if (!predictedName.isEmpty())
        all.push_back(swatchKey(predictedName, predictedFill(theme)));
    if (!std::isnan(reference))
        all.push_back(lineKey(referenceName, referencePen(theme)));
    if (has(Light::TooFew))
        all.push_back(dotKey(tr("Too few to judge"), true));
    for (const Light light : {Light::Amber, Light::Red})
        if (has(light))
            all.push_back(lightKey(light, theme));
    return all;
}

std::vector<Spot> Estimates::paint(QPainter& painter, const SlotPlot& plot, const Theme& theme) const {
    const double pitch = plot.pitch();
    for (int slot = 0; slot < std::ssize(items); ++slot)
        if (const Estimate& item = items[slot]; !std::isnan(item.value) && isAlert(item.light))
            paintLight(painter,
                       {plot.x(slot), plot.y(std::fmax(std::fmax(item.value, item.high), item.predicted)) - 13},
                       item.light, theme, std::clamp(pitch - 1, 9.0, 14.0));
    const auto native =
        ShapeScope::chartPart(painter, [&](ChartShape& shape) { describeEstimates(shape, *this, pitch, theme); });
    const double half = std::min(0.36 * pitch, 26.0);
    for (int slot = 0; slot < std::ssize(items); ++slot)
        if (!std::isnan(items[slot].predicted))
            painter.fillRect(QRectF(QPointF(plot.x(slot) - half, plot.y(0)),
                                    QPointF(plot.x(slot) + half, plot.y(items[slot].predicted)))
                                 .normalized(),
                             predictedFill(theme));
    if (!std::isnan(reference)) {
        painter.setPen(referencePen(theme));
        painter.drawLine(QLineF(plot.area().left(), plot.y(reference), plot.area().right(), plot.y(reference)));
    }
    if (areJoined)
        paintJoiningLine(painter, items, plot, theme);
    std::vector<Spot> spots;
    for (int slot = 0; slot < std::ssize(items); ++slot) {
        const Estimate& item = items[slot];
        spots.push_back({plot.column(slot), item.tip, rows.empty() ? slot : rows[slot]});
        if (std::isnan(item.value))
            continue;
        const double top = plot.y(std::fmax(item.value, item.high));
        paintEstimate(painter, {plot.x(slot), plot.y(item.value)}, top, plot.y(std::fmin(item.value, item.low)),
                      std::clamp(pitch / 4.5, 1.0, 4.0), item.light == Light::TooFew, theme);
    }
    return spots;
}

Sketch Estimates::sketch(const Theme& theme) const {
    return [chart = *this, theme](QPainter& painter, QSizeF size) {
        const SlotPlot plot(paintKeys(painter, QRectF({}, size), chart.keys(theme), theme), chart.fittedAxes(), theme);
        plot.paint(painter);
        return chart.paint(painter, plot, theme);
    };
}

QString lightLine(const Ruling& ruling) {
    if (ruling.light == Light::Unjudged)
        return {};
    return '\n' + (ruling.rule.isEmpty() ? lights().title(ruling.light)
                                         : tr("%1: %2").arg(lights().title(ruling.light), ruling.rule));
}

Estimate ratioEstimate(const QString& label, const Figures& figures, const Ruling& ruling, const Style& style) {
    const QString rows = style.rowsText(figures.rows);
    const QString size =
        std::isnan(figures.positives) ? rows : tr("%1, %2 of them positive").arg(rows, countText(figures.positives));
    const QString ratio = std::isnan(figures.accuracyRatio) ? tr("No accuracy ratio can be measured")
                          : std::isnan(figures.intervalLow)
                              ? tr("Accuracy ratio %1").arg(fixedText(figures.accuracyRatio))
                              : tr("Accuracy ratio %1 (%2 to %3)")
                                    .arg(fixedText(figures.accuracyRatio), fixedText(figures.intervalLow, 2),
                                         fixedText(figures.intervalHigh, 2));
    return {.label = label,
            .tip = QStringList{label, size, ratio}.join('\n') + lightLine(ruling),
            .value = figures.accuracyRatio,
            .low = figures.intervalLow,
            .high = figures.intervalHigh,
            .light = ruling.light};
}

} // namespace coppice
