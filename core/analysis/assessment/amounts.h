#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// The amount column, summed over the rows of one sample in each node of a tree. A row's amount counts times its
/// weight, and a missing one as 0.
struct NodeAmounts {
    std::vector<double> totals;
    /// Of the rows of the positive class; all 0 in regression.
    std::vector<double> positiveParts;
    /// What they were summed from.
    ColumnPtr column;
    AssessmentPtr assessment;
};

/// Null if there is none. Throws an Error unless it is a column of numbers.
ColumnPtr amountColumn(const Table& table, const Settings& settings);
/// Says how many of `rows` lack an amount, if any do.
Notes amountNotes(const Table& table, const Settings& settings, std::span<const Row> rows);

/// For a column of amounts of which none is larger than `largest`: "8,420", or from `shortFrom` on "12.35M".
QString amountText(double amount, double largest, double shortFrom);

/// Brings a tree's amounts up to date with its assessments.
void sumAmounts(ModelResult& result, const Experiment& experiment);
/// Null unless the model is a tree, there is an amount, and the sample has its column.
const NodeAmounts* amountsOn(const ModelResult& result, Role role);

} // namespace coppice
