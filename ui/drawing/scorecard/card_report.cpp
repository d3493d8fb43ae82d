#include "core/formats/scorecard/card_grids.h"
#include "ui/drawing/report/sections.h"
#include "ui/drawing/scorecard/bin_chart.h"

namespace coppice {
namespace {

void writeOneScorecard(Reporter& to, const ModelResult& result) {
    constexpr double binChartHeight = 300;
    const CardWords words(result, to.style());
    const Scorecard::Parts& parts = words.card().parts();
    ReportDocument& report = to.report;
    report.addHeading(result.title());
    report.addParagraph(words.scale());
    report.addGrid(cardGrid(words), {.isWhole = true});

    const PointsSpread spread(words.experiment(), words.card(), to.progress());
    report.addHeading(tr("Score bands"));
    report.addGrid(bandGrid(words, spread));
    if (!words.decisions().isEmpty()) {
        report.addHeading(tr("Decisions by points"));
        report.addGrid(bandGrid(words, spread, true));
    }
    report.addHeading(tr("Characteristics"));
    report.addGrid(characteristicGrid(words, to.analysis), {.isWhole = true});
    if (!report.isWorkbook())
        for (const Characteristic& each : parts.characteristics)
            report.addPicture(binPicture(words, each, report.theme()), binChartHeight);
    const std::vector<LeftOut> leftOut = leftOutOf(words.card(), scorecardInputsOf(words.experiment()), to.progress());
    if (leftOut.empty())
        return;
    report.addHeading(tr("Left off the card"));
    report.addGrid(leftOutGrid(words, leftOut));
}

} // namespace

bool hasAnyScorecard(const ChartInput& input) {
    return std::ranges::any_of(input.analysis->models, scorecardOf);
}

void writeScorecards(Reporter& to) {
    for (const ModelResult& result : to.analysis.models)
        if (scorecardOf(result))
            writeOneScorecard(to, result);
}

} // namespace coppice
