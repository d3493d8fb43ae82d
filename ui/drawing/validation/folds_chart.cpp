#include "ui/drawing/validation/validation_charts.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/formats/grids/validation_grids.h"
#include "ui/drawing/validation/estimates.h"
#include "ui/drawing/validation/reviewed.h"

namespace coppice {
namespace {

const CrossValidation& requireFolds(const ChartInput& input) {
    const ModelResult& result = input.analysis->current();
    if (!result.crossValidated)
        throw Error(tr("%1 has no cross-validated figures. Ask for them in the Validate tab, or train with --folds.")
                        .arg(result.title()));
    return *result.crossValidated;
}

Picture foldsPicture(const ChartInput& input, const Theme& theme) {
    const CrossValidation& folds = requireFolds(input);
    Estimates chart{
        .axes = {.key = "folds", .across = tr("Fold"), .up = tr("Accuracy ratio"), .labels = {}, .areOrdered = true},
        .valueName = tr("Accuracy ratio"),
        .referenceName = tr("Mean: %1").arg(fixedText(folds.accuracyRatio())),
        .reference = folds.accuracyRatio()};
    for (const double ratio : folds.perFold) {
        const QString number = QString::number(chart.items.size() + 1);
        chart.items.push_back({number, tr("Fold %1\nAccuracy ratio %2").arg(number, fixedText(ratio)), ratio});
    }
    chart.rows.assign(chart.items.size(), -1); // the table has a row for each model
    return pictureOfSketch(chart.sketch(theme), tr("Cross-validated accuracy ratio"),
                           (keepsSplitsInFolds(input.analysis->current())
                                ? tr("%1: %2, give or take %3 from fold to fold. Each fold refits the leaves of your "
                                     "tree; its splits were not chosen again.")
                                : tr("%1: %2, give or take %3 from fold to fold. Each fold trains anew."))
                               .arg(modelTitle(input.analysis->current(), theme.style),
                                    fixedText(folds.accuracyRatio()), fixedText(folds.spread())));
}

Grid foldPoints(const ChartInput& input) {
    requireFolds(input);
    std::vector<std::vector<Grid::Cell>> rows;
    for (const ModelResult& result : input.analysis->models)
        for (int fold = 0; result.crossValidated && fold < result.crossValidated->folds(); ++fold)
            rows.push_back(
                {{result.fileTitle()}, exactCell(fold + 1), exactCell(result.crossValidated->perFold[fold])});
    return Grid::of({{"model"}, {"fold"}, {"accuracy_ratio"}}, std::move(rows));
}

} // namespace

Chart foldsChart() {
    return {.key = "folds",
            .exportTitle = QT_TR_NOOP("Cross-validation"),
            .applies = [](const Analysis& analysis) { return analysis.experiment->settings.folds > 0; },
            .draw = foldsPicture,
            .points = foldPoints,
            .table =
                [](const ChartInput& input) {
                    return std::pair(foldsPicture(input, Theme::light()).subtitle, foldGrid(*input.analysis));
                },
            .hasAxes = true,
            .explanation = QT_TR_NOOP("All rows are dealt into folds. The whole training is repeated without each fold "
                                      "in turn, and judged on it, so every row counts once."),
            .suits = [](const ChartInput& input) { return input.analysis->current().crossValidated != nullptr; }};
}

} // namespace coppice
