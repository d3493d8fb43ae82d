#pragma once

#include "core/analysis/analysis.h"
#include "ui/drawing/picture.h"

namespace coppice {

/// The branch under `top`, down to `depth` levels; 0 for all. `result` is a tree.
Picture treePicture(const Analysis& analysis, const ModelResult& result, int top = 0, int depth = 0);

} // namespace coppice
