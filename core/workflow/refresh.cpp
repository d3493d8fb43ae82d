#include "core/workflow/refresh.h"

#include "core/analysis/analyse.h"
#include "core/analysis/learners/learner.h"
#include "core/corrections/corrected_table.h"
#include "core/data/matching.h"
#include "core/recipe/preparation.h"
#include "core/sources/open_table.h"
#include "core/workflow/holdout_table.h"

#include <QSet>

namespace coppice {
namespace {

TablePtr openSuccessor(const QString& path, const TablePtr& table, const SetUp& setUp, Progress& progress) {
    const TablePtr earlier = sourceOf(table);
    auto source = std::make_shared<Table>(*openTable(path, earlier->options, progress, {.like = earlier.get()}));
    const AddedTables added = std::exchange(source->options, earlier->options).added;
    source->options.added = added;
    const std::vector<int> places = matchNames(source->names(), earlier->names());
    for (int index = 0; index < earlier->columnCount(); ++index) {
        if (places[index] < 0 || source->columns[places[index]]->name == earlier->columns[index]->name)
            continue;
        auto renamed = std::make_shared<Column>(*source->columns[places[index]]);
        renamed->name = earlier->columns[index]->name;
        source->columns[places[index]] = renamed;
    }
    TablePtr successor =
        prepared(earlier->isCorrected
                     ? corrected(*source, {recipeOf(*table), setUp.scoreColumns(), takenBackIn(*earlier)}, progress)
                     : source,
                 recipeOf(*table), Fit::Columns, progress);
    const StudySettings& settings = setUp.study;
    QStringList needed(settings.target);
    for (const NamedModel& model : setUp.models)
        if (learnerOf(model.settings.kind).learns())
            needed << model.settings.features.value_or(QStringList()) << model.settings.kept;
    if (!settings.weights.column.isEmpty())
        needed << settings.weights.column;
    needed << setUp.scoreColumns();
    needed.removeDuplicates();
    const QStringList list = successor->names();
    const QSet<QString> names(list.begin(), list.end());
    QStringList absent;
    for (const QString& name : needed)
        if (!names.contains(name))
            absent << quoted(name);
    if (!absent.isEmpty())
        throw Error(plural("%1 lacks %n columns that the set-up uses: %2. Add them to the file, or untick them first.",
                           "%1 lacks %n column that the set-up uses: %2. Add it to the file, or untick it first.",
                           absent.size())
                        .arg(successor->fileName(), listText(absent, 30)));
    if (!settings.holdout.condition.isEmpty())
        parseCondition(settings.holdout.condition, *successor);
    return successor;
}

} // namespace

Project refreshed(Project project, const QString& path, bool keepsTrees, Progress& progress) {
    project.table = openSuccessor(path, project.table, project.setUp, progress);
    if (!project.analysis)
        return project;
    Inheritance inheritance{.earlier = project.analysis,
                            .holdoutTable =
                                openHoldout(*project.table, project.settings(), project.analysis.get(), progress)};
    for (const ModelResult& result : project.analysis->models)
        (keepsTrees && result.asTree() ? inheritance.carried : inheritance.retrained) << result.name;
    project.analysis = analyse(project.table, project.setUp, progress, inheritance);
    return project;
}

} // namespace coppice
