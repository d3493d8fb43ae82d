#pragma once

#include "ui/drawing/shapes.h"
#include "ui/drawing/theme.h"

#include <QPainter>

#include <memory>

class QChart;
class QGraphicsScene;
class QValueAxis;
class QAbstractSeries;

namespace coppice {

/// Axes, lines and areas. This is the only class that uses Qt Charts, and it belongs to the GUI thread.
class Plot {
public:
    struct Axis {
        /// What a coordinate of 1 is labelled as.
        double unit = 1;
        QString suffix;
        /// The least distance between labels across, in pixels.
        double pitch = 66;
    };

    /// Shows the coordinates within `view` in `area`, a part of a canvas of `size`.
    Plot(QSizeF size, const QRectF& area, const QRectF& view, const Axis& x, const Axis& y, const Theme& theme,
         int labelPixels);
    ~Plot();
    Q_DISABLE_COPY_MOVE(Plot)

    /// Points ascend in x.
    void addLine(const QPolygonF& points, const QPen& pen, const QString& name = {});
    /// The points of both edges ascend in x.
    void addArea(const QPolygonF& upper, const QPolygonF& lower, const QColor& colour);
    void paint(QPainter& painter) const;

    QRectF area() const { return area_; }
    QPointF positionOf(QPointF value) const;
    QPointF valueAt(QPointF position) const;
    /// The parts of the line that are in view.
    std::vector<QPolygonF> visibleParts(const QPolygonF& points) const;

private:
    QList<QPointF> inUnits(const QPolygonF& points) const;
    void add(QAbstractSeries* series);
    void describe(ChartShape& shape) const;

    std::unique_ptr<QGraphicsScene> scene_;
    QChart* chart_;
    QRectF area_;
    /// A slide's axes count their steps from their low ends, so painting one rounds those down.
    mutable QRectF view_;
    QPointF units_;
    std::array<QString, 2> suffixes_;
    /// What a slide's chart is given, in the coordinates of the view.
    ChartShape described_;
};

/// Under a plot's `area`, and up the left edge of the canvas. The style's words for the chart `key` come first.
void paintAxisTitles(QPainter& painter, const QRectF& area, const char* key, const QString& x, const QString& y,
                     const Theme& theme);
/// The room that the labels of an axis between two plain numbers need, each.
double axisLabelWidth(double from, double to, const Theme& theme);

} // namespace coppice
