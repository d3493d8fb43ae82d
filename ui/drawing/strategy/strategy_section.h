#pragma once

#include "ui/drawing/report/reporter.h"

namespace coppice {

/// The analyst has given values, rules, a fallback or a champion.
bool hasStrategy(const ChartInput& input);
/// The report's section on it.
void writeStrategySection(Reporter& to);

} // namespace coppice
