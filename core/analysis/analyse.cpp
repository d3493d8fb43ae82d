#include "core/analysis/analyse.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/editing/carried_tree.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/monitoring/history_of_tables.h"
#include "core/analysis/settings/setting_table.h"
#include "core/base/text.h"

#include <QElapsedTimer>

namespace coppice {
namespace {

bool stillServes(const ModelResult& earlier, const Experiment& now) {
    const Experiment& before = *earlier.experiment;
    const auto servesAnyPositive = earlier.learner->servesAnyPositive;
    return before.table == now.table && before.features == now.features && sameModel(before.settings, now.settings) &&
           (before.positive == now.positive || !servesAnyPositive || servesAnyPositive(now));
}

void requireWeightsTaken(const Experiment& experiment) {
    if (const Learner& learner = learnerOf(experiment.settings.kind);
        experiment.target->isWeighted() && learner.learns() && !learner.takesWeights)
        throw Error(tr("Sampling weights and a population rate cannot be given to %1, and it is not run without "
                       "them. Leave it out of the models, or train without them.")
                        .arg(tr(learner.nameInSentence)));
}

bool hasSameOutcome(const Experiment& a, const Experiment& b) {
    return a.target->column->name == b.target->column->name && a.target->classes == b.target->classes &&
           a.positive == b.positive;
}

ModelResult obtainModel(const QString& name, const ExperimentPtr& experiment, const Inheritance& inheritance,
                        Notes& notes, Progress& progress) {
    const ModelResult* earlier = inheritance.earlier ? inheritance.earlier->find(name) : nullptr;
    if (earlier && !inheritance.retrained.contains(name)) {
        if (stillServes(*earlier, *experiment)) {
            ModelResult kept = *earlier;
            kept.experiment = experiment;
            if (experiment->positive != earlier->experiment->positive && !kept.asTree())
                kept.decisions = nullptr; // its bands are of the other class's scores
            return kept;
        }
        if (inheritance.carried.contains(name) || sparesHandwork(*earlier, *experiment->table, experiment->settings)) {
            ModelResult carried = carriedTree(*earlier, experiment, notes, progress);
            carried.decisions = earlier->decisions;
            return carried;
        }
    }
    const Learner& learner = learnerOf(experiment->settings.kind);
    ModelResult made{name, &learner, learner.train(*experiment, progress), experiment};
    if (earlier && learner.keepsCutoffs && earlier->learner == &learner &&
        hasSameOutcome(*earlier->experiment, *experiment))
        made.decisions = earlier->decisions;
    return made;
}

} // namespace

AnalysisPtr analyse(const TablePtr& table, const SetUp& setUp, Progress& progress, const Inheritance& inheritance) {
    QElapsedTimer timer;
    timer.start();
    std::vector<ExperimentPtr> earlier;
    if (inheritance.earlier && inheritance.earlier->experiment->table == table)
        std::ranges::transform(inheritance.earlier->models, std::back_inserter(earlier), &ModelResult::experiment);
    const std::vector<ExperimentPtr> experiments =
        prepareModels(table, setUp, progress, inheritance.holdoutTable, std::move(earlier));
    for (const ExperimentPtr& experiment : experiments)
        requireWeightsTaken(*experiment);

    auto analysis = std::make_shared<Analysis>();
    analysis->startFrom(experiments.front());
    for (std::size_t index = 0; index < experiments.size(); ++index)
        analysis->models.push_back(
            obtainModel(setUp.models[index].name, experiments[index], inheritance, analysis->notes, progress));
    analysis->setCurrent(setUp.current);
    analysis->fitSeconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;

    if (inheritance.earlier) {
        inheritNewTables(*analysis, *inheritance.earlier, progress);
        analysis->strategy = inheritance.earlier->strategy;
        analysis->comparisons = inheritance.earlier->comparisons; // for judge() to take those that still hold
    }
    crossValidateModels(*analysis, progress);
    analysis->judge(progress);
    return analysis;
}

bool keepsModel(const ModelResult& earlier, const Settings& settings) {
    const Settings& before = earlier.experiment->settings;
    return sameModel(before, settings) && (settings.monotone.isEmpty() || before.positive == settings.positive);
}

} // namespace coppice
