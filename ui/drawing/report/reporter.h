#pragma once

#include "core/formats/project/report_choices.h"
#include "core/validation/findings.h"
#include "ui/drawing/chart/charts.h"
#include "ui/drawing/report/report_document.h"

namespace coppice {

/// What the sections of one report share.
class Reporter {
public:
    static constexpr double chartHeight = 400;

    Reporter(ReportDocument& document, const ChartInput& shown, const ReportChoices& choices, Progress& progress);

    ReportDocument& report;
    const Analysis& analysis;
    const ModelResult& result;
    /// Null if there is none.
    const ModelResult* tree;
    ChartInput input;
    /// The summary has it, so it need not follow.
    bool showsWholeTree = false;

    const Style& style() const { return report.theme().style; }
    Progress& progress() const { return progress_; }
    bool includes(const char* section) const { return !choices_.leftOut.contains(section); }
    const Limits& limits() const { return input.validating.choices.limits; }
    /// These two are made when they are first needed.
    const Validation& validation();
    const std::vector<Finding>& findings();
    /// Adds it if the analysis has it and the document takes pictures.
    void addChart(const char* key, double height = chartHeight) const;
    /// Folded to so many leaves.
    Picture pictureOfTree(int mostLeaves) const;
    bool isReadable(const Picture& picture, double height) const;

private:
    const ReportChoices& choices_;
    Progress& progress_;
    std::optional<std::vector<Finding>> findings_;
};

/// Each chart is whole, whatever is zoomed or hidden on screen.
ChartInput wholeCharts(const ChartInput& shown, const Style& style);
/// The input's model if it is a tree, or else the editable tree; null if there is none.
const ModelResult* reportedTree(const ChartInput& input);
/// For the rows of one sample in a sheet that has several.
SheetStack::Tags sampleTag(const QString& name);

} // namespace coppice
