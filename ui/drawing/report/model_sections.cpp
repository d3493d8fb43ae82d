#include "core/analysis/learners/tree_learner.h"
#include "core/analysis/wording/narrative.h"
#include "core/formats/grids/figure_grids.h"
#include "core/formats/text/segment_files.h"
#include "ui/drawing/chart/pruning_chart.h"
#include "ui/drawing/report/report_segments.h"
#include "ui/drawing/report/sections.h"

namespace coppice {
namespace {

bool hasDecisions(const ModelResult* tree) {
    return tree && !tree->tree()->decisions().isEmpty();
}

void addWholeTree(const Reporter& to) {
    constexpr int mostLeaves = 300;
    constexpr double fullPageHeight = ReportDocument::page.height() - 24;
    const Picture whole = to.report.framed(to.pictureOfTree(mostLeaves));
    const QSizeF room(ReportDocument::page.width() - 4, fullPageHeight - 70);
    const std::vector<Picture> pages =
        !whole.inPages || to.isReadable(whole, fullPageHeight) ? std::vector{whole} : whole.inPages(room);
    for (Picture page : pages) {
        page.title = whole.title;
        to.report.addPicture(page, fullPageHeight);
    }
}

} // namespace

void writeResults(Reporter& to) {
    const Analysis& analysis = to.analysis;
    for (const SamplePtr& sample : analysis.reportedSamples()) {
        const QString name = sampleName(analysis, *sample);
        to.report.addHeading(tr("Results (%1)").arg(name));
        to.report.addGrid(modelGrid(analysis, *sample, to.report.isWorkbook()),
                          {.sheet = tr("Results"), .tags = sampleTag(name)});
        for (const QString& sentence : comparisonSentences(analysis, *sample))
            to.report.addParagraph(sentence);
    }
    if (const AssessmentPtr judged = to.result.on(analysis.judgedSample());
        judged && judged->ranking && !analysis.experiment->target->isRegression())
        to.report.addParagraph(to.result.title() + ": " + readingSentence(to.analysis, *judged));
    if (const AssessmentPtr judged = to.result.on(analysis.judgedSample()); judged && judged->ranking) {
        const QString name = sampleName(analysis, analysis.judgedSample());
        to.report.addHeading(tr("Deciles: %1 (%2)").arg(to.result.title(), name));
        to.report.addGrid(decileGrid(*analysis.experiment, to.result, *judged->ranking),
                          {.sheet = tr("Deciles"), .tags = sampleTag(name)});
        to.addChart("tenths");
    }
    to.addChart("fit");
    if (analysis.experiment->target->classCount() > 2)
        to.addChart("confusion");
    to.addChart("classes");
}

bool hasReportedTree(const ChartInput& input) {
    return reportedTree(input) != nullptr;
}

void writeTreeSection(Reporter& to) {
    if (!to.report.isWorkbook() && !to.showsWholeTree)
        addWholeTree(to);
    to.report.addHeading(tr("Segments"));
    to.report.addParagraph(growthSentence(*to.tree->tree()));
    if (to.report.isWorkbook()) {
        to.report.addSheet(segmentSheets(segmentationOf(to.analysis.experiment, *to.tree), to.style()).front());
        return;
    }
    reportSegments(to.report, to.analysis, *to.tree);
    if (!PruningChart(*to.tree).isEmpty())
        to.report.addPicture(pruningChart().draw({to.input.analysis}, to.report.theme()), 0.85 * Reporter::chartHeight);
}

bool hasReportedPolicy(const ChartInput& input) {
    return input.cutoff || hasDecisions(reportedTree(input));
}

void writePolicy(Reporter& to) {
    if (to.input.cutoff)
        reportCutoff(to.report, to.analysis, to.result, *to.input.cutoff);
    if (to.input.cutoff && to.report.isWorkbook())
        to.report.addGrid(cutoffGrid(to.analysis, to.result, *to.input.cutoff), {.sheet = tr("Cut-off")});
    if (!hasDecisions(to.tree))
        return;
    if (to.report.isWorkbook())
        to.report.addSheet(segmentSheets(segmentationOf(to.analysis.experiment, *to.tree)).back());
    else
        reportDecisions(to.report, to.analysis, *to.tree);
}

bool hasReportedImportance(const ChartInput& input) {
    return chartOf("importance").isOffered(input);
}

void writeImportance(Reporter& to) {
    to.addChart("importance");
    if (to.report.isWorkbook())
        to.report.addGrid(chartOf("importance").points(to.input), {.sheet = tr("Importance")});
}

} // namespace coppice
