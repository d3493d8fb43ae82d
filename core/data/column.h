#pragma once

#include "core/base/keys.h"
#include "core/base/memory.h"
#include "core/data/text_list.h"

#include <QString>

#include <cmath>
#include <limits>
#include <memory>

namespace coppice {

enum class ColumnType : std::uint8_t { Number, Category, Date };

using Row = std::uint32_t;
using Rows = Buffer<Row>;

constexpr double missingNumber = std::numeric_limits<double>::quiet_NaN();
constexpr int missingCode = -1;
/// In a column recoded to a model's categories: a category that the model's table lacks.
constexpr int unseenCode = -2;

struct Column {
    QString name;
    ColumnType type = ColumnType::Number;
    /// Numbers, or dates as seconds since 1970. Finite, or NaN where missing.
    Buffer<double> numbers;
    /// Positions in `categories`, or missingCode.
    Buffer<std::int32_t> codes;
    /// Distinct, in code point order.
    TextList categories;

    bool isCategory() const { return type == ColumnType::Category; }
    std::int64_t size() const { return isCategory() ? std::ssize(codes) : std::ssize(numbers); }
    bool isMissing(Row row) const { return isCategory() ? codes[row] == missingCode : std::isnan(numbers[row]); }
    /// The cell in full; empty where missing.
    QString text(Row row) const;
    /// A value of this number or date column, in full.
    QString valueText(double value) const;
    /// The code of a category, or unseenCode.
    int codeOf(std::string_view category) const;
};

using ColumnPtr = std::shared_ptr<const Column>;

const Keys<ColumnType>& columnTypes();

} // namespace coppice
