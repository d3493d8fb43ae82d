#pragma once

#include <QString>

#include <string_view>

namespace coppice {

inline bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}
inline bool isLetter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}
inline bool isBlank(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}
inline bool isLineEnd(char byte) {
    return byte == '\n' || byte == '\r';
}

inline std::string_view trimmed(std::string_view cell) {
    while (!cell.empty() && isBlank(cell.front()))
        cell.remove_prefix(1);
    while (!cell.empty() && isBlank(cell.back()))
        cell.remove_suffix(1);
    return cell;
}

bool isAscii(std::string_view cell);
/// Compares with lower-case ASCII text, ignoring the cell's letter case.
bool equalsWord(std::string_view cell, std::string_view word);
/// A name or category as it is kept: trimmed, NFC-normalised, and without invisible marks.
QString cleanText(std::string_view cell);

/// The same for texts that differ only in letter case, width, spacing or a final full stop.
QString looseSpelling(const QString& text);

/// NA, N/A, NaN, null, ?, a lone full stop, or a spreadsheet's error: missing in a number or date column.
bool isMissingMarker(std::string_view cell);
bool isInfinity(std::string_view cell);

} // namespace coppice
