#pragma once

#include "ui/drawing/chart/chart_content.h"

#include <QPainter>

namespace coppice {

/// Under a chart of `size` whose plot starts at `left`, or beside it if it is wide.
class CurveLegend {
public:
    CurveLegend() = default;
    CurveLegend(const ChartContent& content, QSizeF size, double left);

    /// The width that it takes from the right of the chart, and the height from its foot.
    QSizeF taken() const { return taken_; }
    /// One for each of the content's curves; none if the legend is not shown.
    const std::vector<QRectF>& boxes() const { return boxes_; }
    void paint(QPainter& painter, const ChartContent& content) const;

private:
    void placeBelow(const std::vector<double>& widths, std::size_t step, QSizeF size, double left);

    QSizeF taken_{0, 0};
    std::vector<QRectF> boxes_;
    QRectF note_;
};

} // namespace coppice
