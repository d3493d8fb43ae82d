#include "ui/document/document.h"

#include "core/analysis/analyse.h"
#include "core/analysis/editing/carried_tree.h"
#include "core/analysis/settings/renaming.h"
#include "core/base/text.h"
#include "core/recipe/preparation.h"

namespace coppice {
namespace {

/// In what the analyst would miss, as against where they last looked.
bool differsInWork(const Presentation& one, const Presentation& other) {
    return one.style != other.style || one.validation != other.validation || one.chart.cutoff != other.chart.cutoff ||
           one.chart.band != other.chart.band || one.exporting.report != other.exporting.report;
}

} // namespace

Document::Opened::Opened(Project read, QString path)
    : project(std::move(read)), projectPath(std::move(path)), advice(adviseOnColumns(*project.table)) {
    const bool inStep = project.analysis && project.analysis->experiment->table == project.table &&
                        project.analysis->experiment->settings == project.settings;
    dropUnfitCondition(project.settings, *project.table);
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
    followTimer_.setSingleShot(true);
    followTimer_.setInterval(120);
    connect(&followTimer_, &QTimer::timeout, this, &Document::followSettings);
    for (const Jobs* jobs : {&opening_, &output_, &advising_})
        connect(jobs, &Jobs::failed, this, &Document::failed);
    connect(&actions_, &ActionQueue::refused, this, &Document::failed);
    connect(&actions_, &ActionQueue::changed, this, &Document::savedStateChanged);
    connect(&actions_, &ActionQueue::postponed, this, [this](const QString& name) {
        Q_EMIT announced(tr("“%1” will follow when the training is done.").arg(name));
    });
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
    return analysis() && (analysis()->experiment->table != table() || analysis()->experiment->settings != settings());
}

bool Document::isModified() const {
    return hasUnsavedResults() || settings() != saved_.settings || table() != saved_.table ||
           differsInWork(project_.presentation, saved_.presentation);
}

bool Document::hasUnsavedResults() const {
    const bool changing = !actions_.isIdle() && !actions_.onlyTrains();
    return analysis() && (changing || analysis() != saved_.analysis || stakes() != saved_.stakes);
}

bool Document::hasEdits() const {
    return analysis() &&
           ((tree() && analysis()->treeResult()->asTree()->hasHandwork()) || actions_.holds(Change::Edited));
}

bool Document::outdatesTree() const {
    return (analysis()->experiment->table != table() || !keepsTree(*analysis(), settings())) &&
           !sparesHandwork(*analysis(), *table(), settings());
}

bool Document::couldKeepTree() const {
    return tree() && (hasEdits() || !analysis()->treeResult()->keptFrom.isEmpty()) && outdatesTree() &&
           canCarryTree(*analysis(), *table(), settings());
}

QString Document::workAtRisk(bool regrowTree) const {
    const bool otherTable = analysis() && analysis()->experiment->table != table();
    const bool dropsTree = analysis() && (regrowTree || outdatesTree());
    if (dropsTree && tree() && !analysis()->treeResult()->keptFrom.isEmpty())
        return tr("That drops the tree that was kept from %1. Undo brings it back.")
            .arg(analysis()->treeResult()->keptFrom);
    const bool edits = hasEdits() && dropsTree;
    if (!analysis() || !analysis()->hasReferences() || (!otherTable && keepsReferences(*analysis(), settings())))
        return edits ? tr("That drops your edits to the tree. Undo brings them back.") : QString();
    return edits ? tr("That drops your edits to the tree and the reference trees, which were judged on other rows. "
                      "Undo brings them back.")
                 : tr("That drops the reference trees, which were judged on other rows. Undo brings them back.");
}

void Document::open(Opened read) {
    actions_.cancel();
    history_.clear();
    saved_ = project_ = std::move(read.project);
    projectPath_ = read.projectPath;
    columnAdvice_ = std::make_shared<std::vector<ColumnAdvice>>(std::move(read.advice));
    if (analysis())
        history_.push({{}, Change::Trained, nullptr, analysis(), setUp()});
    trainingMilliseconds_ = analysis() ? static_cast<qint64>(std::clamp(analysis()->fitSeconds, 0.0, 1e6) * 1000) : 0;
    targetAdvice_ = {};
    adviseOnTarget();
    Q_EMIT opened();
    Q_EMIT tableChanged();
    Q_EMIT analysisChanged(nullptr, Change::Trained);
    Q_EMIT settingsChanged();
    Q_EMIT targetAdviceChanged();
    Q_EMIT stakesChanged();
    Q_EMIT savedStateChanged();
}

void Document::markSaved(const Project& saved, const QString& path) {
    if (sourceOf(saved.table) != sourceOf(table()))
        return;
    saved_ = saved;
    projectPath_ = path;
    Q_EMIT savedStateChanged();
}

void Document::setSettings(const Settings& settings) {
    if (settings == project_.settings)
        return;
    const bool newTarget = settings.target != project_.settings.target || settings.task != project_.settings.task;
    const bool newPositive = settings.positive != project_.settings.positive;
    const bool newWeights = settings.weights != project_.settings.weights;
    project_.settings = settings;
    if (newTarget) {
        targetAdvice_ = {};
        Q_EMIT targetAdviceChanged();
    }
    if (newTarget || newPositive || newWeights)
        adviseOnTarget();
    followTimer_.start();
    Q_EMIT settingsChanged();
    Q_EMIT savedStateChanged();
}

void Document::setStakes(const Stakes& stakes) {
    project_.stakes = stakes;
    Q_EMIT stakesChanged();
    Q_EMIT savedStateChanged();
}

void Document::setPresentation(Presentation presentation) {
    const Presentation before = std::exchange(project_.presentation, std::move(presentation));
    if (differsInWork(before, project_.presentation))
        Q_EMIT savedStateChanged();
}

void Document::adviseOnTarget() {
    advising_.replace(
        [project = project_, columns = columnAdvice_](Progress& progress) {
            return coppice::adviseOnTarget(*project.table, project.settings, *columns, progress);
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
    if (opening_.busy() || !actions_.isIdle())
        followTimer_.start();
    else
        train(false);
}

void Document::show(AnalysisPtr analysis, Change change) {
    const AnalysisPtr before = std::exchange(project_.analysis, std::move(analysis));
    Q_EMIT analysisChanged(before, change);
    Q_EMIT savedStateChanged();
}

} // namespace coppice
