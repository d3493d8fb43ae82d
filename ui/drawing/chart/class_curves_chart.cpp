#include "ui/drawing/chart/class_curves_chart.h"

#include "ui/drawing/chart/ranking_charts.h"

#include <numeric>

namespace coppice {
namespace {

bool hasClassCurves(const Analysis& analysis) {
    return analysis.experiment->target->classCount() > 2 && analysis.judgedSample().perfect &&
           anyModel(analysis, &Model::scoresEveryClass);
}

const ModelResult& modelOfClasses(const ChartInput& input) {
    return chartedModel(input, hasClassCurves, &Model::scoresEveryClass,
                        tr("A CAP of every class needs a target with three or more classes, and a tree or a forest."));
}

/// The model on the judged sample, with each of its commonest classes as the positive one in turn.
std::vector<AssessmentPtr> assessClasses(const Analysis& analysis, const ModelResult& result) {
    constexpr std::size_t mostClasses = 16;
    const Sample& sample = analysis.judgedSample();
    const Confusion& confusion = result.on(sample)->confusion;
    std::vector<int> labels(confusion.classCount());
    std::iota(labels.begin(), labels.end(), 0);
    std::ranges::stable_sort(labels, std::greater(), [&](int label) { return confusion.rowsOf(label); });
    labels.resize(std::min(labels.size(), mostClasses));
    std::ranges::sort(labels);
    std::vector<AssessmentPtr> all;
    Progress progress;
    for (const int label : labels)
        if (const auto against = std::make_shared<Sample>(sample.role, sample.table, sample.target, sample.rows, label);
            against->perfect)
            all.push_back(assess(*result.model, against, progress));
    return all;
}

Picture classCurvesPicture(const ChartInput& input, const Theme& theme) {
    const Analysis& analysis = *input.analysis;
    const ModelResult& result = modelOfClasses(input);
    ChartOptions options;
    options.classes = assessClasses(analysis, result);
    Picture picture =
        curvePicture(ChartContent(focusedOn(input.analysis, analysis.indexOf(result)), options, theme), {});
    picture.title =
        tr("CAP of each class of %1").arg(theme.style.columnName(analysis.experiment->target->column->name));
    picture.subtitle = judgedOnText(analysis, result, theme.style) + ' ' +
                       tr("Each class against the rest. AR is the accuracy ratio: 0 is random and 1 is perfect.");
    return picture;
}

Grid classCurvePoints(const ChartInput& input) {
    constexpr int mostPoints = 2000;
    std::vector<std::vector<Grid::Cell>> rows;
    for (const AssessmentPtr& each : assessClasses(*input.analysis, modelOfClasses(input)))
        for (const CurvePoint& point : each->ranking->thinned(mostPoints))
            rows.push_back(
                {{each->sample->target->classes[each->sample->positive]}, {exactText(point.x)}, {exactText(point.y)}});
    return Grid::of({{"class"}, {capCurve().across}, {capCurve().up}}, std::move(rows));
}

} // namespace

Chart classCurvesChart() {
    return {.key = "classes",
            .viewTitle = QT_TR_NOOP("CAP of each class"),
            .exportTitle = QT_TR_NOOP("CAP of each class"),
            .applies = hasClassCurves,
            .draw = classCurvesPicture,
            .points = classCurvePoints,
            .hasAxes = true,
            .explanation =
                QT_TR_NOOP("Each curve ranks the rows by the model's rate for one class, and shows how much of that "
                           "class is found. A rare class can rise more steeply, so compare the accuracy ratios.")};
}

} // namespace coppice
