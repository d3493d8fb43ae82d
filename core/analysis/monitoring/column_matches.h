#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// What the analyst can match by hand.
struct Unmatched {
    /// Columns of the training table's file that the models or the recipe's filter need, and the other table lacks.
    QStringList needed;
    /// Those that it can do without: the target, the weight, and features that no model uses.
    QStringList optional;
    /// The other table's columns that match none of the training table's.
    QStringList spare;
};

/// `read` has had its matches applied.
Unmatched unmatchedColumns(const Analysis& analysis, const Table& read);

/// The columns of the table as it was read that one of its prepared columns is made from.
QStringList sourceNames(const Table& table, const QString& name);

/// The analysis's matches with `more`, which take the place of those that they contradict. Throws if one of `more`
/// names a column that the training table lacks.
ColumnMatches allMatches(const Analysis& analysis, const ColumnMatches& more);
/// For ReadHints::like: the training table as it was read, with its columns under their other names too. Throws as
/// allMatches() does.
TablePtr patternFor(const Analysis& analysis, const ColumnMatches& more);
/// The table with our names for its matched columns, in the same places, and a note that says so. A remembered match
/// applies only if the table lacks our name. Throws if it lacks a column of `more`.
TablePtr withMatches(const Table& read, const Analysis& analysis, const ColumnMatches& more);

} // namespace coppice
