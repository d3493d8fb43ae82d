#include "ui/drawing/report/report_segments.h"

#include "core/analysis/wording/narrative.h"
#include "core/analysis/wording/score_words.h"
#include "core/formats/grids/segment_grids.h"

namespace coppice {

void reportCutoff(ReportDocument& report, const Analysis& analysis, const ModelResult& result, double share) {
    const AssessmentPtr judged = result.on(analysis.judgedSample());
    if (!judged || !judged->ranking)
        return;
    const Style& style = report.theme().style;
    const Experiment& experiment = *analysis.experiment;
    const Cutoff cutoff = cutoffAt(*judged->ranking, share);
    QStringList sentences = {cutoffSentence(experiment, cutoff, style)};
    if (const ScoreWords words(result); share > 0 && !words.isPlain())
        sentences << tr("That is %1: %2.")
                         .arg(style.rowsText(std::round(cutoff.rows)), words.cutoff(*judged->ranking, share));
    else if (share > 0 && std::isfinite(cutoff.threshold))
        sentences << (result.model->ranksAscending() ? tr("That is %1, with a score of %2 or less.")
                                                     : tr("That is %1, with a score of %2 or more."))
                         .arg(style.rowsText(std::round(cutoff.rows)),
                              exactText(result.shownScore(shortThreshold(*judged->ranking, share))));
    if (share > 0)
        sentences << (experiment.target->isRegression() ? tr("Their mean is %1.") : tr("Their rate is %1."))
                         .arg(rateText(experiment, cutoff.precision));
    if (cutoff.splitsTie)
        sentences << tr("The cut falls among rows with equal scores, so it takes only some of those, and the figures "
                        "are averages.");
    report.addHeading(tr("Cut-off: %1 (%2)").arg(result.title(), sampleName(analysis, analysis.judgedSample())));
    report.addParagraph(sentences.join(' '));
}

void reportPolicy(ReportDocument& report, const Analysis& analysis, const ModelResult& tree) {
    constexpr int mostNamed = 4;
    const SegmentationPtr all = segmentationOf(analysis.experiment, tree);
    const auto sample = all->holdout ? &SegmentSums::holdout : &SegmentSums::training;
    QStringList parts;
    for (const DecisionSummary& summary : summariseDecisions(*all))
        if (const SegmentFigures& own = summary.sums.*sample; !summary.decision.isEmpty())
            parts << (all->isRegression() ? tr("%1 for %2 of %3 (mean %4)") : tr("%1 for %2 of %3 (rate %4)"))
                         .arg(quoted(summary.decision), percentText(own.weight / (all->whole().*sample).weight),
                              report.theme().style.rows(), rateText(*analysis.experiment, own.rate()));
    if (!parts.isEmpty())
        report.addFinding(
            tr("Decisions (%1): %2.").arg(sampleName(analysis, analysis.judgedSample()), listText(parts, mostNamed)));
}

void reportDecisions(ReportDocument& report, const Analysis& analysis, const ModelResult& tree) {
    if (rankedDecisions(*tree.tree(), analysis.experiment->positive).isEmpty())
        return;
    const SegmentationPtr all = segmentationOf(analysis.experiment, tree);
    const Style& style = report.theme().style;
    report.addHeading(tr("Decisions"));
    report.addGrid(decisionGrid(all, style));
    QStringList terms;
    for (const SegmentWords::Measure& measure : SegmentWords(all, style).measures())
        terms << tr("%1: %2").arg(measure.heading.title, measure.heading.explanation);
    report.addParagraph(terms.join(' '));
}

void reportSegments(ReportDocument& report, const Analysis& analysis, const ModelResult& tree) {
    constexpr int mostSegments = 500;
    const SegmentationPtr all = segmentationOf(analysis.experiment, tree);
    const Style& style = report.theme().style;
    Grid grid = reportedSegmentGrid(all, style);
    const int leaves = std::exchange(grid.rowCount, std::min(grid.rowCount, mostSegments));
    report.addGrid(grid);
    report.addParagraph(SegmentWords(all, style).order() + ' ' +
                        tr("The workbook and the rules have every threshold in full."));
    QStringList terms;
    if (all->holdout)
        terms << tr("Counts, shares and totals are of training and holdout together.");
    for (const Grid::Heading& heading : std::span(grid.headings).subspan(segmentRuleColumn + 1))
        terms << tr("%1: %2").arg(heading.title.simplified(), heading.explanation);
    report.addParagraph(terms.join(' '));
    if (leaves > mostSegments)
        report.addParagraph(tr("The tree has %1. Export the segments to see them all.").arg(leavesText(leaves)));
}

} // namespace coppice
