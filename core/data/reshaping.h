#pragma once

#include "core/data/import_options.h"

#include <span>

namespace coppice {

/// The column with only these rows, and only the categories that they hold. An order keeps all its values.
ColumnPtr withRows(const Column& column, std::span<const Row> rows);
void dropUnusedCategories(Column& column);

/// Numbers and dates as the categories of their texts.
Column asCategories(const Column& column);
/// A text as a number or a date, read as `dialect` says where it could be read two ways; NaN if it is none.
double valueOfText(std::string_view text, ColumnType type, const Dialect& dialect);
/// What cannot be converted is missing. A number is a date if it is like 20241231, or a spreadsheet's count of days.
Column converted(const Column& column, ColumnType type, const Dialect& dialect);
Column withMissing(Column column, const QStringList& codes);
/// Of categories. A value that `order` lacks is missing.
Column ordered(const Column& column, const QStringList& order);

/// Positions in `texts`, in natural order: A1, A2, A10, B1. Numbers come first, by value.
std::vector<int> naturalOrder(const TextList& texts);
QStringList inNaturalOrder(const TextList& texts);

} // namespace coppice
