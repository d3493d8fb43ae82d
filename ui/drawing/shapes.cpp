#include "ui/drawing/shapes.h"

namespace coppice {

SeriesShape SeriesShape::through(const QPolygonF& points, SeriesShape series) {
    for (const QPointF point : points) {
        series.xs.push_back(point.x());
        series.ys.push_back(point.y());
    }
    return series;
}

QString numberFormat(int decimals, bool isShare) {
    const QString fraction = decimals > 0 ? '.' + QString(decimals, '0') : QString();
    return isShare ? '0' + fraction + '%' : "#,##0" + fraction;
}

ShapeScope::ShapeScope(QPainter& painter, const std::function<void(ShapeTaker&)>& begin)
    : taker_(ShapeTaker::of(painter)) {
    if (taker_)
        begin(*taker_);
}

ShapeScope::~ShapeScope() {
    if (taker_)
        taker_->endShape();
}

ShapeScope ShapeScope::card(QPainter& painter, int id, const QRectF& box) {
    return {painter, [&](ShapeTaker& taker) { taker.beginCard(id, box); }};
}

ShapeScope ShapeScope::connector(QPainter& painter, int from, int to, const QPolygonF& corners) {
    return {painter, [&](ShapeTaker& taker) { taker.beginConnector(from, to, corners); }};
}

ShapeScope ShapeScope::table(QPainter& painter) {
    return {painter, &ShapeTaker::beginTable};
}

ShapeScope ShapeScope::chart(QPainter& painter, const Describe& describe) {
    return {painter, [&](ShapeTaker& taker) { describe(taker.beginChart(true)); }};
}

ShapeScope ShapeScope::chartPart(QPainter& painter, const Describe& describe) {
    return {painter, [&](ShapeTaker& taker) {
                ChartShape& latest = taker.beginChart(false);
                if (describe)
                    describe(latest);
            }};
}

} // namespace coppice
