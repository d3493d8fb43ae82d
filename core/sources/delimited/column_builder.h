#pragma once

#include "core/sources/delimited/conventions.h"

namespace coppice {

/// A finished column, and what the analyst should know about how it was read.
struct BuiltColumn {
    std::shared_ptr<Column> column;
    QStringList notes;
    /// Missing markers in a number or date column, and how many cells held them.
    QStringList markers;
    std::int64_t markedCells = 0;
    /// The file writes all its values like -12.5.
    bool wasPlain = false;
    /// Categories such as NA, which other programs would call missing.
    QStringList keptMarkers;
};

BuiltColumn buildColumn(const QString& name, RawColumn raw, const ColumnCensus& census, const Convention& convention,
                        const MissingCells& missing);

/// The notes of all columns, with those that many share said once.
QStringList gatherNotes(const std::vector<BuiltColumn>& columns);

} // namespace coppice
