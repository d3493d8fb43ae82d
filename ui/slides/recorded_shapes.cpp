#include "ui/slides/recorded_shapes.h"

namespace coppice {
namespace {

using Stretch = std::pair<double, double>;

/// Where each run of overlapping stretches starts, and then where the last ends.
std::vector<double> edgesOf(std::vector<Stretch> stretches) {
    constexpr double touch = 1;
    std::ranges::sort(stretches);
    std::vector<double> edges;
    double end = -HUGE_VAL;
    for (const auto& [from, to] : stretches) {
        if (from > end - touch)
            edges.push_back(from);
        end = std::max(end, to);
    }
    edges.push_back(end);
    return edges;
}

std::size_t placeAmong(const std::vector<double>& edges, double at) {
    return std::upper_bound(edges.begin() + 1, edges.end() - 1, at) - edges.begin() - 1;
}

/// Whether it is as tall as a row and lies behind labels, unlike a bar or a mark.
bool fillsCells(const FigureShape& figure, const std::vector<LabelShape>& labels) {
    return figure.outline == FigureShape::Outline::Box && figure.labels.empty() && figure.pen.style() == Qt::NoPen &&
           figure.brush.style() == Qt::SolidPattern && std::ranges::any_of(labels, [&](const LabelShape& label) {
               const QRectF shared = figure.box & label.box;
               return shared.width() > 0.8 * label.box.width() && shared.height() > 0.8 * label.box.height();
           });
}

void fillCells(TableShape& table, const FigureShape& fill) {
    for (std::size_t row = 0; row < table.rows.size(); ++row)
        for (std::size_t column = 0; column < table.rows[row].size(); ++column)
            if (fill.box.contains(table.boxOf(row, column).center()))
                table.rows[row][column].fill = fill.brush.color();
}

} // namespace

TableShape tableOfLabels(const std::vector<LabelShape>& labels, std::vector<SlideShape>& shapes) {
    std::vector<Stretch> across;
    std::vector<Stretch> down;
    for (const LabelShape& label : labels) {
        across.emplace_back(label.box.left(), label.box.right());
        down.emplace_back(label.box.top(), label.box.bottom());
    }
    TableShape table{edgesOf(across), edgesOf(down)};
    table.rows.assign(table.ys.size() - 1, std::vector<TableShape::Cell>(table.xs.size() - 1));
    std::erase_if(shapes, [&](const SlideShape& shape) {
        const auto* figure = std::get_if<FigureShape>(&shape);
        if (!figure || !fillsCells(*figure, labels))
            return false;
        table.xs.front() = std::min(table.xs.front(), figure->box.left());
        table.xs.back() = std::max(table.xs.back(), figure->box.right());
        fillCells(table, *figure);
        return true;
    });
    for (const LabelShape& label : labels) {
        const std::size_t row = placeAmong(table.ys, label.box.center().y());
        const std::size_t column = placeAmong(table.xs, label.box.center().x());
        const QRectF box = table.boxOf(row, column);
        TableShape::Cell& cell = table.rows[row][column];
        // The side to which the text runs stays open, for a wider font.
        cell = {cell.text.isEmpty() ? label.text : cell.text + ' ' + label.text,
                label.alignment,
                label.pixels,
                label.isBold,
                label.colour,
                cell.fill,
                label.alignment.testFlag(Qt::AlignRight) ? 0 : label.box.left() - box.left(),
                label.alignment.testFlag(Qt::AlignLeft) ? 0 : box.right() - label.box.right()};
    }
    return table;
}

} // namespace coppice
