#pragma once

#include "core/formats/scoring/scored_rows.h"
#include "ui/document/focus.h"

namespace coppice {

/// Rows that the analyst can save as a list.
struct RowGroup {
    QString title;
    /// For the file's name.
    QString stem;
    /// The model that ranks them, as a position in the analysis.
    int model = 0;
    /// Whether a row belongs. Without it, the analyst says how many of the first do.
    std::function<bool(const ScoredRows&, Row)> holds = {};
    bool isAll = false;
};

struct RowGroups {
    std::vector<RowGroup> all;
    /// The one that was asked for.
    int first = 0;
};

/// The highest scores, the cut-off, the selected node, each decision, and all rows.
RowGroups rowGroupsFor(const Analysis& analysis, const Focus& focus, RowScope scope, const QString& decision);

} // namespace coppice
