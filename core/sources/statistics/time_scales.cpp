#include "core/sources/statistics/time_scales.h"

#include "core/data/dates.h"

#include <QDate>
#include <QMap>
#include <QRegularExpression>

#include <array>

namespace coppice {
namespace {

double secondsAt(QDate day) {
    return static_cast<double>(QDate(1970, 1, 1).daysTo(day)) * secondsPerDay;
}

TimeScale countedFrom(QDate first, double secondsEach) {
    return {ColumnType::Date,
            [start = secondsAt(first), secondsEach](double count) { return start + count * secondsEach; }};
}

/// In SAS the years 4000 and 8000 have no leap day, which shows in 31 December 9999, its usual "never".
TimeScale inSasCalendar(double secondsEach) {
    const std::array skipped = {secondsAt(QDate(4000, 2, 29)), secondsAt(QDate(8000, 2, 29))};
    return {ColumnType::Date, [start = secondsAt(QDate(1960, 1, 1)), secondsEach, skipped](double count) {
                double seconds = start + count * secondsEach;
                for (const double leapDay : skipped)
                    seconds += seconds >= leapDay ? secondsPerDay : 0;
                return seconds;
            }};
}

TimeScale timeOfDay() {
    return {ColumnType::Time, std::identity()};
}

/// Stata counts weeks, months, quarters and half-years from 1960. Each stands for its first day.
TimeScale periodsFrom1960(int perYear) {
    return {ColumnType::Date, [perYear](double count) {
                if (std::abs(count) > 1e6)
                    return missingNumber;
                const int years = static_cast<int>(std::floor(count / perYear));
                const int rest = static_cast<int>(std::floor(count)) - years * perYear;
                const QDate year(1960 + years, 1, 1);
                if (!year.isValid())
                    return missingNumber;
                return secondsAt(perYear == 52 ? year.addDays(7 * rest) : year.addMonths(rest * 12 / perYear));
            }};
}

/// A clock that counted leap seconds is ahead by one for each of these months that has begun.
double withoutLeapSeconds(double seconds) {
    static constexpr auto months = std::to_array(
        {197207, 197301, 197401, 197501, 197601, 197701, 197801, 197901, 198001, 198107, 198207, 198307, 198507, 198801,
         199001, 199101, 199207, 199307, 199407, 199601, 199707, 199901, 200601, 200901, 201207, 201507, 201701});
    for (const int month : months)
        seconds -= seconds >= secondsAt(QDate(month / 100, month % 100, 1)) + 1 ? 1 : 0;
    return seconds;
}

/// Whether the format, without its width, is one of the alternatives.
bool isOneOf(const QString& format, const char* alternatives) {
    return QRegularExpression(QStringLiteral("^(%1)[0-9.]*$").arg(alternatives),
                              QRegularExpression::CaseInsensitiveOption)
        .match(format)
        .hasMatch();
}

} // namespace

std::optional<TimeScale> sasTimeScale(const QString& format) {
    if (isOneOf(format, "DATETIME|DATEAMPM|MDYAMPM|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|(E|B|IS)8601(DN|DT|DX|DZ|LX)|NLDATM["
                        "A-Z]*|EURDFDT"))
        return inSasCalendar(1);
    if (isOneOf(
            format,
            "DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONYY|YYMON|JULIAN|JULDAY|WEEKDAT[EX]|WORDDAT[EX]|"
            "WEEK[UVW]|WEEKDAY|DOWNAME|DAY|MONTH|MONNAME|QTRR?|YEAR|(E|B|IS)8601DA|NLDATE[A-Z]*|EURDF[A-Z]+|MINGUO|"
            "NENGO"))
        return inSasCalendar(secondsPerDay);
    if (isOneOf(format, "TIME|TIMEAMPM|TOD|HHMM|HOUR|MMSS|(E|B|IS)8601(TM|TZ|LZ)|NLTIM[A-Z]*"))
        return timeOfDay();
    return std::nullopt;
}

std::optional<TimeScale> spssTimeScale(const QString& format) {
    if (isOneOf(format, "[AEJS]?DATE|DATETIME|YMDHMS|QYR|MOYR|WKYR"))
        return countedFrom(QDate(1582, 10, 14), 1);
    if (isOneOf(format, "[DM]?TIME"))
        return timeOfDay();
    return std::nullopt;
}

std::optional<TimeScale> stataTimeScale(const QString& format) {
    static const QRegularExpression parts("^%-?(?:t([cCdwmqh])|d)(.*)");
    static const QRegularExpression clockAlone("^(?:HH|Hh|hH|hh|MM|mm|SS|ss|s+|am|AM|[:._ ])+$");
    static const QMap<QString, int> periods = {{"w", 52}, {"m", 12}, {"q", 4}, {"h", 2}};
    const QRegularExpressionMatch match = parts.match(format);
    const QString unit = match.captured(1);
    const QDate first(1960, 1, 1);
    if (!match.hasMatch())
        return std::nullopt;
    if (periods.contains(unit))
        return periodsFrom1960(periods[unit]);
    if (unit.isEmpty() || unit == "d")
        return countedFrom(first, secondsPerDay);
    if (clockAlone.match(match.captured(2)).hasMatch())
        return TimeScale{ColumnType::Time, [](double count) {
                             return count / 1000 - secondsPerDay * std::floor(count / 1000 / secondsPerDay);
                         }};
    return TimeScale{ColumnType::Date, [start = secondsAt(first), leaps = unit == "C"](double count) {
                         const double seconds = (1000 * start + count) / 1000;
                         return leaps ? withoutLeapSeconds(seconds) : seconds;
                     }};
}

} // namespace coppice
