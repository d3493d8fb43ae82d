#pragma once

#include "core/data/import_options.h"

#include <optional>
#include <string_view>

namespace coppice {

constexpr double secondsPerDay = 86400;

/// What a cell may mean as a date, in seconds since 1970. 2024-02-01 has two equal readings, 01/02/2024 two
/// different ones, and 13/02/2024 only one.
struct DateReadings {
    std::optional<double> dayFirst;
    std::optional<double> monthFirst;
    bool twoDigitYear = false;
    /// The numbers that are day and month in some order, where the order is open.
    int firstPart = 0;
    int secondPart = 0;
    bool hasZone = false;

    bool any() const { return dayFirst || monthFirst; }
    std::optional<double> with(DateOrder order) const { return order == DateOrder::DayFirst ? dayFirst : monthFirst; }
};

/// Reads a trimmed cell as a date with an optional time. A time with a zone becomes UTC.
DateReadings readDate(std::string_view cell, int firstYear = usualFirstYear);
/// As readDate(), for a column that is known to hold dates: also 20241231, 202412 and a spreadsheet's count of days.
DateReadings readKnownDate(std::string_view cell, int firstYear = usualFirstYear);

/// Reads a trimmed cell such as 14:30, 2:30:05 PM or 2pm as seconds from midnight.
std::optional<double> readTime(std::string_view cell);
/// As readTime(), for a column that is known to hold times: also 1430, a spreadsheet's fraction of a day, and the time
/// of a date.
std::optional<double> readKnownTime(std::string_view cell);

/// 2024-02-01, followed by the time unless it is midnight.
QString dateText(double seconds);
/// Whether the date lies after today.
bool isInTheFuture(double seconds);
/// Whether the value lies in the years 1 to 9999.
bool isDateValue(double seconds);

/// 14:30, followed by the seconds unless they are zero.
QString timeText(double seconds);
/// Whether the value lies from 00:00 to 24:00.
inline bool isTimeValue(double seconds) {
    return seconds >= 0 && seconds <= secondsPerDay;
}

} // namespace coppice
