#include "ui/drawing/chart/line_labels.h"

#include "ui/drawing/text_drawing.h"

#include <cmath>
#include <optional>

namespace coppice {
namespace {

/// Points along the line, a few pixels apart.
QPolygonF evenPoints(const LabelledLine& line) {
    constexpr double pitch = 5;
    QPolygonF points;
    double next = 0;
    for (const QPolygonF& part : line.parts) {
        for (qsizetype end = 1; end < part.size(); ++end) {
            const QLineF piece(part[end - 1], part[end]);
            while (next < piece.length()) {
                points << piece.pointAt(next / piece.length());
                next += pitch;
            }
            next -= piece.length();
        }
    }
    return points;
}

struct LabelPlace {
    QPointF anchor;
    QPointF corner;
    QRectF box;
    double cost = HUGE_VAL;
};

/// Short pointers are best, from where the line stands apart from the others.
LabelPlace bestPlace(const QPolygonF& own, const QPolygonF& others, QSizeF size,
                     const std::function<bool(const QRectF&)>& isFree) {
    LabelPlace best;
    for (qsizetype index = own.size() / 10; index < own.size() * 9 / 10; index += 3) {
        const QPointF anchor = own[index];
        double apart = 14;
        for (const QPointF other : others)
            apart = std::min(apart, (other - anchor).manhattanLength());
        const double along = std::abs(static_cast<double>(index) / static_cast<double>(own.size()) - 0.45);
        for (const double reach : {8, -8, 18, -18, 32, -32, 52, -52, 80, -80}) {
            const QPointF corner = anchor + QPointF(reach, reach);
            const QRectF box(reach > 0 ? corner - QPointF(0, 3) : corner - QPointF(size.width(), size.height() - 3),
                             size);
            if (const double cost = std::abs(reach) - 8 * apart + 30 * along; cost < best.cost && isFree(box))
                best = {anchor, corner, box, cost};
        }
    }
    return best;
}

} // namespace

void paintLineLabels(QPainter& painter, const std::vector<LabelledLine>& lines, const QRectF& area,
                     std::vector<QRectF> taken, const Theme& theme) {
    const QFont font = theme.font(12, QFont::Medium);
    std::vector<QPolygonF> points;
    std::ranges::transform(lines, std::back_inserter(points), evenPoints);
    for (std::size_t line = 0; line < lines.size(); ++line) {
        QPolygonF others;
        for (std::size_t other = 0; other < lines.size(); ++other)
            if (other != line)
                others << points[other];
        const QPolygonF all = others + points[line];
        const auto isFree = [&](const QRectF& box) {
            const QRectF padded = box.adjusted(-3, -2, 3, 2);
            return area.contains(box) &&
                   std::ranges::none_of(taken, [&](const QRectF& each) { return each.intersects(padded); }) &&
                   std::ranges::none_of(all, [&](QPointF point) { return padded.contains(point); });
        };
        const QSizeF size(std::min(180.0, QFontMetricsF(font).horizontalAdvance(lines[line].name) + 4), 15);
        const LabelPlace place = bestPlace(points[line], others, size, isFree);
        if (place.box.isNull())
            continue;
        taken.push_back(place.box);
        taken.push_back(QRectF(place.anchor, place.corner).normalized());
        painter.setPen(QPen(theme.text, 0.7));
        painter.drawLine(place.anchor, place.corner);
        painter.setBrush(theme.background);
        painter.drawEllipse(place.anchor, 2.2, 2.2);
        drawLabel(painter, place.box, lines[line].name, font, theme.text, Qt::AlignHCenter);
    }
}

} // namespace coppice
