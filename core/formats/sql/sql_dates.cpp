#include "core/formats/sql/sql_dates.h"

namespace coppice {
namespace {

/// Rounded down, whether the engine divides whole numbers as such or, like DuckDB, does not. SQLite may lack FLOOR.
QString wholeQuotient(const QString& dividend, int divisor) {
    return QStringLiteral("ROUND(%1 / %2 - 0.499)").arg(dividend, QString::number(divisor));
}

/// The two terms of Meeus's algorithm that give the year and the month, in a calendar that starts in March.
std::pair<QString, QString> meeusTerms(const QString& seconds) {
    const QString day = QStringLiteral("(%1 + 2442113 + FLOOR((3 * FLOOR((%1 + 573371.75) / 36524.25) + 3) / 4))")
                            .arg(sql_dates::daysOfSeconds(seconds));
    const QString years = QStringLiteral("FLOOR((%1 - 122.1) / 365.25)").arg(day);
    return {years, QStringLiteral("FLOOR((%1 - FLOOR(365.25 * %2)) / 30.6001)").arg(day, years)};
}

} // namespace

QString sql_dates::digits(const QString& text, int first, int count) {
    return QStringLiteral("CAST(SUBSTR(%1, %2, %3) AS INTEGER)")
        .arg(text, QString::number(first), QString::number(count));
}

QString sql_dates::days(const QString& text) {
    const QString year = digits(text, 1, 4);
    const QString month = digits(text, 6, 2);
    const QString afterFebruary = year + " + " + wholeQuotient('(' + month + " + 9)", 12);
    const QString centuries = wholeQuotient('(' + afterFebruary + " + 99)", 100);
    return QStringLiteral("CAST(367 * %1 - %2 - %3 + %4 + %5 - 719559 AS INTEGER)")
        .arg(year, wholeQuotient("7 * (" + afterFebruary + ')', 4), wholeQuotient("3 * " + centuries, 4),
             wholeQuotient("275 * " + month, 9), digits(text, 9, 2));
}

QString sql_dates::seconds(const QString& text) {
    // The time, or its seconds, may be absent: the leading zero then stands alone.
    return QStringLiteral("(86400 * CAST(%2 AS DOUBLE PRECISION) + (3600 * CAST('0' || SUBSTR(%1, 12, 2) AS INTEGER) + "
                          "60 * CAST('0' || SUBSTR(%1, 15, 2) AS INTEGER) + CAST('0' || REPLACE(SUBSTR(%1, 17, "
                          "LENGTH(SUBSTR(%1, 17)) - "
                          "LENGTH(LTRIM(SUBSTR(%1, 17), ':.0123456789'))), ':', '') AS DOUBLE PRECISION)))")
        .arg(text, days(text));
}

QString sql_dates::zoneSeconds(const QString& text) {
    const QString zone =
        QStringLiteral("REPLACE(LTRIM(UPPER(SUBSTR(%1, 17)), ':.0123456789 ZUTCGM'), ':', '')").arg(text);
    return QStringLiteral("(3600 * CAST(SUBSTR(%1, 1, 1) || '0' || SUBSTR(%1, 2, 2) AS INTEGER) + "
                          "60 * CAST(SUBSTR(%1, 1, 1) || '0' || SUBSTR(%1, 4, 2) AS INTEGER))")
        .arg(zone);
}

QString sql_dates::daysOfSeconds(const QString& seconds) {
    return "FLOOR(" + seconds + " / 86400.0)";
}

QString sql_dates::yearOfSeconds(const QString& seconds) {
    const auto [years, months] = meeusTerms(seconds);
    return QStringLiteral("(%1 - 4716 + FLOOR(%2 / 14))").arg(years, months);
}

QString sql_dates::monthOfSeconds(const QString& seconds) {
    return QStringLiteral("(%1 - 1 - 12 * FLOOR(%1 / 14))").arg(meeusTerms(seconds).second);
}

QString sql_dates::hourOfSeconds(const QString& seconds) {
    return QStringLiteral("(FLOOR(%1 / 3600.0) - 24 * %2)").arg(seconds, daysOfSeconds(seconds));
}

} // namespace coppice
