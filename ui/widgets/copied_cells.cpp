#include "ui/widgets/copied_cells.h"

#include "core/formats/grids/spreadsheet_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace coppice {
namespace {

/// A spreadsheet pastes the HTML too, and must run none of it as a formula.
QString inertCell(const QString& text) {
    const QString line = text.simplified();
    return readsAsFormula(line.toStdString()) ? '\'' + line : line;
}

} // namespace

CopiedCells::CopiedCells(const Grid& grid, const std::vector<int>& rows, Progress& progress)
    : text_(clipboardText(grid, rows, progress)) {
    constexpr std::size_t mostRows = 2000;
    if (rows.size() > mostRows)
        return;
    Grid shown{grid.headings, static_cast<int>(rows.size()),
               [&](int row, int column) { return Grid::Cell{inertCell(grid.cell(rows[row], column).text)}; }};
    for (Grid::Heading& heading : shown.headings)
        heading.title = inertCell(heading.title);
    html_ = R"(<meta charset="utf-8">)" + htmlTable(shown);
}

void CopiedCells::putOnClipboard() const {
    auto data = std::make_unique<QMimeData>();
    data->setText(text_);
    if (!html_.isEmpty())
        data->setHtml(html_);
    QGuiApplication::clipboard()->setMimeData(data.release());
}

} // namespace coppice
