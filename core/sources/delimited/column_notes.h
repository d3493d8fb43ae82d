#pragma once

#include "core/sources/delimited/column_builder.h"

namespace coppice {

QString cellsText(std::int64_t cells);

/// Notes categories that may mean missing.
void noteCategories(BuiltColumn& built);

/// Notes two-digit years, with a remedy if they put a date, `futureDate`, in the future.
void noteCentury(const QString& column, const QString& futureDate, ReadingNotes& notes);

/// The notes of all columns, with those that many share said once.
ReadingNotes gatherNotes(const std::vector<BuiltColumn>& columns);

} // namespace coppice
