#include "ui/drawing/report/reporter.h"

#include "ui/drawing/tree/tree_picture.h"

namespace coppice {

Reporter::Reporter(ReportDocument& document, const ChartInput& shown, const ReportChoices& choices, Progress& progress)
    : report(document), analysis(*shown.analysis), result(analysis.current()), tree(reportedTree(shown)),
      input(wholeCharts(shown, style())), choices_(choices), progress_(progress) {}

ChartInput wholeCharts(const ChartInput& shown, const Style& style) {
    const Analysis& analysis = *shown.analysis;
    ChartInput input{.analysis = shown.analysis, .cutoff = shown.cutoff};
    input.options.showTraining = analysis.models.size() <= 2 && !analysis.sample(Role::NewData);
    // Of the new tables, the curves have room only for the newest.
    for (const SamplePtr& sample : analysis.samples)
        for (const ModelResult& each : analysis.models)
            if (sample->role == Role::NewData && sample != analysis.samples.back())
                input.options.hidden << curveKey(analysis, *sample, each);
    input.validating = {.choices = shown.validating.choices, .made = shown.validating.made, .style = style};
    return input;
}

const Validation& Reporter::validation() {
    ValidationPtr& made = input.validating.made;
    if (!made || made->analysis != input.analysis || made->model != input.analysis->currentIndex)
        made = validate(input.analysis, input.analysis->currentIndex, input.validating.choices, progress_);
    return *made;
}

const std::vector<Finding>& Reporter::findings() {
    if (!findings_)
        findings_ = validationFindings(validation(), limits(), style());
    return *findings_;
}

void Reporter::addChart(const char* key, double height) const {
    progress_.check();
    if (const Chart& chart = chartOf(key); !report.isWorkbook() && chart.isOffered(input))
        report.addPicture(chart.draw(input, report.theme()), height);
}

Picture Reporter::pictureOfTree(int mostLeaves) const {
    return treePicture(analysis, *tree, {.mostLeaves = mostLeaves, .layout = TreeLayout::Auto, .cutoff = input.cutoff},
                       style());
}

bool Reporter::isReadable(const Picture& picture, double height) const {
    return smallestPoints({withinPage(report.framed(picture), {ReportDocument::page.width(), height})}) >=
           readablePoints;
}

const ModelResult* reportedTree(const ChartInput& input) {
    return input.analysis->tree() ? &input.analysis->current() : nullptr;
}

SheetStack::Tags sampleTag(const QString& name) {
    return {{tr("Sample"), name}};
}

} // namespace coppice
