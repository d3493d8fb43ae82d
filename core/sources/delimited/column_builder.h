#pragma once

#include "core/data/correction.h"
#include "core/sources/delimited/conventions.h"

namespace coppice {

/// A finished column, and what the analyst should know about how it was read.
struct BuiltColumn {
    std::shared_ptr<Column> column;
    ReadingNotes notes;
    /// Missing markers in a number or date column, and how many cells held them.
    QStringList markers;
    std::int64_t markedCells = 0;
    /// The file writes all its values like -12.5.
    bool wasPlain = false;
    /// Categories such as NA, which other programs would call missing.
    QStringList keptMarkers;
    /// A number with a flag or unit, which was not read as a number.
    QString flagged;
    /// The flags and units that were left out of its numbers.
    QStringList droppedUnits;
    /// Some of its dates are written as counts of days.
    bool countsDays = false;
    std::optional<Correction> correction;
};

BuiltColumn buildColumn(const QString& name, RawColumn raw, const ColumnCensus& census, const Convention& convention,
                        const MissingCells& missing);

} // namespace coppice
