#pragma once

#include "core/analysis/study/sample.h"

namespace coppice {

/// The column's values in these rows, in their order. Unlike withRows(), it keeps the category codes that a model
/// knows.
ColumnPtr valuesAt(const Column& column, const Rows& rows);

/// For each of the model's features, how far its accuracy ratio on the sample (R² in regression) falls when that
/// feature's values are shuffled among the rows. It is 0 for a feature that the model does not use, and NaN if the
/// sample has no such figure. It takes about a second at most: a slow model is judged on fewer rows, and if even so it
/// has too many features, the least important are NaN. Begins a stage of `progress`.
std::vector<double> permutationImportance(const Model& model, const Sample& sample, std::uint64_t seed,
                                          Progress& progress);

} // namespace coppice
