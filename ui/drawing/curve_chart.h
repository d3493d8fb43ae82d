#pragma once

#include "ui/drawing/chart_content.h"
#include "ui/drawing/plot.h"

namespace coppice {

/// A CAP, lift or ROC chart laid out at one size.
class CurveChart {
public:
    CurveChart(ChartContent content, const Theme& theme, QSizeF size);

    /// All but the marks that move.
    void paint(QPainter& painter) const;
    void paintCutoff(QPainter& painter, double share) const;
    /// Marks segments of the selected curve, each given by the corner that ends it, in ascending order.
    void paintHighlight(QPainter& painter, const std::vector<int>& segments) const;
    void paintCrosshair(QPainter& painter, double x) const;

    const ChartContent& content() const { return content_; }
    const Plot& plot() const { return *plot_; }
    QPointF positionAt(double share) const;
    /// Where each of the content's curves stands in the legend; empty for a compact chart.
    const std::vector<QRectF>& legendBoxes() const { return legendBoxes_; }

private:
    /// Returns the legend's height.
    double placeLegend(double left);
    void addSeries();
    void paintLegend(QPainter& painter) const;
    void paintGuide(QPainter& painter) const;
    void paintBestProfit(QPainter& painter) const;
    void paintDot(QPainter& painter, QPointF position, const QColor& colour) const;
    bool inView(QPointF position) const;

    ChartContent content_;
    const Theme& theme_;
    QSizeF size_;
    std::vector<QRectF> legendBoxes_;
    std::unique_ptr<Plot> plot_;
};

} // namespace coppice
