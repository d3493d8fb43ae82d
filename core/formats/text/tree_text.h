#pragma once

#include "core/analysis/analysis.h"

/// A tree as text, with every threshold exact. `result` is a tree.
namespace coppice {

/// One rule per leaf, highest score first, and then a table of any decisions.
QString rulesText(const Analysis& analysis, const ModelResult& result);
/// For Graphviz.
QString dotText(const Analysis& analysis, const ModelResult& result);
/// One indented line per node, up to `mostLines`.
QString outlineText(const Analysis& analysis, const ModelResult& result, int mostLines);

} // namespace coppice
