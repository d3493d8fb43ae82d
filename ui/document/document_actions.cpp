#include "core/analysis/analyse.h"
#include "core/formats/reading/holdout_table.h"
#include "core/models/forest.h"
#include "ui/document/document.h"

#include <QElapsedTimer>

namespace coppice {
namespace {

bool sharesAModel(const Analysis& one, const Analysis& other) {
    return std::ranges::any_of(one.models, [&](const ModelResult& result) {
        return !result.isReference &&
               std::ranges::find(other.models, result.model, &ModelResult::model) != other.models.end();
    });
}

} // namespace

void Document::request(ActionQueue::Action action) {
    if (opening_.busy())
        Q_EMIT failed(tr("“%1” was not carried out, because another file is being opened.").arg(action.name));
    else
        actions_.add(std::move(action));
}

void Document::train(bool regrowTree, const std::function<void()>& then) {
    followTimer_.stop();
    request({tr("Train"), Change::Trained,
             [=, this, wanted = settings()] { startTraining(wanted, regrowTree, false, then); }});
}

void Document::trainKeepingTree(const std::function<void()>& then) {
    followTimer_.stop();
    request(
        {tr("Train"), Change::Trained, [=, this, wanted = settings()] { startTraining(wanted, false, true, then); }});
}

void Document::startTraining(const Settings& wanted, bool regrowTree, bool carriesTree,
                             const std::function<void()>& then) {
    QElapsedTimer timer;
    timer.start();
    const auto work = [table = table(), earlier = analysis(), wanted, regrowTree, carriesTree](Progress& progress) {
        return analyse(table, wanted, progress,
                       {earlier, regrowTree, openHoldout(*table, wanted, earlier.get(), progress), carriesTree});
    };
    const auto done = [this, timer, then](const AnalysisPtr& trained) {
        // Reusing a model is quick, but says nothing about how long the next change will take.
        const bool reused = analysis() && sharesAModel(*trained, *analysis());
        trainingMilliseconds_ = std::max(timer.elapsed(), reused ? trainingMilliseconds_ : 0);
        commit({tr("Train"), Change::Trained, nullptr, trained});
        if (then)
            then();
    };
    actions_.jobs().start(work, done, [this](const Error& error) {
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
    const int leaves = analysis()->treeResult()->asTree()->sliderPath().steps[step].leaves;
    const auto revision = [root = NodeAddress(*analysis(), std::vector<int>()), leaves](const AnalysisPtr& current,
                                                                                        Progress& progress) {
        root.allIn(*current); // it is still that tree
        const std::vector<PruningStep>& steps = current->treeResult()->asTree()->sliderPath().steps;
        const auto nearest = std::ranges::min_element(
            steps, {}, [&](const PruningStep& each) { return std::abs(each.leaves - leaves); });
        return withPruningStep(*current, static_cast<int>(nearest - steps.begin()), progress);
    };
    revise(tr("Change the number of leaves"), revision, Change::Pruned);
}

void Document::revise(const QString& name, const Revision& revision, Change change, const std::function<void()>& then) {
    const auto done = [=, this](const AnalysisPtr& revised) {
        commit({name, change, revision, revised});
        if (then)
            then();
    };
    request({name, change, [=, this] {
                 actions_.jobs().start(
                     [revision, current = analysis()](Progress& progress) { return revision(current, progress); },
                     done);
             }});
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
        const auto restore = [this, index](const AnalysisPtr& restored) {
            const Change change = history_.step(std::max(index, history_.index())).change;
            history_.moveTo(index, restored);
            if (change == Change::Prepared) {
                showSetUp(history_.step(index).setUp, restored);
                followTimer_.stop(); // a training would drop the steps that can be redone
                Q_EMIT settingsChanged();
                return;
            }
            if (restored && (!analysis() || restored->experiment != analysis()->experiment) &&
                restored->experiment->table == table())
                setSettings(restored->experiment->settings);
            show(restored, change);
        };
        if (const History::Step& wanted = history_.step(index); wanted.analysis || !wanted.revision)
            restore(AnalysisPtr(wanted.analysis));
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

void Document::commit(History::Step step) {
    const AnalysisPtr made = step.analysis;
    const Change change = step.change;
    step.setUp = setUp();
    history_.push(std::move(step));
    show(made, change);
}

} // namespace coppice
