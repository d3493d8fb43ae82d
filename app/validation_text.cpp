#include "app/validation_text.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/formats/grids/validation_grids.h"

namespace coppice {
namespace {

QString sectionText(const QString& heading, const Grid& grid) {
    return grid.rowCount == 0 ? QString() : '\n' + heading + '\n' + plainText(grid);
}

/// Cut after so many rows, as a terminal is no place for a thousand leaves.
QString shortSection(const QString& heading, Grid grid) {
    constexpr int mostLines = 60;
    const int more = grid.rowCount - mostLines;
    if (more <= 0)
        return sectionText(heading, grid);
    grid.rowCount = mostLines;
    return sectionText(heading, grid) + tr("… and %1 more, which --json lists.").arg(countText(more)) + '\n';
}

QString tablesText(const Validation& validation, const Limits& limits, bool withGrades) {
    const Review& review = validation.reviews.back();
    const QString title = validation.result().title();
    QString text;
    if (withGrades && review.calibration)
        text += shortSection(tr("Grades: %1 (%2)").arg(title, review.name),
                             gradeGrid(*validation.analysis->experiment, *review.calibration, limits)) +
                (review.calibration->isTested ? '\n' + plainText(calibrationGrid(*review.calibration)) : QString());
    if (review.groups)
        text += shortSection(tr("Groups: %1 (%2)").arg(title, review.name), groupGrid(review, limits));
    return text;
}

QString findingsText(const Validation& validation, const Limits& limits) {
    QString text;
    for (const Finding& finding : newestFindings(validation, limits))
        text += "  " + lights().title(finding.light).leftJustified(7) + "  " + finding.text +
                (finding.offersFolds ? ' ' + tr("Add --folds %1.").arg(usualFolds) : QString()) +
                (finding.rule.isEmpty() ? QString() : " [" + finding.rule + ']') + '\n';
    for (const QString& note : validation.notes)
        text += "  " + lights().title(Light::Unjudged).leftJustified(7) + "  " + note + '\n';
    return text.isEmpty() ? text : '\n' + tr("Findings: %1").arg(validation.result().title()) + '\n' + text;
}

} // namespace

QString validationText(const std::vector<ValidationPtr>& validations, const Limits& limits, bool withGrades) {
    const Validation& first = *validations.front();
    const Review& newest = first.reviews.back();
    QString text = newest.table ? QString() : sectionText(tr("Cross-validated"), foldGrid(*first.analysis));
    text += shortSection(
        tr("Stability of the features (%1, %2)").arg(newest.name, rowsText(static_cast<double>(newest.rows))),
        featureShiftGrid(newest, limits));
    for (const ValidationPtr& validation : validations)
        text += tablesText(*validation, limits, withGrades);
    for (const ValidationPtr& validation : validations)
        text += findingsText(*validation, limits);
    return text;
}

} // namespace coppice
