#include "core/formats/grid.h"

namespace coppice {

Grid Grid::of(std::vector<Heading> headings, std::vector<std::vector<Cell>> rows) {
    const auto count = static_cast<int>(rows.size());
    return {std::move(headings), count, [rows = std::move(rows)](int row, int column) { return rows[row][column]; }};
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
        return QStringLiteral("<%1 align=\"%2\">%3</%1>")
            .arg(tag, grid.headings[column].isText ? "left" : "right", text.toHtmlEscaped().replace('\n', "<br>"));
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

} // namespace coppice
