#pragma once

#include "core/base/progress.h"
#include "core/data/table.h"
#include "core/recipe/recipe.h"

namespace coppice {

/// Formulas for what the analyst picks without typing.

/// A column's distinct values, with the rows of each.
struct ValueCounts {
    /// In the column's order, or else in natural order. An empty text, last, stands for missing.
    QStringList values;
    std::vector<std::int64_t> rows;
    /// Whether any of a value's rows is among those that were marked.
    std::vector<bool> marked;
};

/// Nothing if the column has more than `most` values.
std::optional<ValueCounts> countValues(const Column& column, const Rows& marked, int most);

/// True of the chosen values, of which an empty one stands for missing. It lists them or the others, whichever are
/// fewer, and is empty if all or none are chosen.
QString conditionOnValues(const Column& column, const QStringList& chosen, const QStringList& others);
/// From `low` to `high`, either of which may be infinite. A date must lie before `high`.
QString conditionOnRange(const Column& column, double low, double high, bool orMissing);
/// The first day of the last so many calendar months, of which the last holds `latest`.
double startOfLastMonths(double latest, int months);

/// The first filter that names this column and no other; null if there is none.
const Step* filterOn(const Recipe& recipe, const QString& column);

} // namespace coppice
