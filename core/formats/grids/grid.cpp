#include "core/formats/grids/grid.h"

#include "core/base/text.h"
#include "core/formats/grids/spreadsheet_text.h"

#include <cmath>
#include <numeric>

namespace coppice {

Grid Grid::of(std::vector<Heading> headings, std::vector<std::vector<Cell>> rows) {
    const auto count = static_cast<int>(rows.size());
    return {std::move(headings), count, [kept = std::move(rows)](int row, int column) { return kept[row][column]; }};
}

QString plainText(const Grid& grid) {
    QStringList lines(grid.rowCount + 1);
    for (int column = 0; column < grid.columnCount(); ++column) {
        QStringList texts = {grid.headings[column].title};
        qsizetype width = texts.front().size();
        for (int row = 0; row < grid.rowCount; ++row) {
            texts << grid.cell(row, column).text.simplified();
            width = std::max(width, texts.back().size());
        }
        const bool last = column + 1 == grid.columnCount();
        for (int line = 0; line < lines.size(); ++line) {
            const QString& text = texts[line];
            lines[line] += !grid.headings[column].isText ? text.rightJustified(width)
                           : last                        ? text
                                                         : text.leftJustified(width);
            lines[line] += last ? "\n" : "  ";
        }
    }
    return lines.join(QString());
}

QString htmlTable(const Grid& grid) {
    const auto element = [&](const char* tag, int column, const QString& text) {
        const bool isText = grid.headings[column].isText;
        const bool followsFigure = isText && column > 0 && !grid.headings[column - 1].isText;
        const QString align = isText ? R"( align="left")" : R"( align="right")";
        QString content = text.toHtmlEscaped();
        // Qt would make the column as wide as all the lines together, if only <br> parted them.
        if (content.contains('\n'))
            content = "<div" + align + '>' + content.replace('\n', "</div><div" + align + '>') + "</div>";
        return QStringLiteral("<%1%2%3>%4</%1>")
            .arg(tag, align, followsFigure ? R"( style="padding-left: 12px")" : "", content);
    };
    QString html = R"(<table width="100%" cellspacing="0" cellpadding="4"><thead><tr>)";
    for (int column = 0; column < grid.columnCount(); ++column)
        html += element("th", column, grid.headings[column].title);
    html += "</tr></thead>\n";
    for (int row = 0; row < grid.rowCount; ++row) {
        html += row % 2 == 0 ? "<tr>" : "<tr bgcolor=\"#f5f7f9\">";
        for (int column = 0; column < grid.columnCount(); ++column)
            html += element("td", column, grid.cell(row, column).text);
        html += "</tr>\n";
    }
    return html + "</table>\n";
}

void writeCsv(QIODevice& file, const Grid& grid, Progress& progress) {
    progress.begin(tr("Writing"), grid.rowCount);
    std::string line;
    for (int row = -1; row < grid.rowCount; ++row) {
        line.clear();
        for (int column = 0; column < grid.columnCount(); ++column) {
            appendCell(line, (row < 0 ? grid.headings[column].title : grid.cell(row, column).text).toStdString(), ',');
            line += column + 1 < grid.columnCount() ? ',' : '\n';
        }
        file.write(line.data(), std::ssize(line));
        progress.advance();
    }
}

QString clipboardText(const Grid& grid, const std::vector<int>& rows, Progress& progress) {
    const auto line = [&](const std::function<QString(int)>& textOf) {
        QStringList cells;
        for (int column = 0; column < grid.columnCount(); ++column)
            cells << spreadsheetCell(textOf(column).simplified(), '\t');
        return cells.join('\t') + '\n';
    };
    progress.begin(tr("Copying"), std::ssize(rows));
    QString text = line([&](int column) { return grid.headings[column].title; });
    for (const int row : rows) {
        text += line([&](int column) { return grid.cell(row, column).text; });
        progress.advance();
    }
    return text;
}

std::vector<int> sortedGridRows(const Grid& grid, int column, Qt::SortOrder order, Progress& progress) {
    progress.begin(tr("Sorting"), grid.rowCount);
    std::vector<Grid::Cell> cells;
    for (int row = 0; row < grid.rowCount; ++row) {
        cells.push_back(grid.cell(row, column));
        progress.advance();
    }
    std::vector<int> rows(cells.size());
    std::iota(rows.begin(), rows.end(), 0);
    const bool descending = order == Qt::DescendingOrder;
    std::ranges::stable_sort(rows, [&](int first, int second) {
        if (std::isnan(cells[first].value) != std::isnan(cells[second].value))
            return std::isnan(cells[second].value);
        const Grid::Cell& a = cells[descending ? second : first];
        const Grid::Cell& b = cells[descending ? first : second];
        return std::isnan(a.value) ? a.text < b.text : a.value < b.value;
    });
    return rows;
}

} // namespace coppice
