#include "ui/document/document.h"

#include "core/analysis/settings/setting_table.h"
#include "core/base/text.h"
#include "core/recipe/preparation.h"
#include "core/workflow/named_models.h"
#include "core/workflow/reviewing.h"

namespace coppice {
namespace {

/// The keys of the settings that differ.
QStringList changedKeys(const Settings& before, const Settings& after) {
    QStringList keys;
    for (const Setting& setting : settingTable())
        if (setting.value.write(before) != setting.value.write(after))
            keys << setting.key;
    return keys;
}

} // namespace

Document::Opened::Opened(Project read, QString path)
    : table(read.table), project(readyToEdit(std::move(read))), projectPath(std::move(path)) {}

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

QStringList Document::features() const {
    return tickedFeatures(settings_, table_, targetAdvice_);
}

void Document::setFeatures(const QStringList& features) {
    setSettings(withFeatures(settings_, features, table_, targetAdvice_));
}

int Document::positiveClass() const {
    const int chosen = targetAdvice_.target && !settings().positive.isEmpty()
                           ? matchName(targetAdvice_.target->classes, settings().positive)
                           : -1;
    return chosen >= 0 ? chosen : targetAdvice_.usualPositive;
}

bool Document::isStale() const {
    return coppice::isStale(project_, setUp().current);
}

bool Document::isModified() const {
    return hasUnsavedResults() || setUp() != saved_.setUp || table() != saved_.table ||
           differsInWork(project_.presentation, saved_.presentation);
}

bool Document::hasUnsavedResults() const {
    const bool changing = !actions_.isIdle() && !actions_.onlyTrains();
    return project_.analysis && (changing || project_.analysis != saved_.analysis || stakes() != saved_.stakes);
}

bool Document::hasEdits() const {
    return tree() && (analysis()->current().asTree()->hasHandwork() || actions_.holds(Change::Edited));
}

bool Document::couldKeepTree() const {
    const bool editsWait = actions_.holds(Change::Edited);
    return treesAtRisk(project_, Training::KeepsTrees, editsWait).size() <
           treesAtRisk(project_, Training::CatchUp, editsWait).size();
}

QString Document::workAtRisk(Training training) const {
    return riskText(treesAtRisk(project_, training, actions_.holds(Change::Edited)));
}

void Document::open(Opened read) {
    actions_.cancel();
    history_.clear();
    saved_ = project_ = std::move(read.project);
    projectPath_ = read.projectPath;
    table_ = read.table;
    settings_ = project_.settings();
    analysis_ = project_.currentAnalysis();
    history_.push({.name = {}, .project = project_, .table = table_});
    trainingMilliseconds_.clear();
    for (const QString& model : project_.analysis ? setUp().names() : QStringList())
        trainingMilliseconds_[model] = static_cast<qint64>(std::clamp(project_.analysis->fitSeconds, 0.0, 1e6) * 1000);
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

void Document::selectModel(int index) {
    if (index == setUp().current)
        return;
    Project switched = project_;
    switched.setUp.current = index;
    show(std::move(switched), table_, Change::Switched);
}

void Document::setSettings(const Settings& settings) {
    if (settings == settings_)
        return;
    Project changed = project_;
    changed.setUp = withSettings(setUp(), settings, table_);
    // The steps of a spin box are undone together, but each tick of a feature alone.
    const QStringList keys = changedKeys(settings_, settings);
    const QString key =
        keys.size() == 1 &&
                !QStringList{"features", "ignored", "kept", "taken_back", "confirmed"}.contains(keys.front())
            ? setUp().currentName() + '/' + keys.front()
            : "";
    followTimer_.start();
    commit({.name = tr("Change the set-up"), .change = Change::Prepared, .mergeKey = key}, std::move(changed));
}

void Document::addModel(const ModelSettings& settings, const QString& name) {
    Project added = withModel(project_, settings, name);
    const QString model = added.setUp.currentName();
    const bool trains = analysis() && treesAtRisk(added, Training::CatchUp, actions_.holds(Change::Edited)).empty();
    if (trains) // the results in view stay until the new ones are there
        added.setUp.current = setUp().current;
    commit({tr("Add model"), Change::Prepared}, std::move(added));
    if (trains)
        trainModel(model, Training::CatchUp, true, {});
}

void Document::setTarget(const QString& column) {
    Settings changed = settings();
    changed.target = column;
    changed.positive.clear();
    changed.task.reset();
    changed.weights.populationRate.reset();
    setSettings(changed);
}

void Document::setStakes(const Stakes& stakes) {
    if (stakes == project_.stakes)
        return;
    Project changed = project_;
    changed.stakes = stakes;
    commit({.name = tr("Change the stakes"), .change = Change::Shown, .mergeKey = "stakes"}, std::move(changed));
}

void Document::present(const QString& name, Presentation presentation) {
    const Presentation before = std::exchange(project_.presentation, std::move(presentation));
    if (table() && differsInWork(before, project_.presentation))
        commit({.name = name, .change = Change::Shown, .mergeKey = name}, project_);
}

void Document::adviseOnTarget() {
    advising_.replace(
        [advised = table_, settings = settings_](Progress& progress) {
            return coppice::adviseOnTarget(*advised.table, settings, *advised.advice, progress);
        },
        [this](TargetAdvice advice) {
            targetAdvice_ = std::move(advice);
            Q_EMIT targetAdviceChanged();
        });
}

bool Document::shouldFollow() const {
    const auto isQuick = [this](const QString& model) {
        return trainingMilliseconds_.value(model, quickMilliseconds_) < quickMilliseconds_;
    };
    return isStale() && std::ranges::all_of(modelsToTrain(project_), isQuick) &&
           workAtRisk(Training::CatchUp).isEmpty();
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
        train(Training::CatchUp);
}

Project Document::withAnalysis(AnalysisPtr analysis) const {
    Project project = project_;
    project.analysis = std::move(analysis);
    return project;
}

void Document::commit(History::Step step, Project project, const std::optional<AdvisedTable>& table) {
    const Change change = step.change;
    // A step that leaves the analysis alone can let it go with the edit before it.
    if (!step.revision && project.analysis && project.analysis == project_.analysis && !table)
        step.revision = [](const AnalysisPtr& same, Progress&) { return same; };
    step.project = project;
    step.table = table.value_or(table_);
    history_.push(std::move(step));
    show(std::move(project), table.value_or(table_), change);
}

/// All changes at once, before any panel hears of one.
void Document::show(Project project, const AdvisedTable& table, Change change) {
    const Project before = std::exchange(project_, std::move(project));
    const Settings earlier = std::exchange(settings_, project_.settings());
    const AnalysisPtr shown = analysis_;
    table_ = table;
    const bool switches = before.setUp.currentName() != setUp().currentName();
    if (switches || before.analysis != project_.analysis)
        analysis_ = project_.currentAnalysis();
    const bool newTable = before.table != project_.table;
    const bool newTarget = newTable || earlier.target != settings_.target || earlier.task != settings_.task;
    if (newTarget)
        targetAdvice_ = {};
    if (newTarget || !sameAdvice(earlier, settings_))
        adviseOnTarget();

    if (newTable)
        Q_EMIT tableChanged();
    if (analysis_ != shown)
        Q_EMIT analysisChanged(shown, switches ? Change::Switched : change);
    if (newTarget)
        Q_EMIT targetAdviceChanged();
    if (newTable || switches || before.setUp != setUp())
        Q_EMIT settingsChanged();
    if (before.stakes != stakes())
        Q_EMIT stakesChanged();
    if (differsInWork(before.presentation, project_.presentation))
        Q_EMIT presentationRestored(before.presentation);
    Q_EMIT savedStateChanged();
}

} // namespace coppice
