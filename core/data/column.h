#pragma once

#include "core/base/keys.h"
#include "core/base/memory.h"
#include "core/data/text_list.h"

#include <QMap>
#include <QString>

#include <cmath>
#include <limits>
#include <memory>

namespace coppice {

/// An ordered category is held as its ranks, so models treat it as a number and split it only between neighbours.
enum class ColumnType : std::uint8_t { Number, Category, Date, Time, Ordered };

using Row = std::uint32_t;
using Rows = Buffer<Row>;

constexpr double missingNumber = std::numeric_limits<double>::quiet_NaN();
constexpr int missingCode = -1;
/// In a column recoded to a model's categories: a category that the model's table lacks.
constexpr int unseenCode = -2;

/// How a column whose file showed percentages holds 45%.
enum class Percent : std::uint8_t {
    None,
    Points,   ///< as 45, the way text writes it
    Fraction, ///< as 0.45, the way a workbook stores it
};

struct Column {
    QString name;
    ColumnType type = ColumnType::Number;
    /// Numbers, dates as seconds since 1970, times as seconds from midnight, or ranks from 1. Finite, or NaN where
    /// missing.
    Buffer<double> numbers;
    /// Positions in `categories`, or missingCode.
    Buffer<std::int32_t> codes;
    /// Distinct, in code point order; in an ordered column, by rank.
    TextList categories;
    /// Other ways in which the file wrote a category, such as another spelling or an SPSS code, with the category.
    QMap<QString, QString> aliases = {};
    /// Of dates: some were written with a zone, so all are moments in UTC. SQL must know.
    bool hadZones = false;
    Percent percent = Percent::None;
    /// The cells that gave no value, such as text among numbers, as categories; null if there are none.
    std::shared_ptr<const Column> unread = {};

    bool isCategory() const { return type == ColumnType::Category; }
    bool isDateOrTime() const { return type == ColumnType::Date || type == ColumnType::Time; }
    /// Its values are `categories`, in order or not.
    bool hasLabels() const { return isCategory() || type == ColumnType::Ordered; }
    /// The row's position in `categories`; negative if it has none.
    int codeAt(Row row) const {
        return isCategory() ? codes[row] : isMissing(row) ? missingCode : static_cast<int>(numbers[row]) - 1;
    }
    std::int64_t size() const { return isCategory() ? std::ssize(codes) : std::ssize(numbers); }
    bool isMissing(Row row) const { return isCategory() ? codes[row] == missingCode : std::isnan(numbers[row]); }
    /// The cell in full; empty where missing.
    QString text(Row row) const;
    /// One of `numbers`, in full. A threshold between ranks reads as the lower.
    QString valueText(double value) const;
    /// The code of a category, or unseenCode.
    int codeOf(std::string_view category) const;
};

using ColumnPtr = std::shared_ptr<const Column>;

const Keys<ColumnType>& columnTypes();
/// Those that a cell's text can be read as.
const Keys<ColumnType>& readableTypes();

} // namespace coppice
