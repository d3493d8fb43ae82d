#include "core/corrections/kinds.h"
#include "core/models/forest.h"
#include "core/workflow/adding_tables.h"
#include "core/workflow/named_models.h"
#include "core/workflow/refresh.h"
#include "core/workflow/reviewing.h"
#include "ui/document/document.h"

#include <QElapsedTimer>

namespace coppice {

void Document::request(ActionQueue::Action action) {
    if (opening_.busy())
        Q_EMIT failed(tr("“%1” was not carried out, because another file is being opened.").arg(action.name));
    else
        actions_.add(std::move(action));
}

void Document::train(Training training, const std::function<void()>& then) {
    trainModel(setUp().currentName(), training, false, then);
}

void Document::trainModel(const QString& model, Training training, bool selects, const std::function<void()>& then) {
    followTimer_.stop();
    request({tr("Train"), Change::Trained, [=, this] { startTraining(model, training, selects, then); }, model});
}

void Document::startTraining(const QString& model, Training training, bool selects, const std::function<void()>& then) {
    QElapsedTimer timer;
    timer.start();
    Project wanted = project_;
    wanted.setUp.current = placeOf(setUp(), model);
    const auto work = [wanted, training](Progress& progress) { return trained(wanted, training, progress).analysis; };
    const auto done = [=, this, from = setUp().currentName()](const AnalysisPtr& made) {
        // Reusing a model is quick, but says nothing about how long its next change will take.
        for (const ModelResult& result : made->models)
            if (const ModelResult* old = project_.analysis ? project_.analysis->find(result.name) : nullptr;
                !old || old->model != result.model)
                trainingMilliseconds_[result.name] = timer.elapsed();
        Project project = withAnalysis(made);
        if (selects && setUp().currentName() == from)
            project.setUp.current = placeOf(setUp(), model);
        commit({tr("Train"), Change::Trained}, std::move(project));
        if (then)
            then();
    };
    actions_.jobs().start(work, done, [=, this](const Error& error) {
        if (selects) // so that its settings are at hand
            selectModel(placeOf(setUp(), model));
        try {
            std::rethrow_exception(actions_.jobs().cause());
        } catch (const ForestTooLarge& tooLarge) {
            Q_EMIT forestTooLarge(error.message(), tooLarge.suggestedMinLeaf());
        } catch (const std::exception&) {
            actions_.refuse(error);
        }
    });
}

void Document::editTree(const QString& name, int node, const NodeEdit& edit) {
    editTree(name, NodeAddress(*analysis(), node), edit);
}

void Document::editTree(const QString& name, const NodeAddress& address, const NodeEdit& edit) {
    revise(name, [address, edit](const AnalysisPtr& current, Progress& progress) {
        const int id = address.in(*current);
        return withEdit(
            *current, [&](const TreeEditor& editor, Progress&) { return edit(editor, id, progress); }, progress);
    });
}

void Document::labelNodes(const QString& name, const std::vector<NodeLabel>& labels) {
    std::vector<int> ids(labels.size());
    std::ranges::transform(labels, ids.begin(), &NodeLabel::id);
    revise(name, [labels, address = NodeAddress(*analysis(), ids)](const AnalysisPtr& current, Progress& progress) {
        std::vector<NodeLabel> found = labels;
        const std::vector<int> now = address.allIn(*current);
        for (std::size_t index = 0; index < found.size(); ++index)
            found[index].id = now[index];
        return withLabels(*current, found, progress);
    });
}

void Document::setPruningStep(int step) {
    // An edit that is still waiting will change the steps, so the size stands for the step.
    const int leaves = analysis()->current().asTree()->sliderPath().steps[step].leaves;
    const auto revision = [root = NodeAddress(*analysis(), std::vector<int>()), leaves](const AnalysisPtr& current,
                                                                                        Progress& progress) {
        root.allIn(*current); // it is still that tree
        const std::vector<PruningStep>& steps = current->current().asTree()->sliderPath().steps;
        const auto nearest = std::ranges::min_element(
            steps, {}, [&](const PruningStep& each) { return std::abs(each.leaves - leaves); });
        return withPruningStep(*current, static_cast<int>(nearest - steps.begin()), progress);
    };
    revise(tr("Change the number of leaves"), revision, Change::Pruned);
}

void Document::changeModels(const QString& name,
                            const std::function<Project(Project, const QString&, Progress&)>& change) {
    const auto done = [=, this](const Project& changed) {
        Project project = withAnalysis(changed.analysis);
        project.setUp = changed.setUp;
        // A copy, or a model under a new name, trains as quickly as the one that it was.
        if (const QString& model = project.setUp.currentName();
            setUp().indexOf(model) < 0 && trainingMilliseconds_.contains(setUp().currentName()))
            trainingMilliseconds_.insert(model, trainingMilliseconds_.value(setUp().currentName()));
        followTimer_.start();
        commit({name, Change::Listed}, std::move(project));
    };
    request({name, Change::Listed, [=, this, model = setUp().currentName()] {
                 actions_.jobs().start(
                     [=, project = project_](Progress& progress) { return change(project, model, progress); }, done);
             }});
}

void Document::revise(const QString& name, const Revision& revision, Change change, const std::function<void()>& then) {
    const QString model = setUp().currentName();
    const Revision ofModel = [=](const AnalysisPtr& all, Progress& progress) {
        const ModelResult* result = all ? all->find(model) : nullptr;
        if (!result)
            throw Error(tr("There no longer is a model named %1.").arg(quoted(model)));
        return revision(focusedOn(all, all->indexOf(*result)), progress);
    };
    const auto done = [=, this](const AnalysisPtr& revised) {
        commit({name, change, ofModel, change == Change::Pruned ? model + "/leaves" : QString()},
               withAnalysis(revised));
        if (then)
            then();
    };
    const auto start = [=, this] {
        actions_.jobs().start([=, all = project_.analysis](Progress& progress) { return ofModel(all, progress); },
                              done);
    };
    request({name, change, start, model});
}

void Document::undo() {
    step(tr("Undo"), -1);
}

void Document::redo() {
    step(tr("Redo"), 1);
}

void Document::step(const QString& name, int direction) {
    const auto start = [this, direction] {
        const int index = history_.index() + direction;
        if (!history_.has(index))
            throw Error(direction < 0 ? tr("There is nothing to undo.") : tr("There is nothing to redo."));
        const auto restore = [this, index, pushes = history_.pushes()](const AnalysisPtr& restored) {
            if (history_.pushes() != pushes) {
                actions_.refuse(Error(tr("Another change was made meanwhile, so nothing was undone.")));
                return;
            }
            const History::Step& crossed = history_.step(std::max(index, history_.index()));
            const Change change = crossed.change;
            // The model that the step was about comes into view, so that nothing changes unseen.
            const QString about = (change == Change::Shown ? project_ : crossed.project).setUp.currentName();
            history_.moveTo(index, restored);
            Project project = history_.step(index).project;
            project.presentation = withWorkOf(project.presentation, project_.presentation);
            if (const int place = project.setUp.indexOf(about); place >= 0)
                project.setUp.current = place;
            followTimer_.stop(); // a training would drop the steps that can be redone
            show(std::move(project), AdvisedTable(history_.step(index).table), change);
        };
        if (const History::Step& wanted = history_.step(index); wanted.project.analysis || !wanted.revision)
            restore(AnalysisPtr(wanted.project.analysis));
        else
            actions_.jobs().start(history_.replayOf(index), restore);
    };
    request({name, {}, start});
}

void Document::afterChanges(const QString& name, const std::function<void()>& act) {
    if (actions_.isIdle() || actions_.onlyTrains())
        act();
    else
        actions_.add({name, {}, act});
}

void Document::cancel() {
    int waiting = 0;
    if (&foremost() == &actions_.jobs())
        waiting = actions_.cancel();
    else
        foremost().cancel();
    Q_EMIT announced(waiting == 0 ? tr("Cancelled.")
                                  : plural("Cancelled, with %n actions that were waiting.",
                                           "Cancelled, with %n action that was waiting.", waiting));
}

void Document::changeRecipe(const QString& name, const std::function<Recipe(const Table&)>& edit,
                            const std::function<void(Settings&)>& adjust, const std::function<void()>& then) {
    changeTable(
        name,
        [edit](const AdvisedTable& now, Progress& progress) { return withRecipe(now, edit(*now.table), progress); },
        adjust, then);
}

void Document::changeAddedTables(const QString& name, const AddedTables& added) {
    changeTable(name, [added, wanted = setUp()](const AdvisedTable& now, Progress& progress) {
        return withAddedTables(now.table, wanted, added, progress);
    });
}

void Document::switchCorrection(const Correction& correction, bool isOn) {
    if (kindOf(correction).effect != CorrectionKind::Effect::Table) {
        setSettings(withCorrection(settings_, correction, isOn, table_, targetAdvice_));
        return;
    }
    changeTable(
        isOn ? tr("Make a correction") : tr("Take a correction back"),
        [=](const AdvisedTable& now, Progress& progress) {
            return withCorrection(*now.table, correction, isOn, progress);
        },
        [key = correction.key()](Settings& each) { each.takenBack.removeAll(key); });
}

void Document::lookForCorrections() {
    changeTable(
        tr("Look for corrections"),
        [wanted = setUp()](const AdvisedTable& now, Progress& progress) {
            return AdvisedTable(
                correctedAndPrepared(*sourceOf(now.table), recipeOf(*now.table), wanted, Fit::Columns, progress));
        },
        [now = table_](Settings& each) { each = withUsualFeatures(each, now); });
}

void Document::changeTable(const QString& name,
                           const std::function<AdvisedTable(const AdvisedTable&, Progress&)>& change,
                           const std::function<void(Settings&)>& adjust, const std::function<void()>& then) {
    const auto done = [=, this](const AdvisedTable& changed) {
        Project project = project_;
        project.table = changed.table;
        if (adjust)
            project.setUp.changeEach(adjust);
        const StudySettings wanted = project.setUp.study;
        if (changed.table != table())
            project.setUp = followingRecipe(project.setUp, table_, changed);
        if (changed.table != table() || project.setUp != setUp()) {
            followTimer_.start();
            commit({name, Change::Prepared}, std::move(project), changed);
        }
        if (settings().holdout.condition != wanted.holdout.condition)
            Q_EMIT failed(tr("The holdout is a share of the rows again, because its condition %1 no longer fits the "
                             "table. Undo brings it back.")
                              .arg(quoted(wanted.holdout.condition)));
        if (settings().weights.column != wanted.weights.column)
            Q_EMIT failed(tr("The rows are no longer weighted, because %1 is gone. Undo brings it back.")
                              .arg(quoted(wanted.weights.column)));
        if (then)
            then();
    };
    request({name, Change::Prepared, [=, this] {
                 actions_.jobs().start([change, now = table_](Progress& progress) { return change(now, progress); },
                                       done);
             }});
}

void Document::refreshFrom(const QString& path, bool keepTree) {
    const auto done = [this](const std::pair<AdvisedTable, AnalysisPtr>& made) {
        Project project = withAnalysis(made.second);
        project.table = made.first.table;
        const auto rowsBefore = static_cast<double>(table()->rowCount());
        commit({tr("Refresh"), Change::Prepared}, std::move(project), made.first);
        Q_EMIT announced(
            tr("The table is now %1, with %2. It had %3.")
                .arg(table()->fileName(), rowsText(static_cast<double>(table()->rowCount())), countText(rowsBefore)));
    };
    request({tr("Refresh"), Change::Prepared, [=, this] {
                 actions_.jobs().start(
                     [=, project = project_](Progress& progress) {
                         const Project made = refreshed(project, path, keepTree, progress);
                         return std::pair(AdvisedTable(made.table), made.analysis);
                     },
                     done);
             }});
}

} // namespace coppice
