#pragma once

#include "core/data/column.h"

namespace coppice {

/// What a date that is stored as a number counts from.
enum class DateOrigin : std::uint8_t {
    Excel,  ///< days from 30 December 1899
    Sas,    ///< days from 1960, as in Stata too
    Unix,   ///< seconds from 1970, or milliseconds where seconds would pass the year 5000
    Digits, ///< YYYYMMDD or YYYYMM
};

const Keys<DateOrigin>& dateOrigins();

/// In seconds since 1970; NaN if the number is no such date.
double dateFrom(double number, DateOrigin origin);
/// Throws if counts of days that were read as a spreadsheet's end so early that they are likelier to be SAS's.
void requireSpreadsheetDays(const Column& dates);
Column datesFrom(const Column& numbers, DateOrigin origin);

} // namespace coppice
