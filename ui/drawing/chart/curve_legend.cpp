#include "ui/drawing/chart/curve_legend.h"

#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"

#include <numeric>

namespace coppice {
namespace {

constexpr double legendRowHeight = 21;
constexpr double legendKeyWidth = 32;
constexpr int legendPixels = 12;

} // namespace

CurveLegend::CurveLegend(const ChartContent& content, QSizeF size, double left) {
    if (!content.theme().style.shows(PicturePart::Legend))
        return;
    const QFontMetricsF metrics(content.theme().font(legendPixels));
    std::vector<double> widths;
    for (const Curve& curve : content.curves())
        widths.push_back(legendKeyWidth + metrics.horizontalAdvance(curve.label.left(200)) + 2);
    if (!content.leftOut().isEmpty())
        widths.push_back(metrics.horizontalAdvance(content.leftOut()) + 2);
    if (size.width() >= std::max(600.0, 1.8 * size.height()) &&
        legendRowHeight * static_cast<double>(widths.size()) < size.height()) {
        taken_.setWidth(std::min(0.36 * size.width(), std::ranges::max(widths)) + 8);
        for (std::size_t row = 0; row < widths.size(); ++row)
            boxes_.emplace_back(size.width() - taken_.width() + 8, 4 + legendRowHeight * static_cast<double>(row),
                                taken_.width() - 8, legendRowHeight);
    } else {
        // A model's curves stand under one another.
        const auto ofSelected = std::ranges::count(content.curves(), content.selected().model, &Curve::model);
        placeBelow(widths, content.options().classes.empty() ? ofSelected : 1, size, left);
    }
    if (boxes_.size() > content.curves().size()) {
        note_ = boxes_.back();
        boxes_.pop_back();
    }
}

void CurveLegend::placeBelow(const std::vector<double>& widths, std::size_t step, QSizeF size, double left) {
    constexpr double gap = 20;
    const double room = std::max(60.0, size.width() - left);
    // As few rows as let the columns fit. Past a third of the height, the entries are shortened instead.
    std::vector<double> columns;
    std::size_t rows = 0;
    double total = HUGE_VAL;
    while (total > room && rows < widths.size() &&
           (rows == 0 || legendRowHeight * static_cast<double>(rows + step) <= size.height() / 3)) {
        rows = std::min(rows + step, widths.size());
        columns.assign((widths.size() + rows - 1) / rows, 0);
        for (std::size_t entry = 0; entry < widths.size(); ++entry)
            columns[entry / rows] = std::max(columns[entry / rows], std::min(room, widths[entry]) + gap);
        total = std::accumulate(columns.begin(), columns.end(), -gap);
    }
    const double scale = std::min(1.0, (room + gap) / (total + gap));
    taken_.setHeight(legendRowHeight * static_cast<double>(rows));
    for (std::size_t entry = 0; entry < widths.size(); ++entry) {
        const double pitch = scale * columns[entry / rows];
        boxes_.emplace_back(left, size.height() - legendRowHeight * static_cast<double>(rows - entry % rows),
                            pitch - gap, legendRowHeight);
        left += (entry + 1) % rows == 0 ? pitch : 0;
    }
}

void CurveLegend::paint(QPainter& painter, const ChartContent& content) const {
    const Theme& theme = content.theme();
    if (!note_.isNull())
        drawLabel(painter, note_, content.leftOut(), theme.font(legendPixels), theme.muted);
    const auto native = ShapeScope::chartPart(painter, [&](ChartShape& shape) {
        for (std::size_t index = 0; index < boxes_.size(); ++index) {
            shape.legend |= boxes_[index];
            shape.legendNames << content.curves()[index].label;
        }
    });
    for (std::size_t index = 0; index < boxes_.size(); ++index) {
        const Curve& curve = content.curves()[index];
        const QRectF& box = boxes_[index];
        painter.setOpacity(curve.hidden ? 0.35 : 1);
        painter.setPen(curve.pen);
        painter.drawLine(QPointF(box.left(), box.center().y()),
                         QPointF(box.left() + legendKeyWidth - 8, box.center().y()));
        drawLabel(painter, box.adjusted(legendKeyWidth, 0, 0, 0), curve.label, theme.font(legendPixels),
                  curve.sample == &content.sample() ? theme.text : theme.muted);
    }
    painter.setOpacity(1);
}

} // namespace coppice
