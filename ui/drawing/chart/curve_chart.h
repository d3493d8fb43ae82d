#pragma once

#include "ui/drawing/chart/curve_legend.h"
#include "ui/drawing/chart/plot.h"

namespace coppice {

/// A CAP, lift or ROC chart laid out at one size.
class CurveChart {
public:
    CurveChart(ChartContent content, QSizeF size);

    /// All but the marks that move.
    void paint(QPainter& painter) const;
    void paintCutoff(QPainter& painter, double share) const;
    /// What the cut-off is dragged by, on screen.
    void paintGrip(QPainter& painter, double share) const;
    /// Marks segments of the selected curve, each given by the corner that ends it, in ascending order.
    void paintHighlight(QPainter& painter, const std::vector<int>& segments) const;
    void paintCrosshair(QPainter& painter, double x) const;

    const ChartContent& content() const { return content_; }
    const Plot& plot() const { return *plot_; }
    QPointF positionAt(double share) const;
    /// Where each of the content's curves stands in the legend; empty for a compact chart.
    const std::vector<QRectF>& legendBoxes() const { return legend_.boxes(); }

private:
    void addSeries();
    void paintNames(QPainter& painter, const QRectF& taken) const;
    /// Returns the room that its words take.
    QRectF paintGuide(QPainter& painter) const;
    void paintBestProfit(QPainter& painter) const;
    void paintDot(QPainter& painter, QPointF position, const QColor& colour) const;
    bool inView(QPointF position) const;

    ChartContent content_;
    Theme theme_;
    CurveLegend legend_;
    std::unique_ptr<Plot> plot_;
};

} // namespace coppice
