#pragma once

#include "core/formats/grids/grid.h"

namespace coppice {

/// A table for the clipboard: tabbed text for a spreadsheet, and HTML, which slides and documents paste as a table.
class CopiedCells {
public:
    /// The headings and `rows`. Any thread may make it.
    CopiedCells(const Grid& grid, const std::vector<int>& rows, Progress& progress);

    void putOnClipboard() const;

private:
    QString text_;
    /// Empty for a table that is too long for any page.
    QString html_;
};

} // namespace coppice
