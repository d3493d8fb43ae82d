#pragma once

#include "core/formats/grids/workbook.h"
#include "core/formats/office/package.h"

// A worksheet's XML is written here, because libxlsxwriter takes four times as long and drops a number's last digit.

namespace coppice {

constexpr const char* spreadsheetNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/// The looks of a workbook's cells, which its sheets refer to by number.
class CellStyles {
public:
    static constexpr int plain = 0;
    static constexpr int bold = 1;
    static constexpr int wrapped = 2;

    /// Adds the number format if it is new.
    int ofFormat(std::string_view format);
    PackagePart part() const;

private:
    std::vector<std::string> formats_;
};

/// Goes through the sheet once, for its widths and styles, and throws if Excel cannot hold a cell. The part goes
/// through it again when it is written, so all three arguments must outlive it. Each pass advances `progress` by the
/// rows.
PackagePart sheetPart(const Sheet& sheet, CellStyles& styles, Progress& progress);

/// The last cell of the sheet's table, as "$C$12".
QString lastCellOf(const Sheet& sheet);

} // namespace coppice
