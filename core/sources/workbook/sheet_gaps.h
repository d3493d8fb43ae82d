#pragma once

#include <cstdint>

#include <map>
#include <set>
#include <span>
#include <string_view>
#include <vector>

namespace coppice {

/// The cells of a row of tab-separated text, with any quotation marks that enclose them.
std::vector<std::string_view> tabbedCells(std::string_view row);

/// The cells whose stored value is not the one that a spreadsheet program shows. A file tells of them only after its
/// cells, so they are mended last. Rows and columns count from 0.
class SheetGaps {
public:
    /// The value of the top cell stands for those below it too.
    void addMerge(std::int64_t firstRow, std::int64_t lastRow, std::int64_t column);
    /// A formula in a workbook that asks to be calculated when it is opened. Programs that cannot calculate store 0.
    void addDoubtfulFormula(std::int64_t row, std::int64_t column, bool isZero);

    /// By column, the rows of those formulas, where all of the column's are 0.
    const std::map<std::int64_t, std::vector<std::int64_t>>& uncalculated() const { return zeros_; }
    bool isEmpty() const { return merges_.empty() && zeros_.empty(); }

    /// Mends one row, whose cells start at the column `left`. Rows come in order, and their text must last until the
    /// end. Merges that start above the table's rows are headings, and fill nothing.
    void mend(std::int64_t row, std::int64_t left, std::span<std::string_view> cells, bool isHeading);
    std::int64_t filledCells() const { return filled_; }

private:
    struct Merge {
        std::int64_t lastRow = 0;
        std::string_view text;
    };

    /// By first row and column.
    std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> merges_;
    /// Those that have begun, by column.
    std::map<std::int64_t, Merge> open_;
    std::map<std::int64_t, std::vector<std::int64_t>> zeros_;
    std::set<std::int64_t> calculated_;
    std::int64_t filled_ = 0;
};

} // namespace coppice
