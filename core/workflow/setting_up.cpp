#include "core/workflow/setting_up.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/settings/renaming.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/study/weighting.h"
#include "core/corrections/guesses.h"
#include "core/data/summary.h"
#include "core/workflow/training.h"

#include <QSet>

namespace coppice {
namespace {

/// Where the features are listed, lists them again in the table's order, with those for which `joins` is true and
/// without the target.
void relistFeatures(Settings& settings, const AdvisedTable& table, const std::function<bool(int)>& joins) {
    settings.kept.removeAll(settings.target);
    if (!settings.features)
        return;
    const QStringList listed = *settings.features;
    const QSet<QString> ticked(listed.begin(), listed.end());
    QStringList features;
    for (int index = 0; index < table.table->columnCount(); ++index) {
        const QString& name = table.table->columns[index]->name;
        if (name != settings.target &&
            (ticked.contains(name) || (joins(index) && (*table.advice)[index].exclusion == Exclusion::None)))
            features << name;
    }
    settings.features = features;
}

/// An existing score goes with its column. If it was the only model, a tree takes its place.
void dropScoresWithoutColumn(SetUp& setUp, const Table& table) {
    for (int index = static_cast<int>(setUp.models.size()) - 1; index >= 0; --index) {
        const ModelSettings settings = setUp.models[index].settings;
        if (settings.kind != scoreLearner().key || matchName(table.names(), settings.score.column) >= 0)
            continue;
        if (setUp.models.size() == 1)
            setUp.add({.features = settings.features});
        setUp.remove(index);
    }
}

} // namespace

AdvisedTable::AdvisedTable(TablePtr read)
    : table(std::move(read)), advice(std::make_shared<std::vector<ColumnAdvice>>(table ? adviseOnColumns(*table)
                                                                                       : std::vector<ColumnAdvice>())) {
}

Project readyToEdit(Project project) {
    if (project.analysis && !project.analysis->experiment->holdsRows())
        return project;
    dropScoresWithoutColumn(project.setUp, *project.table);
    project.setUp.changeEach([&](Settings& settings) {
        dropUnfitCondition(settings, *project.table);
        settings = openingSettings(*project.table, settings);
    });
    return project;
}

SetUp withDeclaredWeight(SetUp setUp, const Table& table) {
    const QString weight = declaredWeightOf(table);
    if (!weight.isEmpty() && setUp.study.weights.column.isEmpty() && weight != setUp.study.target)
        setUp.changeEach([&](Settings& each) { each = weightedBy(each, weight); });
    return setUp;
}

SetUp withSettings(SetUp setUp, const Settings& settings, const AdvisedTable& table) {
    const StudySettings before = std::exchange(setUp.study, settings.study());
    setUp.models[setUp.current].settings = settings.model();
    if (settings.target != before.target)
        setUp.changeEach([&](Settings& each) {
            each.scorecard.goodClass.clear();
            relistFeatures(each, table, [&](int index) { return table.table->columns[index]->name == before.target; });
        });
    if (settings.target != before.target || settings.positive != before.positive)
        setUp.changeEach([](Settings& each) { each.masterScale = {}; }); // its probabilities were of another outcome
    if (settings.weights.column != before.weights.column)
        setUp.changeEach([](Settings& each) { each = weightedBy(each, each.weights.column); });
    return setUp;
}

AdvisedTable withRecipe(const AdvisedTable& table, const Recipe& steps, Progress& progress) {
    const Recipe recipe = inWorkingOrder(steps);
    return recipe == recipeOf(*table.table) ? table
                                            : AdvisedTable(prepared(table.table, recipe, Fit::Columns, progress));
}

SetUp followingRecipe(SetUp setUp, const AdvisedTable& before, const AdvisedTable& after) {
    // A step adds a column at the end, removes one, or leaves all in their places.
    const auto isNew = [&](int index) {
        return index >= before.table->columnCount() || (after.table->columnCount() == before.table->columnCount() &&
                                                        (*before.advice)[index].exclusion != Exclusion::None);
    };
    dropScoresWithoutColumn(setUp, *after.table);
    setUp.changeEach([&](Settings& settings) {
        dropWhatIsGone(settings, *after.table);
        settings = openingSettings(*after.table, settings);
        relistFeatures(settings, after, isNew);
    });
    return setUp;
}

SetUp followingOptions(SetUp setUp, const ImportOptions& change, const AdvisedTable& table) {
    const QStringList names = table.table->names();
    setUp.changeEach([&](Settings& settings) {
        for (const auto& [name, type] : change.types.asKeyValueRange()) {
            const qsizetype index = names.indexOf(name);
            if (name == settings.target) {
                settings.task.reset();
                settings.positive.clear();
            } else if (index >= 0 && type != ColumnType::Category && settings.features &&
                       !settings.features->contains(name) && (*table.advice)[index].exclusion != Exclusion::None) {
                *settings.features << name;
            }
            if (type == ColumnType::Category)
                settings.monotone.remove(name);
        }
    });
    return setUp;
}

bool invitesTraining(const Table& table, const Settings& settings) {
    constexpr std::int64_t leastRows = 50;
    constexpr std::int64_t mostCells = 1'000'000;
    constexpr int mostColumns = 200;
    return table.rowCount() >= leastRows && table.columnCount() <= mostColumns &&
           table.rowCount() * table.columnCount() <= mostCells && !settings.target.isEmpty() &&
           suggestTarget(table) == settings.target &&
           std::ranges::count(adviseOnColumns(table), Exclusion::None, &ColumnAdvice::exclusion) > 1;
}

} // namespace coppice
