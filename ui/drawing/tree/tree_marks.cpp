#include "ui/drawing/tree/tree_marks.h"

#include "ui/drawing/text_drawing.h"

namespace coppice {

Glow glowOf(const Tree& tree, const Card& card, const TreeMarks& marks) {
    if (marks.lit.empty())
        return Glow::None;
    const auto isWhole = [&](int id) { return marks.lit[id] && !std::ranges::binary_search(marks.litInPart, id); };
    if (marks.lit[card.node])
        return isWhole(card.node) ? Glow::Full : Glow::Part;
    bool any = false;
    bool everyLeaf = true;
    for (int id = card.node + 1; id <= card.node + card.hidden; ++id) {
        any = any || marks.lit[id];
        everyLeaf = everyLeaf && (isWhole(id) || !tree.nodes[id].isLeaf());
    }
    return !any ? Glow::None : everyLeaf ? Glow::Full : Glow::Part;
}

void paintGlow(QPainter& painter, const QRectF& box, double radius, double width, Glow glow, const Theme& theme) {
    if (glow == Glow::None)
        return;
    QPen pen(theme.style.isGrey() ? theme.text : theme.marker, theme.style.isGrey() ? 0.6 * width : width,
             Qt::SolidLine, Qt::FlatCap);
    if (glow == Glow::Part)
        pen.setDashPattern({1.8, 1.4});
    const double out = pen.widthF() / 2;
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box.adjusted(-out, -out, out, out), radius + out, radius + out);
}

void paintWarningSign(QPainter& painter, QPointF centre, const Theme& theme) {
    const QColor red = theme.shown(QColor(0xb3261e));
    painter.setPen(QPen(red, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(red);
    painter.drawPolygon(QPolygonF({centre + QPointF(0, -5), centre + QPointF(5.5, 4.5), centre + QPointF(-5.5, 4.5)}));
    painter.setPen(QPen(Qt::white, 1.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre + QPointF(0, -2.2), centre + QPointF(0, 0.6));
    painter.drawLine(centre + QPointF(0, 3.1), centre + QPointF(0, 3.2));
}

void paintEditSign(QPainter& painter, QPointF centre, const Theme& theme, double radius) {
    painter.setPen(QPen(Qt::white, 1));
    painter.setBrush(theme.shown(QColor(0x6a51a3)));
    painter.drawEllipse(centre, radius, radius);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    const QPolygonF pencil({{-4, 4}, {-3.4, 1.2}, {2, -4.2}, {4.2, -2}, {-1.2, 3.4}});
    painter.drawPolygon(QTransform::fromScale(radius / 8, radius / 8).map(pencil).translated(centre));
}

void paintClassPatch(QPainter& painter, const QRectF& box, const ClassPatch& patch) {
    constexpr double pitch = 3.5;
    painter.fillRect(box, patch.colour);
    if (patch.hatching == Qt::SolidPattern)
        return;
    // Line by line, since a patterned brush becomes a bitmap in a PDF, and SVG ignores clipping.
    const double lean = patch.hatching == Qt::VerPattern ? 0 : box.height();
    const bool rises = patch.hatching == Qt::BDiagPattern;
    QList<QLineF> lines;
    for (int count = 0; (count + 0.5) * pitch < box.width() + lean; ++count) {
        const double start = box.left() - lean + (count + 0.5) * pitch;
        const auto pointAt = [&](double along) {
            return QPointF(start + along * lean,
                           rises ? box.bottom() - along * box.height() : box.top() + along * box.height());
        };
        lines << (lean == 0 ? QLineF(pointAt(0), pointAt(1))
                            : QLineF(pointAt(std::max(0.0, (box.left() - start) / lean)),
                                     pointAt(std::min(1.0, (box.right() - start) / lean))));
    }
    painter.setPen(QPen(patch.colour.lightness() < 140 ? Qt::white : Qt::black, 0.9, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(lines);
}

void paintNodeBar(QPainter& painter, const TreeContent& content, int node, const QRectF& bar, double opacity) {
    const auto faded = [opacity](const QColor& colour) { return withAlpha(colour, opacity); };
    const Tree& tree = content.tree();
    if (content.hasManyClasses()) {
        double left = bar.left();
        for (int label = 0; label < tree.classCount; ++label) {
            const double width = bar.width() * tree.rate(node, label);
            if (width > 0)
                paintClassPatch(painter, QRectF(left, bar.top(), width, bar.height()), content.classPatch(label));
            left += width;
        }
        return;
    }
    const Theme& ink = content.ink();
    const double zero = bar.left() + bar.width() * content.alongBar(0);
    const double end = bar.left() + bar.width() * content.alongBar(content.rate(node));
    const bool ownBlue = ink.style.lowColour.isEmpty() && !ink.style.isGrey();
    const QColor low = ownBlue ? mixed(ink.negative, Theme::light().accent, 0.5) : ink.negative;
    if (end != zero)
        fillRounded(painter, QRectF(std::min(zero, end), bar.top(), std::max(1.0, std::abs(end - zero)), bar.height()),
                    2, faded(content.rate(node) >= content.rate(0) ? ink.positive : low));
}

} // namespace coppice
