#pragma once

#include <QString>

namespace coppice {

/// A spreadsheet's name for the column that is so many from the first: A, B, … Z, AA.
inline QString columnLetters(std::int64_t column) {
    const QString last(QChar(static_cast<char>('A' + column % 26)));
    return column < 26 ? last : columnLetters(column / 26 - 1) + last;
}

} // namespace coppice
