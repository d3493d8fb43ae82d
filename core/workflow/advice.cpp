#include "core/workflow/advice.h"

#include "core/analysis/settings/setting_table.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/study/weighting.h"
#include "core/base/parallel.h"
#include "core/corrections/guesses.h"
#include "core/models/scorecard/best_bins.h"

#include <QSet>

namespace coppice {
namespace {

void adviseOnFeatures(const Table& table, Settings settings, TargetAdvice& advice, Progress& progress) {
    settings.features.reset();
    settings.ignored.clear();
    settings.kept.clear();
    try {
        const Experiment study = previewOf(std::make_shared<Table>(table), settings, progress);
        advice.corrections = study.corrections;
        if (study.training)
            advice.usualFeatures = study.featureNames();
    } catch (const Error&) {
        advice.usualFeatures.reset(); // training says what is wrong
    }
}

} // namespace

std::vector<ColumnAdvice> adviseOnColumns(const Table& table) {
    std::vector<ColumnAdvice> advice(table.columns.size());
    parallelFor(table.columnCount(), [&](std::int64_t index) {
        const Column& column = *table.columns[index];
        advice[index] = {exclusionOf(column),
                         std::ranges::count(column.codes, missingCode) +
                             std::ranges::count_if(column.numbers, [](double value) { return std::isnan(value); })};
    });
    for (const Correction& correction : table.corrections)
        if (const int index = matchName(table.names(), correction.codeColumn); correction.isOn && index >= 0)
            advice[index].tellsCodesApart = true;
    return advice;
}

TreeMethod usualMethod(const Table& table) {
    return table.rowCount() >= smallTable ? TreeMethod::Guided : TreeMethod::Cart;
}

bool sameAdvice(const Settings& a, const Settings& b) {
    return sameRows(a, b) && a.positive == b.positive && growsClassicCart(a) == growsClassicCart(b);
}

Settings openingSettings(const Table& table, Settings earlier) {
    const QStringList names = table.names();
    const QSet<QString> present(names.begin(), names.end());
    const auto isGone = [&](const QString& name) { return !present.contains(name); };
    if (earlier == Settings())
        earlier.tree.method = usualMethod(table);
    if (isGone(earlier.target)) { // it stays empty if none is evident
        earlier.target = suggestTarget(table);
        earlier.positive.clear();
        earlier.task.reset();
        earlier.weights.populationRate.reset();
    }
    // A command may have named it in another case.
    earlier.weights.column =
        earlier.weights.column.isEmpty() ? QString() : names.value(matchName(names, earlier.weights.column));
    if (earlier.features && std::ranges::any_of(*earlier.features, isGone))
        earlier.features.reset();
    for (QStringList* list : {&earlier.ignored, &earlier.kept, &earlier.confirmed})
        list->removeIf(isGone);
    return earlier;
}

Settings weightedBy(Settings settings, const QString& column) {
    settings.weights.column = column;
    if (settings.features)
        settings.features->removeAll(column);
    settings.kept.removeAll(column);
    settings.monotone.remove(column);
    return settings;
}

TargetAdvice adviseOnTarget(const Table& table, const Settings& settings, const std::vector<ColumnAdvice>& columns,
                            Progress& progress) {
    TargetAdvice advice;
    if (settings.target.isEmpty())
        return advice;
    Weighed weighed;
    try {
        const TargetPtr target = correctedTarget(table, settings, advice.corrections);
        Settings fitting = settings;
        if (matchName(target->classes, settings.positive) < 0)
            fitting.positive.clear();
        weighed = weighRows(table, target, fitting);
        adviseOnFeatures(table, fitting, advice, progress);
    } catch (const Error& error) {
        advice.notes = {{error.message()}};
        return advice;
    }
    advice.target = weighed.target;
    const Rows& rows = weighed.rows;
    if (!settings.weights.column.isEmpty() || settings.weights.populationRate)
        advice.weighedRows = std::make_shared<Rows>(rows);
    const Target counted = settings.weights.countsCases() ? classesAmong(*advice.target, rows) : *advice.target;
    advice.classSizes = classSizes(counted);
    advice.usualPositive = choosePositive(counted, {});
    advice.notes = mistypedLabels(counted);
    if (advice.target->isRegression())
        return advice;
    advice.informationValues.resize(columns.size(), missingNumber);
    parallelFor(table.columnCount(), [&](std::int64_t index) {
        progress.check();
        if (columns[index].exclusion == Exclusion::None && table.columns[index] != advice.target->column)
            advice.informationValues[index] =
                informationValue(*table.columns[index], *advice.target, weighed.positive, rows);
    });
    return advice;
}

QString strengthText(double informationValue) {
    if (informationValue < 0.02)
        return tr("of no use");
    if (informationValue < 0.1)
        return tr("weak");
    if (informationValue < 0.3)
        return tr("medium");
    return informationValue < 0.5 ? tr("strong") : tr("very strong");
}

} // namespace coppice
