#pragma once

#include "core/analysis/analysis.h"
#include "core/data/summary.h"

namespace coppice {

enum class ReportFormat : std::uint8_t { Html, Pdf };

/// One self-contained document from which an auditor can repeat the analysis. It draws charts, so it needs the GUI
/// thread. `summaries` are those of the table's columns, and `model` is the one whose tree, deciles and rules are
/// shown.
QByteArray renderReport(const AnalysisPtr& analysis, int model, const std::vector<ColumnSummary>& summaries,
                        const QString& title, ReportFormat format);

} // namespace coppice
