#include "core/analysis/settings/renaming.h"

#include "core/analysis/study/targets.h"
#include "core/models/scorecard/best_bins.h"
#include "core/recipe/formula.h"
#include "core/recipe/tokens.h"

#include <QSet>

namespace coppice {
namespace {

/// Calls `change` on each column that the settings name, but for the target, and takes out those that it empties.
void changeListedNames(Settings& settings, const std::function<void(QString&)>& change) {
    for (QStringList* names :
         {settings.features ? &*settings.features : nullptr, &settings.ignored, &settings.kept, &settings.confirmed})
        if (names) {
            std::ranges::for_each(*names, change);
            names->removeAll(QString());
        }
    change(settings.score.column);
    change(settings.score.grade);
    change(settings.weights.column);
    change(settings.amount);
    change(settings.holdout.by);
    settings.scorecard.changeColumnNames(change);
    QMap<QString, Trend> monotone;
    for (const auto& [column, trend] : settings.monotone.asKeyValueRange()) {
        QString name = column;
        change(name);
        monotone.insert(name, trend);
    }
    monotone.remove(QString());
    settings.monotone = monotone;
}

bool succeeds(const std::function<void()>& attempt) {
    try {
        attempt();
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

void renameColumn(Settings& settings, const QStringList& names, const QString& from, const QString& to) {
    const auto rename = [&](QString& name) { name = name == from ? to : name; };
    rename(settings.target);
    changeListedNames(settings, rename);
    settings.holdout.condition = withRenamed(settings.holdout.condition, names, from, to);
    settings.rule = withRenamed(settings.rule, names, from, to);
}

void dropUnfitCondition(Settings& settings, const Table& table) {
    if (!succeeds([&] { parseCondition(settings.holdout.condition, table); }))
        settings.holdout.condition.clear();
}

void dropWhatIsGone(Settings& settings, const Table& table) {
    const QStringList list = table.names();
    const QSet<QString> names(list.begin(), list.end());
    changeListedNames(settings, [&](QString& name) { name = names.contains(name) ? name : QString(); });
    settings.monotone.removeIf([&](const auto& entry) { return table.column(entry.key())->isCategory(); });
    settings.scorecard.bins.removeIf(
        [&](const auto& entry) { return !suitsColumn(entry.value(), *table.column(entry.key())); });
    if (!settings.amount.isEmpty() && table.column(settings.amount)->type != ColumnType::Number)
        settings.amount.clear();
    dropUnfitCondition(settings, table);
    if (!names.contains(settings.target))
        return;
    const ColumnPtr& target = table.column(settings.target);
    if (settings.task == Task::Regress && target->type != ColumnType::Number)
        settings.task.reset();
    for (QString* name : {&settings.positive, &settings.scorecard.goodClass})
        if (!name->isEmpty() && !succeeds([&] { choosePositive(*makeTarget(target, settings.task), *name); }))
            name->clear();
}

} // namespace coppice
