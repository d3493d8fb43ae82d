#pragma once

#include "core/formats/grids/grid.h"

#include <string_view>

namespace coppice {

/// Below the headings.
constexpr std::int64_t mostSheetRows = 1'048'575;

/// Fills a sheet, left to right and row by row, below its headings.
class SheetWriter {
public:
    SheetWriter() = default;
    virtual ~SheetWriter() = default;
    Q_DISABLE_COPY_MOVE(SheetWriter)

    /// UTF-8 that stays text, whatever it looks like. Empty text, like NaN below, leaves the cell empty.
    virtual void text(std::string_view value) = 0;
    /// `format` is Excel's, such as "0.0%" or "#,##0"; empty for General.
    virtual void number(double value, std::string_view format = {}) = 0;
    /// In seconds since 1970. One before March 1900, which Excel cannot hold, is written as text.
    virtual void date(double seconds) = 0;
    virtual void endRow() = 0;
};

struct Sheet {
    /// It is made legal and distinct.
    QString name;
    QStringList headings;
    /// Without the headings.
    std::int64_t rowCount = 0;
    /// Writes that many rows, and the same ones each time.
    std::function<void(SheetWriter&)> fill;
};

/// A cell that shows a figure becomes that number in full, formatted as it is shown.
Sheet sheetOf(const QString& name, const Grid& grid);

/// As xlsx. Throws an Error if a sheet has more rows or columns, or a cell more text, than Excel takes.
void writeWorkbook(QIODevice& file, const std::vector<Sheet>& sheets, Progress& progress);

} // namespace coppice
