#pragma once

#include "core/formats/project/report_choices.h"
#include "ui/drawing/chart/charts.h"
#include "ui/drawing/report/report_document.h"

namespace coppice {

class Reporter;

/// A part of the report that the analyst can leave out.
struct ReportSection {
    /// In flags and projects.
    const char* key;
    /// Not yet translated.
    const char* title;
    void (*write)(Reporter&);
    /// Null if every analysis has it.
    bool (*applies)(const ChartInput&) = nullptr;

    bool isOffered(const ChartInput& input) const { return !applies || applies(input); }
};

/// In the report's order.
const std::vector<ReportSection>& reportSections();
QStringList reportSectionKeys();

struct ReportOptions {
    Captions captions = {};
    ReportChoices choices = {};
};

/// One self-contained document: a page for a manager, and then all from which an auditor can repeat the analysis. The
/// input's model is the one whose tree, deciles and validation are shown. Any thread may call it.
ReportDocument composeReport(const ChartInput& input, const Theme& theme, const ReportOptions& options,
                             ReportFormat format, Progress& progress);
/// Its first page alone; for a workbook, a list of its sheets.
Picture reportCover(const ChartInput& input, const Theme& theme, const ReportOptions& options, ReportFormat format);

} // namespace coppice
