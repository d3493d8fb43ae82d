#include "core/sources/workbook/sheet_gaps.h"

#include <algorithm>

namespace coppice {

std::vector<std::string_view> tabbedCells(std::string_view row) {
    std::vector<std::string_view> cells;
    bool inQuotes = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at < row.size(); ++at) {
        inQuotes ^= row[at] == '"';
        if (row[at] == '\t' && !inQuotes) {
            cells.push_back(row.substr(start, at - start));
            start = at + 1;
        }
    }
    cells.push_back(row.substr(start));
    return cells;
}

void SheetGaps::addMerge(std::int64_t firstRow, std::int64_t lastRow, std::int64_t column) {
    if (lastRow > firstRow)
        merges_[{firstRow, column}] = lastRow;
}

void SheetGaps::addDoubtfulFormula(std::int64_t row, std::int64_t column, bool isZero) {
    if (!isZero && calculated_.insert(column).second)
        zeros_.erase(column);
    if (!calculated_.contains(column))
        zeros_[column].push_back(row);
}

void SheetGaps::mend(std::int64_t row, std::int64_t left, std::span<std::string_view> cells, bool isHeading) {
    const auto isWithin = [&](std::int64_t column) { return column >= left && column < left + std::ssize(cells); };
    for (const auto& [column, rows] : zeros_)
        if (isWithin(column) && std::ranges::binary_search(rows, row))
            cells[column - left] = {};
    std::erase_if(open_, [&](const auto& merge) { return merge.second.lastRow < row; });
    for (const auto& [column, merge] : open_) {
        if (!cells[column - left].empty())
            continue;
        cells[column - left] = merge.text;
        ++filled_;
    }
    for (auto merge = merges_.lower_bound({row, 0}); merge != merges_.end() && merge->first.first == row; ++merge)
        if (const std::int64_t column = merge->first.second;
            !isHeading && isWithin(column) && !cells[column - left].empty())
            open_[column] = {merge->second, cells[column - left]};
}

} // namespace coppice
