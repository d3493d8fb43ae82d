#include "ui/drawing/validation/validation_charts.h"

#include "core/formats/grids/validation_grids.h"
#include "core/validation/traffic_lights.h"
#include "ui/drawing/validation/estimates.h"
#include "ui/drawing/validation/reviewed.h"

#include <cmath>

namespace coppice {
namespace {

Reviewed gradedSample(const ChartInput& input) {
    return {input, hasGrades, tr("No row with an outcome has a score from this model, so it has no calibration.")};
}

QString gradingTitle(const Calibration& calibration, const Style& style) {
    switch (calibration.grading) {
    case Grading::Leaves:
        return tr("Leaf, lowest prediction first");
    case Grading::Column:
        return tr("Grade");
    case Grading::Tenths:
        break;
    }
    return tr("Tenth of the %1, from the lowest score up").arg(style.rows());
}

QString gradeTip(const Grade& grade, bool isRate, const Style& style) {
    const auto text = [isRate](double value) { return isRate ? percentText(value) : numberText(value); };
    QStringList lines = {isRate
                             ? tr("%1, %2 of them positive").arg(style.rowsText(grade.rows), countText(grade.positives))
                             : style.rowsText(grade.rows),
                         tr("Observed %1 (%2 to %3)").arg(text(grade.observed), text(grade.low), text(grade.high))};
    if (!std::isnan(grade.predicted))
        lines << tr("Predicted %1").arg(text(grade.predicted));
    return lines.join('\n');
}

QString calibrationReading(const Calibration& calibration, bool isRate) {
    if (calibration.isTested)
        return tr("Observed %1 against %2 predicted. Brier score %3; Hosmer-Lemeshow %4.")
            .arg(percentText(calibration.whole.observed), percentText(calibration.whole.predicted),
                 fixedText(calibration.brier, 4),
                 calibration.hosmerLemeshowP < 0.001 ? tr("p < 0.001")
                                                     : tr("p = %1").arg(fixedText(calibration.hosmerLemeshowP)));
    if (!std::isnan(calibration.whole.predicted) && !isRate)
        return tr("The mean is %1 against %2 predicted. A number has no tests of calibration.")
            .arg(numberText(calibration.whole.observed), numberText(calibration.whole.predicted));
    return isRate ? tr("This score is not a probability, so its rates are shown but not tested.")
                  : tr("This score is not a prediction, so its means are shown but not tested.");
}

Picture calibrationPicture(const ChartInput& input, const Theme& theme) {
    const Reviewed shown = gradedSample(input);
    const Calibration& calibration = *shown.review->calibration;
    const Style& style = theme.style;
    const bool isRate = !shown.experiment().target->isRegression();
    const bool predicts = !std::isnan(calibration.whole.predicted);
    const QString outcome = style.outcomeText(shown.experiment());
    Estimates chart{.axes = {.key = "calibration",
                             .across = gradingTitle(calibration, style),
                             .up = (isRate ? tr("Rate of %1") : tr("Mean %1")).arg(outcome),
                             .labels = {},
                             .areOrdered = calibration.grading == Grading::Tenths,
                             .isShare = isRate},
                    .valueName = tr("Observed, with its 95% interval"),
                    .predictedName = predicts ? tr("Predicted") : QString()};
    const auto ruleLine = shown.ruleLines(style);
    chart.rows = slotsThatFit(calibration.grades.size(), [&](int row) {
        const Grade& grade = calibration.grades[row];
        return grade.share + (isAlert(rulingOn(calibration, grade, shown.limits).light) ? 1 : 0);
    });
    if (chart.rows.size() < calibration.grades.size())
        chart.axes.across =
            tr("%1 (%2 of %3: any that are flagged, and the largest)")
                .arg(chart.axes.across, countText(chart.rows.size()), countText(calibration.grades.size()));
    for (const int row : chart.rows) {
        const Grade& grade = calibration.grades[row];
        const Ruling ruling = rulingOn(calibration, grade, shown.limits);
        chart.items.push_back(
            {grade.key, grade.title + ruleLine(grade.node) + '\n' + gradeTip(grade, isRate, style) + lightLine(ruling),
             grade.observed, grade.low, grade.high, grade.predicted, ruling.light});
    }
    QStringList reading = {shown.lead(style), calibrationReading(calibration, isRate)};
    if (!std::isnan(calibration.concentration))
        reading << tr("Concentration %1.").arg(fixedText(calibration.concentration, 2));
    return pictureOfSketch(chart.sketch(theme),
                           (predicts ? tr("%1: predicted against observed") : tr("%1 by grade")).arg(outcome),
                           reading.join(' '));
}

Grid calibrationPoints(const ChartInput& input) {
    const Reviewed shown = gradedSample(input);
    std::vector<std::vector<Grid::Cell>> rows;
    for (const Grade& grade : shown.review->calibration->grades)
        rows.push_back({{shown.review->key},
                        {grade.key},
                        exactCell(grade.rows),
                        exactCell(grade.positives),
                        exactCell(grade.predicted),
                        exactCell(grade.observed),
                        exactCell(grade.low),
                        exactCell(grade.high),
                        exactCell(grade.jeffreysP),
                        exactCell(grade.binomialP)});
    return Grid::of({{"sample"},
                     {"grade"},
                     {"rows"},
                     {"positives"},
                     {"predicted"},
                     {"observed"},
                     {"low"},
                     {"high"},
                     {"jeffreys_p"},
                     {"binomial_p"}},
                    std::move(rows));
}

Grid calibrationFigures(const ChartInput& input) {
    const Reviewed shown = gradedSample(input);
    return gradeGrid(shown.experiment(), *shown.review->calibration, shown.limits);
}

} // namespace

Chart calibrationChart() {
    return {.key = "calibration",
            .exportTitle = QT_TR_NOOP("Calibration"),
            .applies = [](const Analysis&) { return true; },
            .draw = calibrationPicture,
            .points = calibrationPoints,
            .table = captionedGrid<calibrationPicture, calibrationFigures>,
            .hasAxes = true,
            .explanation = QT_TR_NOOP(
                "A bar is what the model predicts for a grade, and its dot what was observed. Where the dot's interval "
                "misses the top of the bar, chance hardly explains the gap. The Brier score is the mean squared error "
                "of the probabilities; a small Hosmer-Lemeshow p says that they are off, over all grades together. "
                "Concentration runs from 0, for grades of one size, to 1, when one holds every row.")};
}

} // namespace coppice
