#pragma once

#include "core/data/table.h"
#include "core/sources/delimited/column_builder.h"

namespace coppice {

/// Whether a column's only marks are points before three digits, beside whole numbers: 2.188 and 827.
bool showsThousands(const RawColumn& column);

/// Where a column is read like one of another table.
struct KnownColumn {
    const Table* table = nullptr;
    const Column* column = nullptr;
};

/// buildColumn(), with a correction where the cells mean more than they say: bounds, thousands and birth years. It is
/// only proposed, unless the known column was read that way.
BuiltColumn buildCorrectableColumn(const QString& name, RawColumn raw, const ColumnCensus& census,
                                   const Convention& convention, const MissingCells& missing, KnownColumn known);

} // namespace coppice
