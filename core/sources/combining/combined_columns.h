#pragma once

#include "core/data/table.h"

namespace coppice {

constexpr Row noRow = ~Row{0};

/// The column's cells in these rows, under a new name. Where a row is noRow, the cell is missing.
ColumnPtr gathered(const Column& column, std::span<const Row> rows, const QString& name);

/// One piece of a column that is put together.
struct ColumnPiece {
    /// Null for so many missing cells.
    ColumnPtr column;
    std::int64_t rows = 0;
};

/// The pieces, one under another. It has the type of the first that holds any value.
ColumnPtr stacked(const std::vector<ColumnPiece>& pieces, const QString& name);

bool holdsNothing(const Column& column);

/// The cells of `whole` as the files wrote them. Its rows are those of the `parts` in turn, and it has their columns
/// by name. Any other column is given by its values.
std::shared_ptr<const WrittenCells> writtenCellsOfParts(const Table& whole, const std::vector<TablePtr>& parts);

} // namespace coppice
