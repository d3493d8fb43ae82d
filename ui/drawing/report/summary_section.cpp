#include "core/analysis/wording/findings.h"
#include "core/validation/traffic_lights.h"
#include "ui/drawing/report/report_segments.h"
#include "ui/drawing/report/sections.h"

namespace coppice {
namespace {

/// How many there are of each light, and the worst if it is amber or red.
QString findingsInBrief(const std::vector<Finding>& findings) {
    QStringList counts;
    for (const Light light : {Light::Red, Light::Amber, Light::TooFew, Light::Green})
        if (const auto count = std::ranges::count(findings, light, &Finding::light); count > 0)
            counts << tr("%1: %2").arg(lights().title(light), countText(static_cast<double>(count)));
    if (counts.isEmpty())
        return {};
    const Finding& worst = findings.front();
    return isAlert(worst.light) ? tr("Validation findings (%1), the worst first: %2").arg(counts.join(", "), worst.text)
                                : tr("No validation finding is red or amber (%1).").arg(counts.join(", "));
}

void addTreeAtAGlance(Reporter& to, double height) {
    // More can be read, but not at a glance. The whole tree follows later.
    constexpr int mostLeavesWhole = 12;
    constexpr int leavesWhenFolded = 8;
    const int leaves = to.tree->tree()->leafCount();
    int shown = leaves <= mostLeavesWhole ? leaves : leavesWhenFolded;
    while (shown > 2 && !to.isReadable(to.pictureOfTree(shown), height))
        --shown;
    to.report.addPicture(to.pictureOfTree(shown), height);
    to.showsWholeTree = shown == leaves;
}

} // namespace

void writeSummary(Reporter& to) {
    constexpr double leastChartHeight = 310;
    constexpr double gaps = 44;
    for (const QString& finding : findingsOf(to.analysis, to.result, to.tree, to.input.cutoff, to.style()))
        to.report.addFinding(finding);
    if (to.tree && to.analysis.experiment->holdout && to.tree->tree()->isReshaped())
        to.report.addFinding(
            tr("The tree was shaped by hand with the holdout in view, which may flatter its figures."));
    if (to.tree && to.includes("decisions"))
        reportPolicy(to.report, to.analysis, *to.tree);
    if (const QString brief = to.includes("findings") ? findingsInBrief(to.findings()) : QString(); !brief.isEmpty())
        to.report.addFinding(brief);
    if (to.report.isWorkbook())
        return;
    if (to.tree)
        addTreeAtAGlance(to, std::max(200.0, to.report.roomLeft() - leastChartHeight - gaps));
    const AssessmentPtr judged = to.result.on(to.analysis.judgedSample());
    to.addChart(judged && judged->ranking ? "cap" : "tenths",
                std::clamp(to.report.roomLeft() - gaps / 2, 260.0, 520.0));
    to.report.endPage();
}

} // namespace coppice
