#pragma once

#include "ui/drawing/charts.h"
#include "ui/drawing/report_document.h"

namespace coppice {

/// One self-contained document: a page for a manager, and then all from which an auditor can repeat the analysis. The
/// input's model is the one whose tree, deciles and rules are shown. Any thread may call it.
ReportDocument composeReport(const ChartInput& input, const Theme& theme, const Captions& captions, ReportFormat format,
                             Progress& progress);
/// Its first page alone.
Picture reportCover(const ChartInput& input, const Theme& theme, const Captions& captions);

} // namespace coppice
