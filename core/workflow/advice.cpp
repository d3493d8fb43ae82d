#include "core/workflow/advice.h"

#include "core/analysis/leakage.h"
#include "core/analysis/missing_codes.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/study/weighting.h"
#include "core/base/parallel.h"
#include "core/models/evidence.h"

#include <QSet>

namespace coppice {

std::vector<ColumnAdvice> adviseOnColumns(const Table& table) {
    std::vector<ColumnAdvice> advice(table.columns.size());
    parallelFor(table.columnCount(), [&](std::int64_t index) {
        const Column& column = *table.columns[index];
        advice[index] = {exclusionOf(column),
                         std::ranges::count(column.codes, missingCode) +
                             std::ranges::count_if(column.numbers, [](double value) { return std::isnan(value); })};
    });
    return advice;
}

Settings openingSettings(const Table& table, const std::vector<ColumnAdvice>& advice, Settings earlier) {
    const QStringList names = table.names();
    const QSet<QString> present(names.begin(), names.end());
    const auto isGone = [&](const QString& name) { return !present.contains(name); };
    // Nothing was chosen yet. A guided tree makes no split that chance could explain, which is every split of a tiny
    // table.
    if (earlier.target.isEmpty() && table.rowCount() >= smallTable)
        earlier.tree.method = TreeMethod::Guided;
    if (isGone(earlier.target)) {
        earlier.target = suggestTarget(table);
        earlier.positive.clear();
        earlier.task.reset();
        earlier.weights.populationRate.reset();
    }
    // A command may have named it in another case.
    earlier.weights.column =
        earlier.weights.column.isEmpty() ? QString() : names.value(matchName(names, earlier.weights.column));
    // The checklist alone says what is a feature from here on.
    const QSet<QString> ignored(earlier.ignored.begin(), earlier.ignored.end());
    earlier.ignored.clear();
    if (earlier.features && std::ranges::none_of(*earlier.features, isGone))
        return earlier;
    QStringList features;
    for (int index = 0; index < names.size(); ++index)
        if (advice[index].exclusion == Exclusion::None && names[index] != earlier.target &&
            !ignored.contains(names[index]))
            features << names[index];
    features.removeAll(earlier.weights.column);
    earlier.features = features;
    return earlier;
}

Settings weightedBy(Settings settings, const QString& column) {
    settings.weights.column = column;
    if (settings.features)
        settings.features->removeAll(column);
    settings.monotone.remove(column);
    return settings;
}

TargetAdvice adviseOnTarget(const Table& table, const Settings& settings, const std::vector<ColumnAdvice>& columns,
                            Progress& progress) {
    TargetAdvice advice;
    Weighed weighed;
    try {
        const TargetPtr target = makeTarget(table.column(settings.target), settings.task);
        Settings fitting = settings;
        if (matchName(target->classes, settings.positive) < 0)
            fitting.positive.clear();
        weighed = weighRows(table, target, fitting);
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
    Features features;
    for (int index = 0; index < table.columnCount(); ++index)
        if (columns[index].exclusion == Exclusion::None && table.columns[index] != advice.target->column)
            features.push_back(table.columns[index]);
    std::ranges::copy(leakageWarnings(features, *advice.target, distinctRows(rows), progress),
                      std::back_inserter(advice.notes));
    std::ranges::copy(missingCodeWarnings(features), std::back_inserter(advice.notes));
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
        return tr("no use alone");
    if (informationValue < 0.1)
        return tr("weak");
    if (informationValue < 0.3)
        return tr("medium");
    return informationValue < 0.5 ? tr("strong") : tr("very strong");
}

} // namespace coppice
