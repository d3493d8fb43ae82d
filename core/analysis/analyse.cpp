#include "core/analysis/analyse.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/editing/carried_tree.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/monitoring/history_of_tables.h"
#include "core/analysis/settings/setting_table.h"
#include "core/base/text.h"
#include "core/models/score_model.h"

#include <QElapsedTimer>

namespace coppice {
namespace {

bool isStillValid(const Learner& learner, const Experiment& earlier, const Experiment& now) {
    return sameFor(learner.key, earlier.settings, now.settings) &&
           (earlier.positive == now.positive || !learner.servesAnyPositive || learner.servesAnyPositive(now));
}

void requireWeightsTaken(const Experiment& experiment) {
    for (const QString& key : experiment.settings.models)
        if (const Learner& learner = learnerOf(key); experiment.target->isWeighted() && !learner.takesWeights)
            throw Error(tr("Sampling weights and a population rate cannot be given to %1, and it is not run without "
                           "them. Leave it out of the models, or train without them.")
                            .arg(tr(learner.nameInSentence)));
}

ModelResult obtainModel(const Learner& learner, const Experiment& experiment, const Analysis* earlier,
                        Progress& progress) {
    if (earlier && isStillValid(learner, *earlier->experiment, experiment))
        for (const ModelResult& result : earlier->models)
            if (result.learner == &learner && !result.isReference)
                return result;
    return {learner.key, &learner, learner.train(experiment, progress)};
}

bool isCarried(const Inheritance& inheritance, const Experiment& experiment) {
    const Analysis* earlier = inheritance.earlier.get();
    if (!earlier || inheritance.carriesTree)
        return earlier != nullptr;
    const bool staysAsItIs = earlier->experiment->table == experiment.table && keepsTree(*earlier, experiment.settings);
    return !inheritance.regrowTree && !staysAsItIs && sparesHandwork(*earlier, *experiment.table, experiment.settings);
}

} // namespace

AnalysisPtr analyse(const TablePtr& table, const Settings& settings, Progress& progress,
                    const Inheritance& inheritance) {
    QElapsedTimer timer;
    timer.start();
    auto analysis = std::make_shared<Analysis>();
    const Analysis* earlier =
        inheritance.earlier && inheritance.earlier->experiment->table == table ? inheritance.earlier.get() : nullptr;
    analysis->startFrom(
        prepare(table, settings, progress, inheritance.holdoutTable, earlier ? earlier->experiment.get() : nullptr));
    requireWeightsTaken(*analysis->experiment);

    for (const QString& key : settings.models)
        if (key == "tree" && isCarried(inheritance, *analysis->experiment))
            analysis->add(carriedTree(*inheritance.earlier, *analysis->experiment, analysis->notes, progress));
        else
            analysis->add(obtainModel(learnerOf(key), *analysis->experiment,
                                      key == "tree" && inheritance.regrowTree ? nullptr : earlier, progress));
    for (const ScoreChoice& score : settings.scores) {
        const ColumnPtr& column = table->column(score.column);
        analysis->add({column->name, &scoreLearner(), std::make_shared<ScoreModel>(column, score.ascending)});
    }
    analysis->fitSeconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;

    if (earlier && keepsReferences(*earlier, settings))
        for (const ModelResult& result : earlier->models)
            if (result.isReference)
                analysis->add(result);
    if (inheritance.earlier)
        inheritNewTables(*analysis, *inheritance.earlier, progress);
    crossValidateModels(*analysis, progress);
    analysis->judge(progress);
    return analysis;
}

bool keepsTree(const Analysis& earlier, const Settings& settings) {
    const Settings& before = earlier.experiment->settings;
    return settings.trains("tree") && sameFor("tree", before, settings) &&
           (settings.monotone.isEmpty() || before.positive == settings.positive);
}

bool keepsReferences(const Analysis& earlier, const Settings& settings) {
    return sameRows(earlier.experiment->settings, settings);
}

} // namespace coppice
