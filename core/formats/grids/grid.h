#pragma once

#include "core/base/progress.h"
#include "core/metrics/figures.h"

#include <QIODevice>
#include <QStringList>

#include <functional>

namespace coppice {

/// A table of figures for people to read, whose cells are made on demand.
struct Grid {
    struct Heading {
        QString title;
        /// Explains the figure to someone who has never met it.
        QString explanation = {};
        bool isText = false;
    };
    struct Cell {
        QString text;
        /// What it sorts by; NaN sorts by the text.
        double value = undefined;
    };

    std::vector<Heading> headings;
    int rowCount = 0;
    std::function<Cell(int row, int column)> cell;

    int columnCount() const { return static_cast<int>(headings.size()); }
    static Grid of(std::vector<Heading> headings, std::vector<std::vector<Cell>> rows);
};

/// In aligned columns, for a terminal or a text file.
QString plainText(const Grid& grid);
QString htmlTable(const Grid& grid);
/// As comma-separated UTF-8 that a spreadsheet runs none of.
void writeCsv(QIODevice& file, const Grid& grid, Progress& progress);
/// The headings and `rows`, as a spreadsheet pastes them.
QString clipboardText(const Grid& grid, const std::vector<int>& rows, Progress& progress);
/// Equal rows keep their order, and those without a value come last either way.
std::vector<int> sortedGridRows(const Grid& grid, int column, Qt::SortOrder order, Progress& progress);

} // namespace coppice
