#include "core/data/dates.h"

#include "core/data/numbers.h"

#include <QDate>

#include <algorithm>
#include <array>

namespace coppice {
namespace {

constexpr qint64 julianDayOf1970 = 2440588;

/// A run of digits, or a month's name.
struct DatePart {
    int value = 0;
    int digits = 0;
    bool isMonthName() const { return digits == 0; }
    bool isShort() const { return digits == 1 || digits == 2; }
};

class DateScanner {
public:
    explicit DateScanner(std::string_view text) : rest_(text) {}

    bool atEnd() const { return rest_.empty(); }
    bool sawZone() const { return sawZone_; }
    bool take(char wanted) {
        const bool found = rest_.starts_with(wanted);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }
    /// Skips the marks between a date's parts, and returns the first.
    char takeMarks() {
        const std::size_t count = std::min(rest_.find_first_not_of("-/., "), rest_.size());
        const char first = count > 0 ? rest_.front() : '\0';
        rest_.remove_prefix(count);
        return first;
    }
    std::optional<DatePart> takeDigits(int most = 4) {
        DatePart part;
        for (; !atEnd() && isDigit(rest_.front()) && part.digits < most; ++part.digits, rest_.remove_prefix(1))
            part.value = 10 * part.value + (rest_.front() - '0');
        return part.digits > 0 ? std::optional(part) : std::nullopt;
    }
    bool takeWord(std::string_view word) {
        const bool found = equalsWord(rest_.substr(0, word.size()), word);
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }
    std::optional<DatePart> takePart() {
        static constexpr auto months =
            std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july", "august",
                                             "september", "october", "november", "december"});
        if (const auto number = takeDigits()) {
            for (const std::string_view ordinal : {"st", "nd", "rd", "th"})
                takeWord(ordinal);
            return atEnd() || !isDigit(rest_.front()) ? number : std::nullopt;
        }
        const std::size_t length = std::ranges::find_if_not(rest_, isLetter) - rest_.begin();
        for (int month = 0; month < 12 && length >= 3; ++month)
            if (months[month].size() >= length && takeWord(months[month].substr(0, length)))
                return DatePart{month + 1, 0};
        return std::nullopt;
    }
    /// The seconds after midnight that the rest of the text gives.
    std::optional<double> takeTime() {
        if (atEnd())
            return 0.0;
        if (!take('T') && !take(':') && takeMarks() == '\0')
            return std::nullopt;
        return takeClock();
    }
    /// The rest of the text as hours, minutes and seconds, less its zone's offset.
    std::optional<double> takeClock() {
        const auto hour = takeDigits(2);
        const bool hasMinutes = take(':');
        const auto minute = hasMinutes ? takeDigits(2) : DatePart();
        const auto second = take(':') ? takeDigits(2) : DatePart();
        if (!hour || !minute || !second || hour->value > 24 || minute->value > 59 || second->value > 60)
            return std::nullopt;
        double seconds = 60.0 * minute->value + second->value;
        if (hasMinutes && (take('.') || take(',')))
            for (double place = 0.1; const auto digit = takeDigits(1); place /= 10)
                seconds += digit->value * place;
        if (!take(' ') && !takeWord("\u202f"))
            takeWord("\u00a0");
        const bool afternoon = takeWord("pm") || takeWord("p.m.");
        const bool halfDay = afternoon || takeWord("am") || takeWord("a.m.");
        seconds += 3600.0 * (halfDay ? hour->value % 12 + (afternoon ? 12 : 0) : hour->value);
        take(' ');
        const std::size_t left = rest_.size();
        seconds -= takeZone();
        sawZone_ = rest_.size() < left;
        return atEnd() && (hasMinutes || (halfDay && hour->value <= 12)) ? std::optional(seconds) : std::nullopt;
    }

private:
    double takeZone() {
        for (const std::string_view utc : {"z", "utc", "gmt"})
            takeWord(utc);
        const bool behind = take('-');
        if (!behind && !take('+'))
            return 0;
        const int hours = takeDigits(2).value_or(DatePart()).value;
        take(':');
        return (behind ? -60.0 : 60.0) * (60 * hours + takeDigits(2).value_or(DatePart()).value);
    }

    std::string_view rest_;
    bool sawZone_ = false;
};

/// A year as it was written, and the hundred years in which one of two digits falls.
struct Year {
    DatePart part;
    int first = usualFirstYear;

    int value() const { return part.digits == 2 ? first + (part.value - first % 100 + 100) % 100 : part.value; }
};

std::optional<double> secondsOf(Year year, DatePart month, DatePart day, double time) {
    if (!day.isShort() || month.digits > 2 || (year.part.digits != 2 && year.part.digits != 4))
        return std::nullopt;
    const QDate date(year.value(), month.value, day.value);
    if (!date.isValid())
        return std::nullopt;
    const double seconds = static_cast<double>(date.toJulianDay() - julianDayOf1970) * secondsPerDay + time;
    return isDateValue(seconds) ? std::optional(seconds) : std::nullopt;
}

DateReadings onlyReading(Year year, DatePart month, DatePart day = {1, 1}, double time = 0) {
    const std::optional<double> seconds = secondsOf(year, month, day, time);
    return {seconds, seconds, year.part.digits == 2};
}

/// 2024-03, 03/2024, Mar 2024, 2024 Mar, Mar-24 or MAR24: the first of the month.
DateReadings readMonth(DatePart first, char mark, DatePart second, int firstYear) {
    const auto isYear = [](DatePart part) { return part.digits == 4 && part.value >= 1900 && part.value < 2200; };
    if (isYear(first) && (second.isMonthName() || (second.digits == 2 && mark == '-')))
        return onlyReading({first}, second);
    if (first.digits == 2 && mark == '/' && isYear(second))
        return onlyReading({second}, first);
    // After a space, two digits are more often a day.
    if (first.isMonthName() && (second.digits == 4 || (second.digits == 2 && (mark == '-' || mark == '\0'))))
        return onlyReading({second, firstYear}, first);
    return {};
}

std::optional<double> dateOfNumber(double number) {
    constexpr double spreadsheetDayOf1970 = 25'569;
    constexpr double spreadsheetDayOf2100 = 73'051;
    constexpr double spreadsheetDayOf1910 = 3'654;
    if (number >= spreadsheetDayOf1910 && number < spreadsheetDayOf2100)
        return std::round((number - spreadsheetDayOf1970) * secondsPerDay);
    if (number != std::floor(number))
        return std::nullopt;
    // To the month, the day, the minute or the second.
    QString digits = QString::number(number, 'f', 0);
    if (!QList<qsizetype>{6, 8, 12, 14}.contains(digits.size()))
        return std::nullopt;
    digits = (digits.size() == 6 ? digits + "01" : digits).leftJustified(14, '0');
    digits.insert(12, ':').insert(10, ':').insert(8, ' ').insert(6, '-').insert(4, '-');
    return readDate(digits.toStdString()).dayFirst;
}

std::optional<double> unambiguousNumber(std::string_view cell) {
    const NumberReadings number = readNumber(cell);
    return number.withPoint ? number.withPoint : number.withComma;
}

double withinDay(double seconds) {
    return seconds - std::floor(seconds / secondsPerDay) * secondsPerDay;
}

DateReadings scanDate(DateScanner& scanner, int firstYear) {
    const auto first = scanner.takePart();
    const char mark = scanner.takeMarks();
    const auto second = first ? scanner.takePart() : std::nullopt;
    if (!first || !second)
        return {};
    if (scanner.atEnd())
        return readMonth(*first, mark, *second, firstYear);
    const char secondMark = scanner.takeMarks();
    const auto third = scanner.takeDigits();
    const auto time = scanner.takeTime();
    if (!third || !time)
        return {};

    const Year last{*third, firstYear};
    if (first->isMonthName())
        return onlyReading(last, *first, *second, *time);
    if (!second->isMonthName() && (mark != secondMark || mark == ',' || mark == ' '))
        return {};
    if (first->digits == 4)
        return onlyReading({*first}, *second, *third, *time);
    if (second->isMonthName())
        return onlyReading(last, *second, *first, *time);
    const bool versionNumber = mark == '.' && third->digits == 2 && (first->digits < 2 || second->digits < 2);
    if (versionNumber)
        return {};
    return {secondsOf(last, *second, *first, *time), secondsOf(last, *first, *second, *time), third->digits == 2,
            first->value, second->value};
}

} // namespace

DateReadings readDate(std::string_view cell, int firstYear) {
    DateScanner scanner(cell);
    DateReadings date = scanDate(scanner, firstYear);
    date.hasZone = date.any() && scanner.sawZone();
    return date;
}

DateReadings readKnownDate(std::string_view cell, int firstYear) {
    const std::optional<double> number = unambiguousNumber(cell);
    if (!number)
        return readDate(cell, firstYear);
    const std::optional<double> seconds = dateOfNumber(*number);
    return {seconds, seconds};
}

std::optional<double> readTime(std::string_view cell) {
    if (cell.size() == 8 && cell[2] == '.' && cell[5] == '.')
        return readTime(std::string(cell).replace(2, 1, ":").replace(5, 1, ":"));
    if (cell.empty() || !isDigit(cell.front()))
        return std::nullopt;
    // 1:5 is a score or a ratio.
    const std::size_t colon = cell.find(':');
    if (colon != std::string_view::npos && (colon + 2 >= cell.size() || !isDigit(cell[colon + 2])))
        return std::nullopt;
    DateScanner scanner(cell);
    const std::optional<double> seconds = scanner.takeClock();
    if (!seconds || isTimeValue(*seconds))
        return seconds;
    return scanner.sawZone() ? std::optional(withinDay(*seconds)) : std::nullopt;
}

std::optional<double> readKnownTime(std::string_view cell) {
    if (const std::optional<double> number = unambiguousNumber(cell)) {
        if (*number > 0 && *number < 1)
            return std::round(*number * secondsPerDay);
        const double minutes = std::fmod(*number, 100);
        const double seconds = 36 * (*number - minutes) + 60 * minutes;
        return minutes == std::floor(minutes) && minutes < 60 && isTimeValue(seconds) ? std::optional(seconds)
                                                                                      : std::nullopt;
    }
    const DateReadings date = readDate(cell);
    return date.any() ? withinDay(date.dayFirst ? *date.dayFirst : *date.monthFirst) : readTime(cell);
}

QString timeText(double seconds) {
    if (!isTimeValue(seconds))
        return exactText(seconds);
    constexpr qint64 million = 1'000'000;
    const qint64 micros = std::llround(seconds * million);
    const qint64 whole = micros / million;
    QString text = QString::asprintf("%02lld:%02lld", whole / 3600, whole / 60 % 60);
    if (micros % (60 * million) != 0)
        text += QString::asprintf(":%02lld", whole % 60);
    for (qint64 rest = micros % million, place = million / 10; rest != 0; rest %= place, place /= 10)
        text += (place == million / 10 ? "." : "") + QString::number(rest / place);
    return text;
}

bool isInTheFuture(double seconds) {
    static const qint64 tomorrow = QDate::currentDate().toJulianDay() + 1 - julianDayOf1970;
    return seconds >= static_cast<double>(tomorrow) * secondsPerDay;
}

bool isDateValue(double seconds) {
    return seconds >= -62'135'596'800.0 && seconds < 253'402'300'800.0;
}

QString dateText(double seconds) {
    if (!isDateValue(seconds))
        return exactText(seconds);
    auto day = static_cast<qint64>(std::floor(seconds / secondsPerDay));
    constexpr qint64 million = 1'000'000;
    qint64 micros = std::llround((seconds - static_cast<double>(day) * secondsPerDay) * million);
    day += micros / (86400 * million);
    micros %= 86400 * million;
    QString text = QDate::fromJulianDay(julianDayOf1970 + day).toString(Qt::ISODate);
    if (micros != 0)
        text += ' ' + QTime::fromMSecsSinceStartOfDay(static_cast<int>(micros / 1000)).toString(Qt::ISODate);
    if (micros % million != 0)
        text += exactText(static_cast<double>(micros % million) / million).mid(1);
    return text;
}

} // namespace coppice
