#include "ui/drawing/report.h"

#include "core/analysis/narrative.h"
#include "core/formats/command_line.h"
#include "core/formats/description.h"
#include "core/formats/figure_grids.h"
#include "ui/drawing/pruning_chart.h"
#include "ui/drawing/report_document.h"
#include "ui/drawing/tree_diagram.h"
#include "ui/drawing/tree_picture.h"

#include <QCoreApplication>

namespace coppice {
namespace {

void addResults(ReportDocument& report, const AnalysisPtr& analysis, int model) {
    const Role judged = analysis->judgedRole();
    for (const SamplePtr& sample : analysis->reportedSamples()) {
        report.addHeading(tr("Results (%1)").arg(sampleName(*analysis, *sample)));
        report.addGrid(modelGrid(*analysis, *sample));
        for (const QString& sentence : comparisonSentences(*analysis, *sample))
            report.addParagraph(sentence);
    }
    const ModelResult& result = analysis->models[model];
    if (!result.on(judged) || !result.on(judged)->ranking)
        return;
    report.addParagraph(result.title() + ": " + readingSentence(result.on(judged)->figures));
    ChartOptions options;
    options.model = model;
    report.addPicture(chartOf("cap").draw({analysis, options}, Theme::light()));
    report.addHeading(tr("Deciles: %1 (%2)").arg(result.title(), sampleName(*analysis, analysis->judgedSample())));
    report.addGrid(decileGrid(*analysis->experiment, result, *result.on(judged)->ranking));
}

/// A wide tree is cut into its top and its branches, so that each can be read on a page.
void addTree(ReportDocument& report, const Analysis& analysis, const ModelResult& result) {
    constexpr double readableWidth = 1250;
    constexpr std::size_t mostPictures = 12;
    constexpr int mostRules = 500;
    const Tree& tree = *result.tree();
    std::vector<int> tops = {0};
    for (std::size_t next = 0; next < std::min(tops.size(), mostPictures); ++next) {
        const int top = tops[next];
        int depth = std::min(6, depthWithin(tree, top, 40));
        while (depth > 1 && treePicture(analysis, result, top, depth).size.width() > readableWidth)
            --depth;
        Picture picture = treePicture(analysis, result, top, depth);
        if (top > 0)
            picture.title = tr("Below node %1").arg(top);
        report.addPicture(std::move(picture));
        for (int id = top; id < tree.nodes[top].end; ++id)
            if (tree.nodes[id].depth == tree.nodes[top].depth + depth && !tree.nodes[id].isLeaf())
                tops.push_back(id);
    }
    if (tops.size() > mostPictures)
        report.addParagraph(tr("The deepest branches are not drawn. Export the tree as SVG or PDF to see them all."));
    report.addHeading(tr("Rules"), tree.size() > 3);
    Grid rules = ruleGrid(analysis.experiment, result, {.exact = true});
    if (rules.rowCount > mostRules)
        report.addParagraph(tr("These are the best %1 of %2. Export the rules as text to see them all.")
                                .arg(countText(mostRules), leavesText(rules.rowCount)));
    rules.rowCount = std::min(rules.rowCount, mostRules);
    report.addGrid(rules);
}

} // namespace

QByteArray renderReport(const AnalysisPtr& analysis, int model, const std::vector<ColumnSummary>& summaries,
                        const QString& title, ReportFormat format) {
    const Experiment& experiment = *analysis->experiment;
    ReportDocument report(title.isEmpty() ? tr("Model report for %1").arg(outcomeText(experiment)) : title,
                          provenanceText(*analysis) + QStringLiteral(" · Coppice ") +
                              QCoreApplication::applicationVersion());
    addResults(report, analysis, model);
    if (const ModelResult* tree =
            analysis->models[model].asTree() ? &analysis->models[model] : analysis->treeResult()) {
        addTree(report, *analysis, *tree);
        if (!PruningChart(*tree).isEmpty())
            report.addPicture(pruningChart().draw({.analysis = analysis, .tree = tree->name}, Theme::light()));
    }

    report.addHeading(tr("Data"), true);
    report.addParagraph(tr("%1 has %2 and %3.")
                            .arg(experiment.table->fileName(), rowsText(experiment.table->rowCount()),
                                 columnsText(experiment.table->columnCount())));
    report.addGrid(columnGrid(*experiment.table, summaries));
    if (const Chart& importance = chartOf("importance"); importance.applies(*analysis))
        report.addPicture(importance.draw({analysis}, Theme::light()));
    if (const QStringList notes = allNotes(*analysis); !notes.isEmpty()) {
        report.addHeading(tr("Notes"));
        for (const QString& note : notes)
            report.addParagraph(note);
    }
    report.addHeading(tr("Settings"), true);
    report.addGrid(settingsGrid(*analysis));
    report.addParagraph(tr("This command repeats the analysis, apart from any changes made by hand:"));
    report.addCode(commandLineOf(*analysis));
    report.addHeading(tr("Terms"));
    for (const Grid::Heading& heading : modelGrid(*analysis, *analysis->samples.back()).headings)
        if (!heading.explanation.isEmpty())
            report.addParagraph(heading.title + ": " + heading.explanation);
    return format == ReportFormat::Html ? report.toHtml() : report.toPdf();
}

} // namespace coppice
