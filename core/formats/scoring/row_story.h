#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/wording/style.h"

namespace coppice {

/// For the window: why a row of the analysis's own table ends in its leaf of the editable tree, and what that means.
QString rowStory(const Analysis& analysis, Row row, const Style& style);
/// Whether the current model can tell one: a tree or a scorecard.
bool hasRowStories(const Analysis& analysis);

} // namespace coppice
