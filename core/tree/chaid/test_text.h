#pragma once

#include "core/tree/split.h"

namespace coppice {

/// "χ² = 263.05, df = 1", or "F = 12.30, df = 2, 888".
QString statisticText(const SplitTest& test);
/// "p = 0.004", and the same called "adjusted p".
QString pText(const SplitTest& test);
QString adjustedPText(const SplitTest& test);
/// Both, as a journal reports them.
QString splitTestText(const SplitTest& test);
/// "0.004", or "< 0.001".
QString pValueText(double pValue);

} // namespace coppice
