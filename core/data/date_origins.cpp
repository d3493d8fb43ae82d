#include "core/data/date_origins.h"

#include "core/data/dates.h"

#include <QDate>

#include <numeric>

namespace coppice {
namespace {

double secondsFrom(double number, DateOrigin origin) {
    constexpr double excelDayOf1970 = 25'569;
    constexpr double sasDayOf1970 = 3653;
    if (origin == DateOrigin::Unix)
        return std::abs(number) < 1e11 ? number : number / 1000;
    if (origin != DateOrigin::Digits)
        return (number - (origin == DateOrigin::Excel ? excelDayOf1970 : sasDayOf1970)) * secondsPerDay;
    if (number != std::floor(number) || number < 1e5 || number >= 1e8)
        return missingNumber;
    const int digits = static_cast<int>(number < 1e6 ? 100 * number + 1 : number);
    const QDate date(digits / 10'000, digits / 100 % 100, digits % 100);
    return date.isValid() ? static_cast<double>(QDate(1970, 1, 1).daysTo(date)) * secondsPerDay : missingNumber;
}

} // namespace

const Keys<DateOrigin>& dateOrigins() {
    static const Keys<DateOrigin> origins = {{DateOrigin::Excel, "excel", QT_TR_NOOP("Excel")},
                                             {DateOrigin::Sas, "sas", QT_TR_NOOP("SAS or Stata")},
                                             {DateOrigin::Unix, "unix", QT_TR_NOOP("Unix")},
                                             {DateOrigin::Digits, "yyyymmdd", QT_TR_NOOP("YYYYMMDD")}};
    return origins;
}

double dateFrom(double number, DateOrigin origin) {
    const double seconds = std::round(secondsFrom(number, origin));
    return !std::isnan(seconds) && isDateValue(seconds) ? seconds : missingNumber;
}

void requireSpreadsheetDays(const Column& dates) {
    const double latest = std::accumulate(dates.numbers.begin(), dates.numbers.end(), -HUGE_VAL,
                                          [](double a, double b) { return std::fmax(a, b); });
    const double day = (latest - secondsFrom(0, DateOrigin::Excel)) / secondsPerDay;
    if (day > 0 && secondsFrom(day, DateOrigin::Sas) < secondsFrom(2060'01'01, DateOrigin::Digits))
        throw Error(tr("%1 holds counts of days, which end on %2 if they are Excel's, and on %3 if they are SAS's or "
                       "Stata's. Leave it as numbers and give its origin: --date-origin COLUMN=excel, or =sas.")
                        .arg(quoted(dates.name), dateText(latest), dateText(secondsFrom(day, DateOrigin::Sas))));
}

Column datesFrom(const Column& numbers, DateOrigin origin) {
    Column dates{numbers.name, ColumnType::Date, numbers.numbers, {}, {}};
    for (double& value : dates.numbers)
        value = dateFrom(value, origin);
    return dates;
}

} // namespace coppice
