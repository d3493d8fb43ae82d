#pragma once

#include "core/analysis/analysis.h"
#include "ui/drawing/report/report_document.h"

namespace coppice {

/// What the analyst's cut-off takes of the judged sample.
void reportCutoff(ReportDocument& report, const Analysis& analysis, const ModelResult& result, double share);
/// One sentence for the first page; nothing if the tree has no decisions.
void reportPolicy(ReportDocument& report, const Analysis& analysis, const ModelResult& tree);
/// Nothing if the tree has no decisions.
void reportDecisions(ReportDocument& report, const Analysis& analysis, const ModelResult& tree);
/// The table of the segments, under a heading that the caller gave.
void reportSegments(ReportDocument& report, const Analysis& analysis, const ModelResult& tree);

} // namespace coppice
