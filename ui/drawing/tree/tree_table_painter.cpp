#include "ui/drawing/tree/tree_table_painter.h"

#include "ui/drawing/tree/tree_arrangers.h"

namespace coppice {
namespace {

void paintLeader(QPainter& painter, const TreeDiagram& diagram, const Card& card, const QRectF& visible,
                 const QColor& colour, bool hasHandles) {
    constexpr double shortest = 10;
    const bool afterHandle = card.hidden > 0 || (hasHandles && !card.handle.isEmpty());
    const double from = std::max(visible.left(), (afterHandle ? card.handle.right() : card.box.right()) + 5);
    const double to = std::min(visible.right(), diagram.table().left() - 4);
    if (to - from < shortest)
        return;
    QPen pen(colour, 1.2, Qt::CustomDashLine, Qt::FlatCap);
    pen.setDashPattern({1, 3});
    painter.setPen(pen);
    // From the table's side, so that the dots of all lines stand in columns.
    painter.drawLine(QPointF(to, card.line.center().y()), QPointF(from, card.line.center().y()));
}

void paintCells(QPainter& painter, const TreeDiagram& diagram, const Card& card, const Theme& theme, bool withText) {
    const TreeContent& content = diagram.content();
    const bool isEnd = diagram.isEnd(card);
    for (const LeafTable::Column& column : diagram.table().columns()) {
        const QRectF cell(column.left, card.line.top(), column.width, card.line.height());
        if (!column.text) {
            const double height = isEnd ? std::clamp(0.4 * cell.height(), 8.0, 12.0) : 4;
            paintNodeBar(painter, content, card.node,
                         QRectF(cell.left(), cell.center().y() - height / 2, cell.width(), height),
                         isEnd || content.hasManyClasses() ? 1 : 0.45);
        } else if (column.kind == LeafColumn::Decision) {
            if (isEnd)
                content.tags().paint(painter, cell, content.decision(card.node), content.ink());
        } else if (withText) {
            const double used = drawLabel(
                painter, cell, column.text(content, card.node),
                content.ink().font(treeTextPixels,
                                   column.isBold && isEnd &&
                                           (column.label < 0 || column.label == content.tree().majority(card.node))
                                       ? QFont::DemiBold
                                       : QFont::Normal),
                isEnd ? theme.text : theme.muted, column.alignment);
            if (column.kind == LeafColumn::HoldoutRate && diagram.warnsOf(card))
                paintWarningSign(painter, QPointF(cell.right() - used - LeafTable::signRoom + 7, cell.center().y()),
                                 theme);
        }
    }
}

/// The rate of all rows, and zero where the bars go both ways.
void paintBarLines(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible) {
    const TreeContent& content = diagram.content();
    const LeafTable::Column* bar = diagram.table().find(LeafColumn::Bar);
    const double top = std::max(LeafTable::headingHeight, visible.top());
    const double bottom = std::min(diagram.size().height(), visible.bottom());
    if (!bar || content.hasManyClasses() || bottom <= top)
        return;
    const auto paintLine = [&](double rate, const QColor& colour) {
        painter.fillRect(QRectF(bar->left + bar->width * content.alongBar(rate) - 0.5, top, 1, bottom - top), colour);
    };
    if (content.lowRate() < 0)
        paintLine(0, theme.connector);
    paintLine(content.rate(0), theme.text);
}

} // namespace

void paintTableLines(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, const QRectF& visible,
                     const TreeMarks& marks, bool withText) {
    if (diagram.table().columns().empty())
        return;
    int count = 0;
    for (const int index : diagram.order()) {
        const Card& card = diagram.cards()[index];
        if (card.line.isEmpty())
            continue;
        // In a list, the shade tells leaves from the nodes above them.
        const bool shaded = diagram.layout() == TreeLayout::List ? diagram.isEnd(card) : count++ % 2 == 0;
        if (!card.line.intersects(visible))
            continue;
        const QRectF band(QPointF(diagram.table().left(), card.line.top()), card.line.bottomRight());
        const Glow glow = glowOf(diagram.tree(), card, marks);
        if (card.node == marks.selected)
            painter.fillRect(band, mixed(theme.background, theme.accent, 0.16));
        else if (glow != Glow::None)
            painter.fillRect(band, mixed(theme.background, theme.marker, glow == Glow::Full ? 0.3 : 0.14));
        else if (shaded)
            painter.fillRect(band, theme.panel);
        if (withText)
            paintLeader(painter, diagram, card, visible,
                        diagram.isEnd(card) ? mixed(theme.connector, theme.muted, 0.25) : theme.border, marks.handles);
        paintCells(painter, diagram, card, theme, withText);
    }
    paintBarLines(painter, diagram, theme, visible);
}

void paintTableHeadings(QPainter& painter, const TreeDiagram& diagram, const Theme& theme, double top) {
    const LeafTable& table = diagram.table();
    if (table.columns().empty())
        return;
    const QRectF band(table.left(), std::max(0.0, top), diagram.size().width() - table.left(),
                      LeafTable::headingHeight);
    if (top > 0)
        painter.fillRect(band, theme.background);
    painter.fillRect(QRectF(band.left(), band.bottom() - 1, band.width(), 1), theme.border);
    for (const LeafTable::Column& column : table.columns())
        if (!column.heading.isEmpty())
            drawLabel(painter, QRectF(column.left, band.top(), column.width, band.height() - 2), column.heading,
                      diagram.content().ink().font(treeTextPixels, QFont::DemiBold), theme.muted, column.alignment);
}

} // namespace coppice
