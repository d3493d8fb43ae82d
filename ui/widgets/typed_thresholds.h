#pragma once

#include "core/data/import_options.h"
#include "core/tree/split.h"

namespace coppice {

/// Each threshold of a split, as short as still selects the same rows.
QStringList thresholdLabels(const Split& split, const ColumnPtr& column);
/// The same for a field: "30; 45".
QString thresholdsToType(const Split& split, const ColumnPtr& column, const Dialect& dialect);
/// What such a field holds, rising. Throws an Error that says what to type.
std::vector<double> typedThresholds(const QString& text, const Column& column, const Dialect& dialect);

} // namespace coppice
