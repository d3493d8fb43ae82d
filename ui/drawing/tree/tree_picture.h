#pragma once

#include "core/analysis/analysis.h"
#include "ui/drawing/picture.h"

namespace coppice {

/// Which part of a tree a picture shows, and how.
struct TreeLook {
    int top = 0;
    /// Levels below `top`; 0 for all.
    int depth = 0;
    /// 0 for no limit.
    int mostLeaves = 0;
    TreeLayout layout = TreeLayout::Down;
    std::vector<int> folded = {};
    /// A share of the rows, which lights the leaves that it takes.
    std::optional<double> cutoff = {};
    /// Lit instead of those, if it has any nodes.
    Highlight highlight = {};
};

/// It can be fitted to a page, and cut into several. `result` is a tree.
Picture treePicture(const Analysis& analysis, const ModelResult& result, const TreeLook& look = {},
                    const Style& style = {});

/// The current tree for a view of any size: it is laid out and scaled for the box that it is painted in.
Picture treeOnScreen(const Analysis& analysis, const Theme& theme);
/// The height in which that can be read.
int heightOnScreen(const Tree& tree);

/// What a legend calls the leaves that a cut-off takes.
QString cutoffLabel(double share, const Style& style);
/// The leaves of which the cut-off takes only some rows.
std::vector<int> leavesCutThrough(const Analysis& analysis, const ModelResult& result, double share);

} // namespace coppice
