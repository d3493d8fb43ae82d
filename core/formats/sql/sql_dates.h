#pragma once

#include <QString>

/// Dates in the SQL that SQLite, PostgreSQL and DuckDB share. They have no date function in common, but all write a
/// date as YYYY-MM-DD HH:MM:SS, followed by its zone if it has one. Each result needs no brackets.
namespace coppice::sql_dates {

/// These take a date's text.
QString digits(const QString& text, int first, int count);
/// Since 1970.
QString days(const QString& text);
QString seconds(const QString& text);
/// By which its zone is ahead of UTC.
QString zoneSeconds(const QString& text);

/// These take seconds since 1970.
QString daysOfSeconds(const QString& seconds);
QString yearOfSeconds(const QString& seconds);
QString monthOfSeconds(const QString& seconds);
QString hourOfSeconds(const QString& seconds);

} // namespace coppice::sql_dates
