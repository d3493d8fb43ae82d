#include "core/workflow/training.h"

#include "core/analysis/analyse.h"
#include "core/analysis/editing/carried_tree.h"
#include "core/base/text.h"
#include "core/workflow/holdout_table.h"

namespace coppice {
namespace {

bool isStudyUnchanged(const Project& project) {
    if (!project.analysis || project.analysis->experiment->table != project.table)
        return false;
    const Settings& before = project.analysis->experiment->settings;
    return before.study() == project.setUp.study && before.dividesRows == project.settings().dividesRows;
}

/// The current model as it is wanted, and the others as they were trained.
SetUp withOthersAsTrained(const Project& project) {
    SetUp setUp = project.setUp;
    for (int index = static_cast<int>(setUp.models.size()) - 1; index >= 0; --index) {
        if (index == setUp.current)
            continue;
        if (const ModelResult* result = project.analysis->find(setUp.models[index].name))
            setUp.models[index].settings = result->experiment->settings.model();
        else
            setUp.remove(index);
    }
    return setUp;
}

} // namespace

bool isStale(const Project& project, int model) {
    const ModelResult* result = project.analysis ? project.analysis->find(project.setUp.models[model].name) : nullptr;
    return result && (result->experiment->table != project.table ||
                      result->experiment->settings != project.setUp.settingsOf(model));
}

QStringList modelsToTrain(const Project& project) {
    return isStudyUnchanged(project) ? QStringList(project.setUp.currentName()) : project.setUp.names();
}

Project trained(Project project, Training training, Progress& progress) {
    Inheritance inheritance{.earlier = project.analysis,
                            .holdoutTable =
                                openHoldout(*project.table, project.settings(), project.analysis.get(), progress)};
    if (training == Training::Afresh)
        inheritance.retrained << project.setUp.currentName();
    if (training == Training::KeepsTrees)
        for (const ModelResult* tree : treesAtRisk(project, Training::CatchUp))
            if (canCarryTree(*tree, *project.table, project.setUp.settingsOf(project.setUp.indexOf(tree->name))))
                inheritance.carried << tree->name;
    project.analysis = analyse(project.table, isStudyUnchanged(project) ? withOthersAsTrained(project) : project.setUp,
                               progress, inheritance);
    return project;
}

std::vector<const ModelResult*> treesAtRisk(const Project& project, Training training, bool editsWait) {
    std::vector<const ModelResult*> trees;
    for (const QString& name : project.analysis ? modelsToTrain(project) : QStringList()) {
        const ModelResult* result = project.analysis->find(name);
        const bool isCurrent = name == project.setUp.currentName();
        if (!result || !result->asTree() || !(holdsHandwork(*result) || (isCurrent && editsWait)))
            continue;
        const Table& table = *project.table;
        const Settings settings = project.setUp.settingsOf(project.setUp.indexOf(name));
        const bool stays = (result->experiment->table == project.table && keepsModel(*result, settings)) ||
                           sparesHandwork(*result, table, settings) ||
                           (training == Training::KeepsTrees && canCarryTree(*result, table, settings));
        if (!stays || (isCurrent && training == Training::Afresh))
            trees.push_back(result);
    }
    return trees;
}

QString riskText(const std::vector<const ModelResult*>& trees) {
    if (trees.empty())
        return {};
    const ModelResult& first = *trees.front();
    if (trees.size() == 1 && !first.hasOwnName())
        return first.keptFrom.isEmpty()
                   ? tr("That drops your edits to the tree. Undo brings them back.")
                   : tr("That drops the tree that was kept from %1. Undo brings it back.").arg(first.keptFrom);
    QStringList titles;
    for (const ModelResult* tree : trees)
        titles << quoted(tree->title());
    return tr("That drops your work on %1. Undo brings it back.").arg(titles.join(", "));
}

} // namespace coppice
