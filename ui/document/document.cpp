#include "ui/document/document.h"

#include "core/analysis/analyse.h"
#include "core/formats/holdout_table.h"
#include "core/models/forest.h"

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

/// Analyses are immutable, so one command that swaps two of them undoes anything.
class Document::Swap : public QUndoCommand {
public:
    Swap(Document& document, const QString& name, AnalysisPtr after, Change change)
        : QUndoCommand(name), document_(document), before_(document.analysis()), after_(std::move(after)),
          change_(change) {}

    void undo() override { restore(before_); }
    void redo() override { std::exchange(isNew_, false) ? document_.show(after_, change_) : restore(after_); }
    /// A slide through the pruning sequence is one step.
    int id() const override { return change_ == Change::Pruned ? 1 : -1; }
    bool mergeWith(const QUndoCommand* next) override {
        after_ = dynamic_cast<const Swap&>(*next).after_;
        return true;
    }

private:
    void restore(const AnalysisPtr& analysis) {
        document_.work_.cancel();
        if (analysis->experiment != document_.analysis()->experiment)
            document_.setSettings(analysis->experiment->settings);
        document_.show(analysis, change_);
    }

    Document& document_;
    AnalysisPtr before_, after_;
    Change change_;
    bool isNew_ = true;
};

Document::Opened::Opened(Project read, QString path)
    : project(std::move(read)), projectPath(std::move(path)), advice(adviseOnColumns(*project.table)) {
    const bool inStep = project.analysis && project.analysis->experiment->settings == project.settings;
    project.settings = openingSettings(*project.table, advice, project.settings);
    if (!inStep)
        return;
    // A project made on the command line may leave its features to the defaults; the set-up needs them listed.
    auto experiment = std::make_shared<Experiment>(*project.analysis->experiment);
    if (experiment->training)
        project.settings.features = experiment->featureNames();

    experiment->settings = project.settings;
    auto analysis = std::make_shared<Analysis>(*project.analysis);
    analysis->experiment = experiment;
    project.analysis = analysis;
}

Document::Document() {
    history_.setUndoLimit(200);
    followTimer_.setSingleShot(true);
    followTimer_.setInterval(120);
    connect(&followTimer_, &QTimer::timeout, this, &Document::followSettings);
    for (const Jobs* jobs : {&work_, &output_, &advising_})
        connect(jobs, &Jobs::failed, this, &Document::failed);
}

TreePtr Document::tree() const {
    return analysis() ? analysis()->tree() : nullptr;
}

int Document::positiveClass() const {
    const int chosen = targetAdvice_.target && !settings().positive.isEmpty()
                           ? matchName(targetAdvice_.target->classes, settings().positive)
                           : -1;
    return chosen >= 0 ? chosen : targetAdvice_.usualPositive;
}

bool Document::isStale() const {
    return analysis() && analysis()->experiment->settings != settings();
}

bool Document::isModified() const {
    return analysis() && (analysis() != saved_.analysis || stakes() != saved_.stakes);
}

QString Document::workAtRisk(bool regrowTree) const {
    const bool edits = analysis() && analysis()->hasEdits() && (regrowTree || !keepsTree(*analysis(), settings()));
    if (!analysis() || !analysis()->hasReferences() || keepsReferences(*analysis(), settings()))
        return edits ? tr("That drops your edits to the tree. Undo brings them back.") : QString();
    return edits ? tr("That drops your edits to the tree and the reference trees, which were judged on other rows. "
                      "Undo brings them back.")
                 : tr("That drops the reference trees, which were judged on other rows. Undo brings them back.");
}

void Document::open(Opened opened) {
    work_.cancel();
    history_.clear();
    saved_ = project_ = std::move(opened.project);
    projectPath_ = opened.projectPath;
    columnAdvice_ = std::move(opened.advice);
    trainingMilliseconds_ = analysis() ? static_cast<qint64>(std::clamp(analysis()->fitSeconds, 0.0, 1e6) * 1000) : 0;
    adviseOnTarget();
    Q_EMIT tableChanged();
    Q_EMIT analysisChanged(nullptr, Change::Trained);
    Q_EMIT settingsChanged();
    Q_EMIT targetAdviceChanged();
    Q_EMIT stakesChanged();
    Q_EMIT savedStateChanged();
}

void Document::markSaved(const Project& saved, const QString& path) {
    if (saved.table != table())
        return;
    saved_ = saved;
    projectPath_ = path;
    Q_EMIT savedStateChanged();
}

void Document::setSettings(const Settings& settings) {
    if (settings == project_.settings)
        return;
    const bool newTarget = settings.target != project_.settings.target || settings.task != project_.settings.task;
    project_.settings = settings;
    if (newTarget) {
        adviseOnTarget();
        Q_EMIT targetAdviceChanged();
    }
    followTimer_.start();
    Q_EMIT settingsChanged();
}

void Document::setStakes(const Stakes& stakes) {
    project_.stakes = stakes;
    Q_EMIT stakesChanged();
    Q_EMIT savedStateChanged();
}

void Document::adviseOnTarget() {
    targetAdvice_ = {};
    advising_.replace(
        [project = project_, columns = columnAdvice_](Progress& progress) {
            return coppice::adviseOnTarget(*project.table, project.settings, columns, progress);
        },
        [this](TargetAdvice advice) {
            targetAdvice_ = std::move(advice);
            Q_EMIT targetAdviceChanged();
        });
}

bool Document::shouldFollow() const {
    return isStale() && trainingMilliseconds_ < quickMilliseconds_ && workAtRisk(false).isEmpty();
}

bool Document::isAboutToTrain() const {
    return followTimer_.isActive() && shouldFollow();
}

void Document::followSettings() {
    if (!shouldFollow())
        return;
    if (work_.busy())
        followTimer_.start(); // it may be an edit, or another file being opened
    else
        train(false);
}

void Document::train(bool regrowTree, const std::function<void()>& then) {
    followTimer_.stop();
    QElapsedTimer timer;
    timer.start();
    const auto done = [this, timer, then](const AnalysisPtr& trained) {
        // Reusing a model is quick, but says nothing about how long the next change will take.
        const bool reused = analysis() && sharesAModel(*trained, *analysis());
        trainingMilliseconds_ = std::max(timer.elapsed(), reused ? trainingMilliseconds_ : 0);
        commit(tr("Train"), trained, Change::Trained);
        if (then)
            then();
    };
    const auto failure = [this](const Error& error) {
        try {
            std::rethrow_exception(work_.cause());
        } catch (const ForestTooLarge& tooLarge) {
            Q_EMIT forestTooLarge(error.message(), tooLarge.suggestedMinLeaf());
        } catch (const std::exception&) {
            Q_EMIT failed(error.message());
        }
    };
    work_.replace(
        [project = project_, regrowTree](Progress& progress) {
            const TablePtr holdout = openHoldout(*project.table, project.settings, project.analysis.get(), progress);
            return analyse(project.table, project.settings, progress, {project.analysis, regrowTree, holdout});
        },
        done, failure);
}

void Document::editTree(const QString& name, const TreeEdit& edit) {
    if (tree())
        revise(name, [edit](const Analysis& current, Progress& progress) { return withEdit(current, edit, progress); });
}

void Document::setPruningStep(int step) {
    if (tree())
        revise(
            tr("Change the number of leaves"),
            [step](const Analysis& current, Progress& progress) { return withPruningStep(current, step, progress); },
            Change::Pruned);
}

void Document::revise(const QString& name, const std::function<AnalysisPtr(const Analysis&, Progress&)>& revision,
                      Change change) {
    work_.replace([revision, current = analysis()](Progress& progress) { return revision(*current, progress); },
                  [this, name, change](const AnalysisPtr& revised) { commit(name, revised, change); });
}

void Document::commit(const QString& name, AnalysisPtr analysis, Change change) {
    if (project_.analysis)
        history_.push(new Swap(*this, name, std::move(analysis), change));
    else
        show(std::move(analysis), change);
}

void Document::show(AnalysisPtr analysis, Change change) {
    const AnalysisPtr before = std::exchange(project_.analysis, std::move(analysis));
    Q_EMIT analysisChanged(before, change);
    Q_EMIT savedStateChanged();
}

} // namespace coppice
