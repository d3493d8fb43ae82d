#include "ui/drawing/chart/charts.h"

#include "core/analysis/wording/narrative.h"
#include "ui/drawing/chart/class_curves_chart.h"
#include "ui/drawing/chart/confusion_chart.h"
#include "ui/drawing/chart/effects_chart.h"
#include "ui/drawing/chart/fit_chart.h"
#include "ui/drawing/chart/importance_chart.h"
#include "ui/drawing/chart/pruning_chart.h"
#include "ui/drawing/chart/ranking_charts.h"
#include "ui/drawing/chart/tenths_chart.h"
#include "ui/drawing/validation/validation_charts.h"

namespace coppice {
namespace {

bool isJudgedWith(const Analysis& analysis, const ModelResult& result, ModelTrait trait) {
    return std::invoke(trait, *result.model) && result.on(analysis.judgedSample());
}

} // namespace

bool anyModel(const Analysis& analysis, ModelTrait trait) {
    return std::ranges::any_of(analysis.models,
                               [&](const ModelResult& result) { return isJudgedWith(analysis, result, trait); });
}

const ModelResult& chartedModel(const ChartInput& input, bool (*applies)(const Analysis&), ModelTrait trait,
                                const QString& whyNot) {
    const Analysis& analysis = *input.analysis;
    if (!applies(analysis))
        throw Error(whyNot);
    const auto suits = [&](const ModelResult& result) { return isJudgedWith(analysis, result, trait); };
    const ModelResult& selected = analysis.current();
    return suits(selected) ? selected : *std::ranges::find_if(analysis.models, suits);
}

QString judgedOnText(const Analysis& analysis, const ModelResult& result, const Style& style) {
    const Sample& sample = analysis.judgedSample();
    return tr("%1, %2: %3.")
        .arg(result.title(), sampleName(analysis, sample), style.rowsText(result.on(sample)->figures.rows));
}

const std::vector<Chart>& charts() {
    static const std::vector<Chart> all = {
        chartOfCurve(capCurve(), QT_TR_NOOP("CAP curve"), QT_TR_NOOP("CAP chart")),
        chartOfCurve(liftCurve(), QT_TR_NOOP("Lift"), QT_TR_NOOP("Lift chart")),
        chartOfCurve(rocCurve(), QT_TR_NOOP("ROC"), QT_TR_NOOP("ROC curve")),
        decileChart(),
        classCurvesChart(),
        confusionChart(),
        fitChart(),
        tenthsChart(),
        importanceChart(),
        permutationChart(),
        effectsChart(),
        pruningChart(),
        calibrationChart(),
        groupCurvesChart(),
        groupRatiosChart(),
        stabilityChart(),
        distributionChart(),
        scoreShiftChart(),
        leafShiftChart(),
        historyChart(),
        foldsChart(),
    };
    return all;
}

const Chart& chartOf(const QString& key) {
    QStringList keys;
    for (const Chart& chart : charts()) {
        if (key == chart.key)
            return chart;
        keys << chart.key;
    }
    throw unknownKey(key, keys);
}

} // namespace coppice
