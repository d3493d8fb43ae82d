#pragma once

#include "core/data/import_options.h"

#include <span>

namespace coppice {

/// The column with only these rows, and only the categories that they hold. An order keeps all its values.
ColumnPtr withRows(const Column& column, std::span<const Row> rows);
void dropUnusedCategories(Column& column);

/// For Column::unread: the cells whose text has no value among `values`, and is no marker of a missing one.
ColumnPtr unreadCells(const Buffer<std::int32_t>& codes, const TextList& texts, const std::vector<double>& values);
/// The unread cells of both, or of the first where both have one. Either may be null.
ColumnPtr unreadOfBoth(const ColumnPtr& first, const ColumnPtr& second);

/// The cell's value in full, or else what could not be read as one.
QString cellText(const Column& column, Row row);

/// Numbers, dates and times as the categories of their texts.
Column asCategories(const Column& column);
/// A text that is known to be a number, date or time, so also `36 months`, 20241231 or 1430. It is read as `dialect`
/// says where it could be read two ways; NaN if it is none.
double valueOfText(std::string_view text, ColumnType type, const Dialect& dialect);
/// What cannot be converted is missing.
Column converted(const Column& column, ColumnType type, const Dialect& dialect);
Column withMissing(Column column, const QStringList& codes);
/// Of categories. A value that `order` lacks is missing.
Column ordered(const Column& column, const QStringList& order);

/// Positions in `texts`, in natural order: A1, A2, A10, B1. Numbers come first, by value.
std::vector<int> naturalOrder(const TextList& texts);
/// The same for a column's categories, but labels that stand for numeric codes are in the order of those.
std::vector<int> naturalOrder(const Column& column);
QStringList inNaturalOrder(const Column& column);

} // namespace coppice
