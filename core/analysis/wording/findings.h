#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/wording/style.h"

namespace coppice {

/// What the analysis found, in a few sentences for someone who reads nothing else. `tree` is null if there is none.
QStringList findingsOf(const Analysis& analysis, const ModelResult& result, const ModelResult* tree,
                       std::optional<double> cutoff, const Style& style);

} // namespace coppice
