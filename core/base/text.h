#pragma once

#include <QString>
#include <QStringList>

#include <cstdint>
#include <string_view>

namespace coppice {

/// Translates text that belongs to no QObject.
QString tr(const char* text);
/// Translates text in which %n stands for a count. `many` and `one` are its English forms.
QString plural(const char* many, const char* one, double count);

inline QString fromUtf8(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// 12,345
QString countText(double count);
/// "1 row", "12,345 rows"
QString rowsText(double rows);
QString leavesText(double leaves);
QString columnsText(double columns);
/// 12.3%. A share that is not quite none or all never prints as 0% or 100%. NaN is a dash.
QString percentText(double share, int decimals = 1);
/// NaN is a dash.
QString fixedText(double value, int decimals = 3);
/// About `digits` significant digits, with thousands marks, for reading. NaN is a dash.
QString numberText(double value, int digits = 4);
/// The shortest text that reads back as the same double.
QString exactText(double value);
QString bytesText(double bytes);
/// The double nearest to the value written with so many significant digits.
double roundToDigits(double value, int digits);

/// In quotation marks, on one line, and cut if very long.
QString quoted(const QString& text);
/// "a, b, c and 4 more"
QString listText(const QStringList& items, int most = 5);
/// The whole number that a flag was given. Throws a usage error for anything else.
qint64 parseWhole(const QString& word, qint64 least, qint64 most);

/// Up to three of `names` that are most like `wanted`, nearest first.
QStringList nearestNames(const QString& wanted, const QStringList& names);

} // namespace coppice
