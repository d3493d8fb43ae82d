#pragma once

#include "ui/drawing/shapes.h"

#include <QImage>
#include <QPainterPath>

#include <variant>

/// What a picture is made of on a slide. Places and sizes are in the slide's pixels.
namespace coppice {

/// One outline with the text that stands in it; or text alone, or an image.
struct FigureShape {
    enum class Outline : std::uint8_t { None, Box, Oval, Path };

    Outline outline = Outline::None;
    QRectF box = {};
    /// Of a box's corners.
    double radius = 0;
    QPainterPath path = {};
    QPen pen = Qt::NoPen;
    QBrush brush = Qt::NoBrush;
    std::vector<LabelShape> labels = {};
    /// Clockwise, in degrees, about the middle of its box.
    double angle = 0;
    QImage image = {};
};

struct CardShape {
    int id = 0;
    QRectF box = {};
    std::vector<FigureShape> figures = {};
};

struct ConnectorShape {
    /// The ids of cards.
    int from = 0;
    int to = 0;
    QPolygonF corners = {};
    QPen pen = Qt::NoPen;
};

struct TableShape {
    struct Cell {
        /// Its lines wrap.
        QString text = {};
        Qt::Alignment alignment = Qt::AlignLeft;
        double pixels = 12;
        bool isBold = false;
        QColor colour = {};
        /// Invalid for none.
        QColor fill = {};
        /// Kept free at either side.
        double left = 0;
        double right = 0;
    };

    /// The edges of the columns and of the rows, ascending.
    std::vector<double> xs = {};
    std::vector<double> ys = {};
    std::vector<std::vector<Cell>> rows = {};
    /// Under the headings; invalid for none.
    QColor rule = {};

    QRectF boxOf(std::size_t row, std::size_t column) const {
        return {QPointF(xs[column], ys[row]), QPointF(xs[column + 1], ys[row + 1])};
    }
    QRectF box() const { return {QPointF(xs.front(), ys.front()), QPointF(xs.back(), ys.back())}; }
};

struct PlacedChart {
    ChartShape chart = {};
    /// From the chart's pixels to the slide's.
    QTransform place = {};
};

using SlideShape = std::variant<FigureShape, CardShape, ConnectorShape, TableShape, PlacedChart>;

/// Sets labels in rows and columns as their boxes stand, and takes the fills of whole cells out of `shapes`.
TableShape tableOfLabels(const std::vector<LabelShape>& labels, std::vector<SlideShape>& shapes);

} // namespace coppice
