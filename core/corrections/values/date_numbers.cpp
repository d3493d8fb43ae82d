#include "core/corrections/values/date_numbers.h"

#include "core/corrections/extent.h"
#include "core/corrections/kinds.h"
#include "core/data/column_names.h"
#include "core/data/dates.h"
#include "core/data/shown_values.h"

namespace coppice {
namespace {

bool isNamedLikeADate(const QString& name) {
    static const QRegularExpression dates = anyWord(
        R"(date|\w*(birth|start|end|open|close|due|issue)date|dt|\w*datum|fecha|data|dato|дата|\w*日付|\w*日期|)"
        R"(timestamp|ts|epoch|unix\w*|created|updated|dob|yyyymm(dd)?|period|month|day|time)");
    static const QRegularExpression spans = anyWord(
        "to date|since|between|until|per|of|days|months|count|amount|income|usage|sales|volume|total|mb|gb|spent");
    const QString words = plainWords(name);
    return words.contains(dates) &&
           (!words.contains(spans) || isNamedLikeABirthDate(name) || words.startsWith("date of"));
}

/// Such as Opened or "Applied on". It might also head an amount, so only recent days of Excel's confirm it.
bool isNamedAfterAnEvent(const QString& name) {
    static const QRegularExpression events(
        "^(opened|closed|issued|applied|approved|booked|originated|disbursed|joined|started|ended|signed( up)?|"
        "registered|ordered|shipped|contacted|hired|born|since|eroffnet|beginn|ouvert|debut|inicio)( (on|at|am|le))?$");
    return plainWords(name).contains(events);
}

} // namespace

std::vector<DateOrigin> possibleOrigins(const Column& column) {
    constexpr std::size_t mostLooked = 2000;
    constexpr std::size_t fewestValues = 10;
    constexpr double year = 365.25 * secondsPerDay;
    std::vector<double> values;
    for (std::size_t row = 0;
         column.type == ColumnType::Number && row < column.numbers.size() && values.size() < mostLooked; ++row)
        if (!std::isnan(column.numbers[row]))
            values.push_back(column.numbers[row]);
    const Extent extent = extentOf(values);
    if (values.size() < fewestValues || extent.width() == 0)
        return {};
    const bool isNamed = isNamedLikeADate(column.name);
    const bool isBirth = isNamedLikeABirthDate(column.name);
    const auto gives = [&](DateOrigin origin, double firstYear, double lastYear) {
        return std::ranges::all_of(values, [&](double value) {
            const double date = dateFrom(value, origin);
            return date >= (firstYear - 1970) * year && date <= (lastYear - 1970) * year;
        });
    };
    // Few other numbers are valid dates digit by digit, so those need no name.
    if (gives(DateOrigin::Digits, 1900, 2100) && (isNamed || extent.low > 1e7 || gives(DateOrigin::Digits, 1990, 2050)))
        return {DateOrigin::Digits};
    if (!isNamed && isNamedAfterAnEvent(column.name) && gives(DateOrigin::Excel, 1995, 2050))
        return {DateOrigin::Excel};
    std::vector<DateOrigin> origins;
    for (const DateOrigin origin : {DateOrigin::Excel, DateOrigin::Sas, DateOrigin::Unix})
        if (isNamed && extent.high > 3000 &&
            gives(origin,
                  isBirth                       ? 1900
                  : origin == DateOrigin::Excel ? 1925
                                                : 1975,
                  2060))
            origins.push_back(origin);
    if (origins.size() > 1 && !gives(origins[0], isBirth ? 1915 : 1975, 2060))
        std::swap(origins[0], origins[1]);
    return origins;
}

QString dateRangeText(const Column& numbers, DateOrigin origin) {
    const Column dates = datesFrom(numbers, origin);
    const Extent extent = extentOf(dates.numbers);
    return extent.low > extent.high ? tr("no dates")
                                    : tr("%1 to %2").arg(shownValue(dates, extent.low), shownValue(dates, extent.high));
}

std::optional<Correction> askForDateOrigin(const Column& column) {
    const std::vector<DateOrigin> origins = possibleOrigins(column);
    if (origins.empty())
        return std::nullopt;
    Correction question{
        dateOriginKind, column.name,
        tr("%1 looks like dates that are stored as numbers. What do they count from?").arg(quoted(column.name))};
    for (const DateOrigin origin : origins) {
        question.values << dateOrigins().key(origin);
        question.evidence << dateOrigins().title(origin) + ": " + dateRangeText(column, origin);
    }
    return question;
}

} // namespace coppice
