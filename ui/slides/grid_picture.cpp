#include "ui/slides/grid_picture.h"

#include "ui/drawing/text_drawing.h"
#include "ui/slides/shape_recorder.h"

#include <numeric>

namespace coppice {
namespace {

/// The headings, and then the rows.
using CellRows = std::vector<std::vector<TableShape::Cell>>;

constexpr double gridLineSpacing = 1.22;

CellRows cellsOfGrid(const Grid& grid, const Theme& theme, const std::vector<QColor>& leadColours) {
    constexpr qsizetype longest = 600;
    CellRows rows(grid.rowCount + 1);
    for (int column = 0; column < grid.columnCount(); ++column) {
        QStringList texts;
        for (int row = 0; row < grid.rowCount; ++row) {
            const QString text = grid.cell(row, column).text;
            texts << (text.size() > longest ? text.left(longest) + u'…' : text);
        }
        if (texts.join(QString()).isEmpty())
            continue;
        const Qt::Alignment side = grid.headings[column].isText ? Qt::AlignLeft : Qt::AlignRight;
        rows[0].push_back(
            {.text = grid.headings[column].title, .alignment = side, .isBold = true, .colour = theme.muted});
        for (int row = 0; row < grid.rowCount; ++row) {
            const bool leads = column == 0 && !leadColours.empty();
            rows[row + 1].push_back({.text = texts[row],
                                     .alignment = side,
                                     .isBold = leads,
                                     .colour = leads ? leadColours[row] : theme.text,
                                     .fill = row % 2 == 0 ? theme.panel : QColor()});
        }
    }
    return rows;
}

QFont fontOfCell(const TableShape::Cell& cell, const Theme& theme) {
    return theme.font(qRound(cell.pixels), cell.isBold ? QFont::DemiBold : QFont::Normal);
}

QStringList linesOfCell(const TableShape::Cell& cell, double width, const Theme& theme) {
    TextRuler ruler(fontOfCell(cell, theme), 1.03);
    const double room = width - cell.left - cell.right;
    QStringList lines;
    for (const QString& line : cell.text.split('\n'))
        lines << ruler.measure(line, room).lines(room);
    return lines;
}

/// Figures get their whole width. Words share what is left, which can be more than `room` if there is none.
std::vector<double> columnEdges(const CellRows& rows, double room, const Theme& theme) {
    constexpr double longestWord = 170;
    std::vector<double> least(rows[0].size());
    std::vector<double> most(rows[0].size());
    for (const std::vector<TableShape::Cell>& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const TableShape::Cell& cell = row[column];
            TextRuler ruler(fontOfCell(cell, theme), cell.isBold ? 1.15 : 1.04); // bold is wider than what is measured
            const bool wraps = &row == rows.data() || cell.alignment.testFlag(Qt::AlignLeft);
            for (const QString& line : cell.text.split('\n')) {
                const MeasuredText text = ruler.measure(line, longestWord);
                const double needed =
                    wraps && text.width() > (cell.alignment.testFlag(Qt::AlignLeft) ? 10 : 8) * cell.pixels
                        ? text.widestWord()
                        : text.width();
                least[column] = std::max(least[column], needed + cell.left + cell.right);
                most[column] = std::max(most[column], text.width() + cell.left + cell.right);
            }
        }
    }
    const double allLeast = std::accumulate(least.begin(), least.end(), 0.0);
    const double allMost = std::accumulate(most.begin(), most.end(), 0.0);
    std::vector<double> edges = {0};
    for (std::size_t column = 0; column < least.size(); ++column)
        edges.push_back(edges.back() + (allMost <= room    ? most[column] * room / allMost
                                        : allLeast >= room ? least[column]
                                                           : std::lerp(least[column], most[column],
                                                                       (room - allLeast) / (allMost - allLeast))));
    return edges;
}

TableShape tableInWidth(CellRows rows, double width, int pixels, const Theme& theme) {
    for (std::vector<TableShape::Cell>& row : rows) {
        for (TableShape::Cell& cell : row) {
            cell.pixels = pixels;
            cell.left = cell.right = 0.55 * pixels;
        }
    }
    TableShape table{columnEdges(rows, width, theme), {0}, rows, theme.connector};
    for (const std::vector<TableShape::Cell>& row : rows) {
        qsizetype lines = 1;
        for (std::size_t column = 0; column < row.size(); ++column)
            lines = std::max(lines, linesOfCell(row[column], table.xs[column + 1] - table.xs[column], theme).size());
        const double padding = 1.5 * pixels - 11;
        table.ys.push_back(table.ys.back() + gridLineSpacing * pixels * static_cast<double>(lines) + padding);
    }
    return table;
}

void paintGridCells(QPainter& painter, const TableShape& table, const Theme& theme) {
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
            const TableShape::Cell& cell = table.rows[row][column];
            const QRectF box = table.boxOf(row, column);
            if (cell.fill.isValid())
                painter.fillRect(box.adjusted(0, 0, 1, 0), cell.fill);
            const QStringList lines = linesOfCell(cell, box.width(), theme);
            QRectF line(box.left() + cell.left, 0, box.width() - cell.left - cell.right, gridLineSpacing * cell.pixels);
            line.moveTop(box.center().y() - line.height() * static_cast<double>(lines.size()) / 2);
            for (const QString& words : lines) {
                drawLabel(painter, line, words, fontOfCell(cell, theme), cell.colour, cell.alignment);
                line.translate(0, line.height());
            }
        }
    }
    painter.fillRect(QRectF(0, table.ys[1] - 1, table.xs.back(), 1), table.rule);
}

Picture pictureOfTable(const TableShape& table, const Theme& theme) {
    const auto paint = [table, theme](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        if (auto* recorder = dynamic_cast<ShapeRecorder*>(painter.device()))
            recorder->addTable(table);
        else
            paintGridCells(painter, table, theme);
    };
    return {.size = table.box().size() - QSizeF(1e-6, 0),
            .paint = paint,
            .smallestText = table.rows[0][0].pixels,
            .mostZoom = 1,
            .theme = theme};
}

/// Each page repeats the headings.
std::vector<Picture> tableInPages(const TableShape& whole, double height, const Theme& theme) {
    std::vector<Picture> pages;
    for (std::size_t row = 1; row < whole.rows.size();) {
        TableShape page{whole.xs, {0, whole.ys[1]}, {whole.rows[0]}, whole.rule};
        for (; row < whole.rows.size() &&
               (page.rows.size() == 1 || page.ys.back() + whole.boxOf(row, 0).height() <= height);
             ++row) {
            page.ys.push_back(page.ys.back() + whole.boxOf(row, 0).height());
            page.rows.push_back(whole.rows[row]);
        }
        pages.push_back(pictureOfTable(page, theme));
    }
    for (std::size_t index = 0; index < pages.size(); ++index)
        pages[index].subtitle = tr("Part %1 of %2").arg(index + 1).arg(pages.size());
    return pages;
}

} // namespace

Picture gridPicture(const Grid& grid, const Theme& theme, const std::vector<QColor>& leadColours) {
    const CellRows rows = cellsOfGrid(grid, theme, leadColours);
    if (rows[0].empty())
        throw Error(tr("The table is empty."));
    constexpr int smallest = 12;
    Picture picture = pictureOfTable(tableInWidth(rows, 900, smallest, theme), theme);
    picture.fittedTo = [rows, theme](QSizeF room) {
        for (int pixels = 20;; pixels -= 2) {
            TableShape table = tableInWidth(rows, room.width(), pixels, theme);
            if (pixels > smallest && (table.xs.back() > room.width() + 1e-6 || table.ys.back() > room.height()))
                continue;
            // The rows of a short table share some of the room that is left.
            const double more =
                std::clamp((room.height() - table.ys.back()) / static_cast<double>(table.ys.size()), 0.0, 1.0 * pixels);
            for (std::size_t edge = 1; edge < table.ys.size(); ++edge)
                table.ys[edge] += more * static_cast<double>(edge);
            return pictureOfTable(table, theme);
        }
    };
    picture.inPages = [rows, theme](QSizeF room) {
        // As few pages as there can be, then the largest text, and then pages that are equally full.
        TableShape table = tableInWidth(rows, room.width(), smallest, theme);
        const std::size_t fewest = tableInPages(table, room.height(), theme).size();
        if (const TableShape larger = tableInWidth(rows, room.width(), smallest + 2, theme);
            larger.xs.back() < room.width() + 1e-6 && tableInPages(larger, room.height(), theme).size() == fewest)
            table = larger;
        double height = room.height();
        while (height > 0.5 * room.height() && tableInPages(table, 0.95 * height, theme).size() == fewest)
            height *= 0.95;
        return tableInPages(table, height, theme);
    };
    return picture;
}

Picture chartOverTable(const Picture& chart, Picture table) {
    table.needsGuiThread = chart.needsGuiThread;
    table.fittedTo = [chart, fit = table.fittedTo](QSizeF room) {
        constexpr double leastChart = 230;
        constexpr double chartZoom = 1.1;
        const Picture below = fit({room.width(), 0.3 * room.height()});
        const double height = room.height() - below.size.height() - 8;
        if (height < leastChart || below.size.width() > room.width())
            return fit(room);
        const auto paint = [=](QPainter& painter, const QRectF& box) {
            painter.save();
            below.paint(painter, box.adjusted(0, box.height() - below.size.height(), 0, 0));
            painter.restore();
            painter.translate(box.topLeft());
            painter.scale(chartZoom, chartZoom);
            chart.paint(painter, {QPointF(), QSizeF(box.width(), height) / chartZoom});
        };
        return Picture{.size = room,
                       .paint = paint,
                       .smallestText = std::min(below.smallestText, chartZoom * chart.smallestText),
                       .mostZoom = 1};
    };
    return table;
}

QStringList termsOfGrid(const Grid& grid) {
    QStringList terms;
    for (const Grid::Heading& heading : grid.headings)
        if (!heading.explanation.isEmpty())
            terms << tr("%1: %2").arg(heading.title.simplified(), heading.explanation);
    return terms;
}

} // namespace coppice
