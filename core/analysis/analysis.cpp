#include "core/analysis/analysis.h"

#include "core/models/score_model.h"

#include <algorithm>

namespace coppice {

QString ModelResult::title() const {
    if (isReference || model->kind() == ModelKind::ScoreColumn)
        return name;
    if (model->kind() == ModelKind::Tree)
        return tr("Decision tree");
    return model->kind() == ModelKind::Forest ? tr("Random forest") : tr("SVM");
}

double ModelResult::shownScore(double score) const {
    const auto* column = dynamic_cast<const ScoreModel*>(model.get());
    return column && column->ascending() ? -score : score;
}

double ModelResult::stability() const {
    const AssessmentPtr& expected = on[Role::Training] ? on[Role::Training] : on[Role::Holdout];
    const AssessmentPtr& actual = on[Role::NewData];
    return expected && actual && expected->scores && actual->scores ? stabilityIndex(*expected->scores, *actual->scores)
                                                                    : undefined;
}

const ModelResult* Analysis::tree() const {
    const auto found =
        std::ranges::find_if(models, [](const ModelResult& each) { return each.asTree() && !each.isReference; });
    return found == models.end() ? nullptr : &*found;
}

const ModelResult& Analysis::model(const QString& name) const {
    QStringList names;
    for (const ModelResult& each : models)
        names << each.name;
    const int index = name.isEmpty() ? 0 : matchName(names, name);
    if (index < 0)
        throw Error(tr("There is no model named %1. Choose from %2.").arg(quoted(name), listText(names, 20)));
    return models[index];
}

bool Analysis::hasEdits() const {
    return tree() && tree()->asTree()->tree()->hasEdits();
}

bool Analysis::hasReferences() const {
    return std::ranges::any_of(models, &ModelResult::isReference);
}

void Analysis::assessMissing(ModelResult& result, Progress& progress) const {
    for (const Role role : allRoles) {
        if (result.on[role] || !samples[role])
            continue;
        // New data need only hold the columns that the models used when it was opened.
        const QStringList names = samples[role]->table->names();
        const auto present = [&](const ColumnPtr& column) { return names.contains(column->name); };
        if (samples[role]->table == experiment->table || std::ranges::all_of(result.model->requiredFeatures(), present))
            result.on[role] = assess(*result.model, *samples[role], role, progress);
    }
}

void Analysis::compareModels() {
    for (const Role role : {Role::Holdout, Role::NewData}) {
        comparisons[role].clear();
        for (int first = 0; first < std::ssize(models); ++first) {
            for (int second = first + 1; second < std::ssize(models); ++second) {
                const AssessmentPtr& one = models[first].on[role];
                const AssessmentPtr& other = models[second].on[role];
                if (!one || !other || !one->ranking)
                    continue;
                const double pValue = one->placements.empty()
                                          ? undefined
                                          : pairedDeLong(one->placements, other->placements, samples[role]->gains);
                comparisons[role].push_back(
                    {first, second, one->figures.accuracyRatio - other->figures.accuracyRatio, pValue});
            }
        }
    }
}

void Analysis::judgeNewData(const Table& table, Progress& progress) {
    Features required;
    for (const ModelResult& result : models)
        std::ranges::copy(result.model->requiredFeatures(), std::back_inserter(required));
    newDataNotes.clear();
    samples[Role::NewData] = sampleOf(table, *experiment, required, newDataNotes);
    for (ModelResult& result : models) {
        result.on[Role::NewData] = {};
        assessMissing(result, progress);
    }
    compareModels();
}

} // namespace coppice
