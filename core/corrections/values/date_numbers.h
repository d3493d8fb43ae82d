#pragma once

#include "core/data/correction.h"
#include "core/data/date_origins.h"

namespace coppice {

/// How the column's numbers could be dates, the likeliest first; empty if they are no dates.
std::vector<DateOrigin> possibleOrigins(const Column& column);

/// As dates, or as such numbers.
inline bool holdsDates(const Column& column) {
    return column.type == ColumnType::Date || !possibleOrigins(column).empty();
}

/// "2003-01-15 to 2012-06-30", or that the numbers give no dates.
QString dateRangeText(const Column& numbers, DateOrigin origin);

/// The question what such a column's numbers count from.
std::optional<Correction> askForDateOrigin(const Column& column);

} // namespace coppice
