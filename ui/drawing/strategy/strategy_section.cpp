#include "ui/drawing/strategy/strategy_section.h"

#include "core/strategy/swap_set.h"
#include "ui/drawing/strategy/strategy_pictures.h"

namespace coppice {
namespace {

void writeAppraisal(Reporter& to, const AppraisalPtr& appraisal, Progress& progress) {
    ReportDocument& report = to.report;
    const Strategy& strategy = appraisal->strategy();
    report.addFinding(strategyFinding(*appraisal));
    if (const QString rivals = rivalsText(*appraisal); !rivals.isEmpty())
        report.addParagraph(rivals);
    for (const QString& remark : strategyRemarks(*appraisal))
        report.addParagraph(remark);
    report.addGrid(decisionValueGrid(*appraisal, to.style()), {.sheet = "Value of decisions"});
    if (appraisal->valuedCount > 1 && !report.isWorkbook())
        report.addPicture(valueChart(appraisal, to.input.cutoff, report.theme()), Reporter::chartHeight);
    if (appraisal->hasChampion) {
        report.addGrid(swapGrid(*appraisal, to.style()), {.sheet = "Swaps"});
        for (const auto& [champion, challenger] : swapPairs(*appraisal))
            if (champion != challenger && !appraisal->decisions[challenger].isEmpty())
                report.addParagraph(
                    tr("%1 in place of %2: %3")
                        .arg(appraisal->decisions[challenger], appraisal->decisions[champion],
                             swapSetOf(*appraisal, champion, challenger, to.style(), progress).description));
    }
    report.addGrid(segmentValueGrid(*appraisal, to.style()), {.sheet = "Value of segments"});
    if (!strategy.groupedBy.isEmpty() || !to.analysis.newTables.empty()) {
        const DecisionGroups groups = decisionsBy(*appraisal, strategy.groupedBy);
        report.addParagraph(groupsFinding(*appraisal, groups));
        report.addGrid(decisionGroupGrid(*appraisal, groups, to.style()), {.sheet = "Decisions by group"});
    }
}

} // namespace

bool hasStrategy(const ChartInput& input) {
    const Strategy& strategy = strategyOf(*input.analysis);
    return input.analysis->experiment->holdsRows() &&
           (!strategy.values.empty() || !strategy.champion.isEmpty() || !overrulingText(strategy).isEmpty());
}

void writeStrategySection(Reporter& to) {
    const Strategy& strategy = strategyOf(to.analysis);
    to.report.addHeading(tr("What the decisions are worth"));
    try {
        Progress brief;
        writeAppraisal(to, appraise(to.input.analysis, brief), brief);
    } catch (const Error& error) {
        to.report.addParagraph(error.message());
    }
    QStringList terms;
    for (const DecisionFormula& value : strategy.values)
        terms << value.decision + " = " + value.formula;
    for (const DecisionLimit& limit : strategy.limits)
        terms << limitText(limit);
    if (!terms.isEmpty())
        to.report.addCode(terms.join('\n'));
}

} // namespace coppice
