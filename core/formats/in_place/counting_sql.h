#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/sql/sql_dialect.h"
#include "core/validation/choices.h"

namespace coppice {

/// Whether the current model is a tree with classes and without a weight column, as counting needs.
bool canBeCounted(const Analysis& analysis);
/// Throws an Error that says so otherwise.
void requireCountable(const Analysis& analysis);

/// One SELECT that counts, by leaf of the current tree, the rows of `tableName` that pass the recipe's filters. Its
/// columns are leaf, leaf_rows, outcomes and positives; decision and amount, if the study has them; and year_and_month,
/// if `dateColumn` is not empty.
QString countingSql(const Analysis& analysis, const QString& tableName, SqlDialect dialect, const QString& dateColumn);

/// The column that the validation groups by, if it holds dates.
QString periodColumnOf(const Analysis& analysis, const ValidationChoices& choices);

} // namespace coppice
