#pragma once

#include <QHash>
#include <QString>

#include <cstdint>
#include <vector>

namespace coppice {

/// What a cell's format makes of its number.
enum class Shown : std::uint8_t { Number, Percentage, Date, Time };

/// Excel stores a date as a count of days, and only the cell's style tells it from a number.
class NumberFormats {
public:
    /// A format of the workbook's own, with a code such as "d/m/yyyy".
    void define(int format, const QString& code);
    /// Styles are numbered in the order in which they are added.
    void addStyle(int format);
    Shown ofStyle(std::size_t style) const { return style < styles_.size() ? styles_[style] : Shown::Number; }

    /// Days count from 1904, as they did on the Mac, and not from 1900.
    bool from1904 = false;

private:
    QHash<int, Shown> defined_;
    std::vector<Shown> styles_;
};

} // namespace coppice
