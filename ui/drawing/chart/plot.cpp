#include "ui/drawing/chart/plot.h"

#include "core/base/language.h"
#include "ui/drawing/text_drawing.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QValueAxis>

#include <cmath>

namespace coppice {
namespace {

QString labelFormat(double from, double to, double step) {
    if (std::max(std::abs(from), std::abs(to)) >= 1e12 || step < 1e-8)
        return QStringLiteral("%.4g");
    return "%." + QString::number(std::max(0, static_cast<int>(-std::floor(std::log10(step))))) + 'f';
}

QValueAxis* makeAxis(double from, double to, double parts, const Plot::Axis& spec, const Theme& theme,
                     int labelPixels) {
    const double step = roundStep((to - from) * spec.unit, parts);
    auto* axis = new QValueAxis;
    axis->setRange(from * spec.unit, to * spec.unit);
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickAnchor(std::floor(from * spec.unit / step) * step);
    axis->setTickInterval(step);
    axis->setLabelFormat(labelFormat(from * spec.unit, to * spec.unit, step) + spec.suffix);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(theme.font(labelPixels));
    axis->setLabelsColor(theme.muted);
    axis->setGridLinePen(QPen(theme.grid, 1));
    axis->setLinePen(QPen(theme.border, 1));
    return axis;
}

/// The line with a point added wherever it crosses an edge of the box, so that each piece is wholly in or out.
QPolygonF cutAtEdges(const QPolygonF& points, const QRectF& box) {
    QPolygonF cut;
    for (qsizetype index = 0; index < points.size(); ++index) {
        const QPointF from = points[std::max<qsizetype>(0, index - 1)];
        const QPointF step = points[index] - from;
        std::vector<double> crossings;
        for (const auto& [distance, length] : {std::pair(box.left() - from.x(), step.x()),
                                               {box.right() - from.x(), step.x()},
                                               {box.top() - from.y(), step.y()},
                                               {box.bottom() - from.y(), step.y()}})
            if (length != 0 && distance / length > 0 && distance / length < 1)
                crossings.push_back(distance / length);
        std::ranges::sort(crossings);
        for (const double crossing : crossings)
            cut << from + step * crossing;
        cut << points[index];
    }
    return cut;
}

QPointF clampedTo(QPointF point, const QRectF& box) {
    return {std::clamp(point.x(), box.left(), box.right()), std::clamp(point.y(), box.top(), box.bottom())};
}

} // namespace

Plot::Plot(QSizeF size, const QRectF& area, const QRectF& view, const Axis& x, const Axis& y, const Theme& theme,
           int labelPixels)
    : scene_(std::make_unique<QGraphicsScene>(QRectF(QPointF(), size))), chart_(new QChart), area_(area), view_(view),
      units_(x.unit, y.unit), suffixes_{x.suffix, y.suffix} {
    scene_->addItem(chart_);
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->setMargins({});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->setLocale(numberLocale());
    chart_->setLocalizeNumbers(true);
    chart_->addAxis(
        makeAxis(view.left(), view.right(), std::clamp(area.width() / x.pitch, 2.0, 10.0), x, theme, labelPixels),
        Qt::AlignBottom);
    chart_->addAxis(
        makeAxis(view.top(), view.bottom(), std::clamp(area.height() / 42, 2.0, 10.0), y, theme, labelPixels),
        Qt::AlignLeft);
    described_ = {.box = {QPointF(), size}, .area = area};
    chart_->resize(size);
    chart_->setPlotArea(area);
}

Plot::~Plot() = default;

// SVG ignores clipping, so lines are cut here.
std::vector<QPolygonF> Plot::visibleParts(const QPolygonF& points) const {
    const double slack = 1e-9;
    const QRectF box = view_.adjusted(-slack, -slack, slack, slack);
    std::vector<QPolygonF> parts(1);
    for (const QPointF point : cutAtEdges(points, view_)) {
        if (box.contains(point))
            parts.back() << clampedTo(point, view_);
        else if (!parts.back().isEmpty())
            parts.emplace_back();
    }
    std::erase_if(parts, [](const QPolygonF& part) { return part.size() < 2; });
    return parts;
}

void Plot::addLine(const QPolygonF& points, const QPen& pen, const QString& name) {
    for (const QPolygonF& part : visibleParts(points)) {
        described_.series.push_back(SeriesShape::through(part, {.name = name, .pen = pen}));
        auto* series = new QLineSeries;
        series->replace(inUnits(part));
        series->setPen(pen);
        add(series);
    }
}

void Plot::addArea(const QPolygonF& upper, const QPolygonF& lower, const QColor& colour) {
    auto* area = new QAreaSeries;
    QPolygonF outline;
    const auto boundary = [&](const QPolygonF& points) {
        QPolygonF cut = cutAtEdges(points, view_);
        for (QPointF& point : cut)
            point = clampedTo(point, view_);
        std::ranges::reverse(outline);
        outline << cut;
        auto* series = new QLineSeries(area);
        series->replace(inUnits(cut));
        return series;
    };
    area->setUpperSeries(boundary(upper));
    area->setLowerSeries(boundary(lower));
    described_.shades.emplace_back(outline, colour);
    area->setPen(Qt::NoPen);
    area->setBrush(colour);
    add(area);
}

void Plot::add(QAbstractSeries* series) {
    chart_->addSeries(series);
    for (QAbstractAxis* axis : chart_->axes())
        series->attachAxis(axis);
}

QList<QPointF> Plot::inUnits(const QPolygonF& points) const {
    return QTransform::fromScale(units_.x(), units_.y()).map(points);
}

void Plot::describe(ChartShape& shape) const {
    shape = described_;
    const auto fit = [this](AxisShape& described, Qt::Orientation way, double unit, const QString& suffix) {
        auto* axis = qobject_cast<QValueAxis*>(chart_->axes(way).front());
        const double step = axis->tickInterval();
        axis->setMin(std::floor(axis->min() / step + 1e-9) * step);
        // A suffix only changes how the numbers are shown. In Excel's formats, each comma divides by a thousand.
        const double shown = suffix.isEmpty() ? 1 : unit;
        described = {axis->min() / shown, axis->max() / shown, step / shown, suffix == "%"};
        if (shown < 1)
            described.format = numberFormat(-static_cast<int>(std::floor(std::log10(step) + 1e-9))) +
                               QString(qRound(-std::log10(shown) / 3), ',') + '"' + suffix + '"';
        return std::pair(axis->min() / unit, unit / shown);
    };
    const auto [left, across] = fit(shape.across, Qt::Horizontal, units_.x(), suffixes_[0]);
    const auto [bottom, up] = fit(shape.up, Qt::Vertical, units_.y(), suffixes_[1]);
    view_.setTopLeft({left, bottom});
    for (SeriesShape& series : shape.series) {
        for (double& x : series.xs)
            x *= across;
        for (double& y : series.ys)
            y *= up;
    }
    for (auto& shade : shape.shades)
        for (QPointF& point : shade.first)
            point = positionOf(point);
}

void Plot::paint(QPainter& painter) const {
    const auto native = ShapeScope::chart(painter, [this](ChartShape& shape) { describe(shape); });
    chart_->layout()->invalidate();
    chart_->layout()->activate();
    scene_->render(&painter, scene_->sceneRect(), scene_->sceneRect());
}

QPointF Plot::positionOf(QPointF value) const {
    return {area_.left() + (value.x() - view_.left()) / view_.width() * area_.width(),
            area_.bottom() - (value.y() - view_.top()) / view_.height() * area_.height()};
}

QPointF Plot::valueAt(QPointF position) const {
    return clampedTo({view_.left() + (position.x() - area_.left()) / area_.width() * view_.width(),
                      view_.top() + (area_.bottom() - position.y()) / area_.height() * view_.height()},
                     view_);
}

void paintAxisTitles(QPainter& painter, const QRectF& area, const char* key, const QString& x, const QString& y,
                     const Theme& theme) {
    const Captions own = theme.style.captions.value(key);
    const auto native = ShapeScope::chartPart(painter, [&](ChartShape& shape) {
        shape.across.title = own.across.isEmpty() ? x : own.across;
        shape.up.title = own.up.isEmpty() ? y : own.up;
        shape.titlesAt = {11, area.bottom() + 37};
    });
    const QFont font = theme.font(13, QFont::Medium);
    drawLabel(painter, QRectF(area.left(), area.bottom() + 28, area.width(), 18), own.across.isEmpty() ? x : own.across,
              font, theme.text, Qt::AlignHCenter);
    const QString& up = own.up.isEmpty() ? y : own.up;
    const double length = std::clamp(QFontMetricsF(font).horizontalAdvance(up), area.height(), area.height() + 50);
    painter.save();
    painter.translate(0, area.top() + length);
    painter.rotate(-90);
    drawLabel(painter, QRectF(0, 2, length, 18), up, font, theme.text, Qt::AlignHCenter);
    painter.restore();
}

double axisLabelWidth(double from, double to, const Theme& theme) {
    const QByteArray format = labelFormat(from, to, roundStep(to - from, 10)).toLatin1();
    const qsizetype letters =
        std::max(QString::asprintf(format.constData(), from).size(), QString::asprintf(format.constData(), to).size());
    const qsizetype marks = (letters - 1) / 3;
    return QFontMetricsF(theme.font(12)).horizontalAdvance(QString(letters, '0') + QString(marks, ','));
}

} // namespace coppice
