#pragma once

#include "core/analysis/revisions.h"
#include "core/formats/project.h"
#include "ui/document/advice.h"
#include "ui/document/jobs.h"

#include <QTimer>
#include <QUndoStack>

namespace coppice {

/// What is open: a table, the set-up, and the analysis with its history. Panels read it and listen to it.
class Document : public QObject {
    Q_OBJECT
public:
    /// A table or project that has been read, and is ready to be shown.
    struct Opened {
        /// Does the slow part, so call it off the GUI thread.
        explicit Opened(Project read, QString path = {});

        Project project;
        QString projectPath;
        std::vector<ColumnAdvice> advice;
    };
    /// Why the analysis changed.
    enum class Change : std::uint8_t { Trained, Edited, Pruned };

    Document();

    /// Null until something is opened.
    const TablePtr& table() const { return project_.table; }
    const Settings& settings() const { return project_.settings; }
    /// Null until something is trained.
    const AnalysisPtr& analysis() const { return project_.analysis; }
    /// Null unless the analysis has a tree.
    TreePtr tree() const;
    const Stakes& stakes() const { return project_.stakes; }
    const Project& project() const { return project_; }
    const QString& projectPath() const { return projectPath_; }
    const std::vector<ColumnAdvice>& columnAdvice() const { return columnAdvice_; }
    const TargetAdvice& targetAdvice() const { return targetAdvice_; }
    /// The chosen class, as a position among targetAdvice()'s.
    int positiveClass() const;

    /// The analysis no longer matches the settings.
    bool isStale() const;
    /// The results are stale, but so quick to make that they will follow the settings by themselves in a moment.
    bool isAboutToTrain() const;
    /// It holds results that were not saved.
    bool isModified() const;
    /// What training now would drop of the analyst's own work, in words; empty if nothing.
    QString workAtRisk(bool regrowTree) const;

    void open(Opened opened);
    void markSaved(const Project& saved, const QString& path);
    void setSettings(const Settings& settings);
    /// Results follow the settings by themselves if training took less than this.
    void setQuickLimit(qint64 milliseconds) { quickMilliseconds_ = milliseconds; }
    void setStakes(const Stakes& stakes);

    /// Trains in the background, without asking. `then` runs once it has succeeded.
    void train(bool regrowTree, const std::function<void()>& then = {});
    void editTree(const QString& name, const TreeEdit& edit);
    void setPruningStep(int step);
    /// Any other change, which `revision` makes in the background from the current analysis.
    void revise(const QString& name, const std::function<AnalysisPtr(const Analysis&, Progress&)>& revision,
                Change change = Change::Edited);
    /// Shows a new analysis of the same table, as a step that can be undone.
    void commit(const QString& name, AnalysisPtr analysis, Change change);

    QUndoStack& history() { return history_; }
    /// Opening, training and editing, of which each new job replaces the last.
    Jobs& work() { return work_; }
    /// Saving and exporting, which run side by side.
    Jobs& output() { return output_; }

Q_SIGNALS:
    void tableChanged();
    void settingsChanged();
    void targetAdviceChanged();
    /// `before` is the analysis that was replaced, or null.
    void analysisChanged(const coppice::AnalysisPtr& before, coppice::Document::Change change);
    void stakesChanged();
    void savedStateChanged();
    /// Training failed, and a forest with leaves of `minLeaf` rows would fit.
    void forestTooLarge(const QString& message, int minLeaf);
    void failed(const QString& message);
    /// A short word that something was done.
    void announced(const QString& message);

private:
    class Swap;

    void show(AnalysisPtr analysis, Change change);
    void adviseOnTarget();
    bool shouldFollow() const;
    void followSettings();

    Project project_;
    Project saved_;
    QString projectPath_;
    std::vector<ColumnAdvice> columnAdvice_;
    TargetAdvice targetAdvice_;
    QUndoStack history_;
    Jobs work_, output_, advising_;
    QTimer followTimer_;
    qint64 trainingMilliseconds_ = 0;
    qint64 quickMilliseconds_ = 500;
};

} // namespace coppice
