#include "core/workflow/scorecard_work.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/scorecard/logistic_learner.h"
#include "core/workflow/named_models.h"
#include "core/workflow/training.h"

namespace coppice {

Project withCardEdit(Project project, const QString& model, const CardEdit& edit, Progress& progress) {
    const int place = placeOf(project.setUp, model);
    const ModelResult* earlier = project.analysis ? project.analysis->find(model) : nullptr;
    const Scorecard* card = earlier ? scorecardOf(*earlier) : nullptr;
    if (!card || isStale(project, place))
        throw Error(tr("The set-up has changed since the scorecard was made. Train first, and then edit it."));
    auto experiment = std::make_shared<Experiment>(*earlier->experiment);
    edit(experiment->settings, *card, *earlier->experiment);
    project.setUp.models[place].settings = experiment->settings.model();

    auto analysis = std::make_shared<Analysis>(*project.analysis);
    ModelResult& result = analysis->models[project.analysis->indexOf(*earlier)];
    result.experiment = experiment;
    experiment->readyForLearner(experiment->growing.minLeaf, {}, progress);
    result.model = trainScorecard(scorecardInputsOf(*experiment), progress, card);
    result.assessments.clear();
    result.crossValidated = nullptr;
    analysis->setCurrent(analysis->currentIndex);
    crossValidateModels(*analysis, progress);
    analysis->judge(progress);
    project.analysis = analysis;
    return project;
}

} // namespace coppice
