#pragma once

#include "core/base/progress.h"
#include "core/recipe/formula.h"
#include "core/recipe/recipe.h"

namespace coppice {

/// What a recipe did to a table.
struct Preparation {
    struct Outcome {
        /// The column as the step found it; null for a step with a formula, which has that instead.
        ColumnPtr input;
        Formula formula;
        std::int64_t rowsLeft = 0;
    };

    /// In working order, with names and values spelled as in the table.
    Recipe recipe;
    /// One for each step.
    std::vector<Outcome> outcomes;
    /// With every row and nothing grouped.
    TablePtr unfiltered;
    /// Those of the source that were kept; empty if all were.
    Rows rows;
};

/// How closely a table must fit a recipe.
enum class Fit : std::uint8_t {
    Exact,   ///< it has every column, and orders and groups list its values, so that a typing error is refused
    Columns, ///< it has every column
};

/// Applies a recipe to the table as it was read, in place of any earlier one, after leaving out its totals and making
/// its codes missing. Throws an Error that names the step.
TablePtr prepared(const TablePtr& table, const Recipe& recipe, Fit fit, Progress& progress);

enum class Replay : std::uint8_t { EveryRow, Filtered };
/// Another table, spelled and prepared as `training` was. Steps whose columns it lacks are passed over, unless they
/// filter or lead to one of the `required` columns. A table that was prepared before stays as it is.
TablePtr preparedLike(const Table& training, const Table& other, Replay replay, const std::vector<ColumnPtr>& required);

/// For a table that was made from a prepared one, and must not be prepared again.
void markAsPrepared(Table& table);

/// One of the table's steps in words, and for a filter the rows that remain.
QString stepOutcomeText(const Table& table, std::size_t step);

/// The column as a step of that kind finds it or would find it, with every row.
ColumnPtr columnBefore(const Table& table, Step::Kind kind, const QString& name);
/// With every row and nothing grouped: what a formula of the recipe sees.
TablePtr unfilteredOf(const TablePtr& table);

/// These take any table, prepared or not.
const Recipe& recipeOf(const Table& table);
TablePtr sourceOf(const TablePtr& table);
std::int64_t filteredRows(const Table& table);
/// What the recipe calls a column of the table as it was read.
QString preparedName(const Table& table, const QString& sourceName);
/// The category column that tells the column's codes for missing apart; null if there is none.
ColumnPtr codeColumnOf(const Table& table, const Column& column);
/// The row's position in the table as it was read.
Row sourceRow(const Table& table, Row row);

} // namespace coppice
