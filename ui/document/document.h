#pragma once

#include "core/analysis/revisions.h"
#include "core/formats/project/project.h"
#include "core/recipe/recipe.h"
#include "core/workflow/advice.h"
#include "core/workflow/training.h"
#include "ui/document/action_queue.h"
#include "ui/document/node_address.h"

#include <QTimer>

namespace coppice {

/// What is open: a project, with its undo stack. Panels read it and listen to it. What a change does to the project
/// is for core/workflow to say; the document only runs it, in its turn and off the GUI thread.
class Document : public QObject {
    Q_OBJECT
public:
    /// A table or project that has been read, and is ready to be shown.
    struct Opened {
        /// Does the slow part, so call it off the GUI thread.
        explicit Opened(Project read, QString path = {});

        AdvisedTable table;
        Project project;
        QString projectPath;
    };
    using Change = coppice::Change;
    /// Changes the tree at a node, whose id is given in the tree that the editor holds.
    using NodeEdit = std::function<Tree(const TreeEditor&, int, Progress&)>;

    Document();

    /// As the recipe leaves it. Null until something is opened. A stale analysis may be of an earlier one.
    const TablePtr& table() const { return project_.table; }
    const SetUp& setUp() const { return project_.setUp; }
    /// Those of the study and the current model.
    const Settings& settings() const { return settings_; }
    /// As seen from the current model. Null until that one is trained.
    const AnalysisPtr& analysis() const { return analysis_; }
    /// Null unless the current model is a trained tree.
    TreePtr tree() const;
    const Stakes& stakes() const { return project_.stakes; }
    const Project& project() const { return project_; }
    const QString& projectPath() const { return projectPath_; }
    const std::vector<ColumnAdvice>& columnAdvice() const { return *table_.advice; }
    const AdvisedTable& advisedTable() const { return table_; }
    const TargetAdvice& targetAdvice() const { return targetAdvice_; }
    /// Those that the current model would learn from, in the table's order.
    QStringList features() const;
    /// The chosen class, as a position among targetAdvice()'s.
    int positiveClass() const;

    /// The current model's results no longer match the table or its settings.
    bool isStale() const;
    /// The results are stale, but so quick to make that they will follow the settings by themselves in a moment.
    bool isAboutToTrain() const;
    /// It holds settings or results that were not saved, or soon will.
    bool isModified() const;
    /// The same, of the results alone.
    bool hasUnsavedResults() const;
    /// The tree has edits, or will have once the actions that wait are done.
    bool hasEdits() const;
    /// What training now would drop of the analyst's own work, in words; empty if nothing.
    QString workAtRisk(Training training) const;
    /// Catching up with the set-up would drop a tree of the analyst's own, which Training::KeepsTrees would not.
    bool couldKeepTree() const;

    void open(Opened read);
    void markSaved(const Project& saved, const QString& path);
    /// It is no change to the project, so Undo passes over it.
    void selectModel(int index);
    /// Each of these is a step of the undo stack at once.
    void setSettings(const Settings& settings);
    /// Also forgets what was chosen for the last one.
    void setTarget(const QString& column);
    void setFeatures(const QStringList& features);
    /// It is trained if the others are, and then becomes the current model.
    void addModel(const ModelSettings& settings, const QString& name = {});
    void setStakes(const Stakes& stakes);
    /// A change of view alone, such as of what is folded, makes no step.
    void present(const QString& name, Presentation presentation);
    /// Results follow the settings by themselves if training took less than this.
    void setQuickLimit(qint64 milliseconds) { quickMilliseconds_ = milliseconds; }

    /// Each of these takes its turn after those asked for earlier. If it cannot be carried out, failed() says why.
    /// Training asks nothing. `then` runs once it has succeeded.
    void train(Training training, const std::function<void()>& then = {});
    /// `node` is one of tree() as it is now.
    void editTree(const QString& name, int node, const NodeEdit& edit);
    /// For a node that was chosen earlier, such as before a dialog opened.
    void editTree(const QString& name, const NodeAddress& address, const NodeEdit& edit);
    /// Sets the names and decisions of any nodes of tree() as one step, at once on any number of rows.
    void labelNodes(const QString& name, const std::vector<NodeLabel>& labels);
    /// `step` is one of the tree's TreeModel::sliderPath() as it is now.
    void setPruningStep(int step);
    /// A quick change to the list of models, which is given the name of the one that is current now.
    void changeModels(const QString& name, const std::function<Project(Project, const QString&, Progress&)>& change);
    /// Any other change, which `revision` makes in the background. It sees the analysis from the model that is current
    /// now.
    void revise(const QString& name, const Revision& revision, Change change = Change::Edited,
                const std::function<void()>& then = {});
    /// `edit` gives the new recipe, from the table as it is in its turn. `adjust` then changes each model's settings to
    /// match.
    void changeRecipe(const QString& name, const std::function<Recipe(const Table&)>& edit,
                      const std::function<void(Settings&)>& adjust = {}, const std::function<void()>& then = {});
    /// Puts these in place of the tables that are added to the one that was opened.
    void changeAddedTables(const QString& name, const AddedTables& added);
    /// Makes a correction or takes it back. For a question, off means that the analyst vouches for the column.
    void switchCorrection(const Correction& correction, bool isOn);
    /// For a table that was taken as it is.
    void lookForCorrections();
    /// Puts another file in the table's place, under the same recipe and settings. Any models are trained again, but
    /// for a tree that is kept.
    void refreshFrom(const QString& path, bool keepTree);
    void undo();
    void redo();
    /// Runs `act` when the changes asked for so far are made. It does not wait for a training alone.
    void afterChanges(const QString& name, const std::function<void()>& act);
    /// Stops the foremost work and all that waits for it, and says so.
    void cancel();

    const History& history() const { return history_; }
    const ActionQueue& actions() const { return actions_; }
    /// Training and editing.
    const Jobs& work() { return actions_.jobs(); }
    /// Reading what will replace the document. Meanwhile changes are refused, since they would be lost.
    Jobs& opening() { return opening_; }
    /// What cancel() would stop.
    Jobs& foremost() {
        return opening_.busy()      ? opening_
               : !actions_.isIdle() ? actions_.jobs()
               : output_.busy()     ? output_
                                    : reviewing_;
    }
    /// Saving and exporting, which run side by side.
    Jobs& output() { return output_; }
    /// The figures of the Validate tab, which change nothing.
    Jobs& reviewing() { return reviewing_; }

Q_SIGNALS:
    /// Another table or project was opened. tableChanged() follows.
    void opened();
    /// Also when the recipe changes, which may change the columns and the rows.
    void tableChanged();
    /// Also when the list of models changes, or another becomes the current one.
    void settingsChanged();
    void targetAdviceChanged();
    /// `before` is the analysis that was replaced, or null.
    void analysisChanged(const coppice::AnalysisPtr& before, coppice::Change change);
    void stakesChanged();
    /// Undo or Redo has put back an earlier presentation.
    void presentationRestored(const coppice::Presentation& before);
    void savedStateChanged();
    /// Training failed, and a forest with leaves of `minLeaf` rows would fit.
    void forestTooLarge(const QString& message, int minLeaf);
    void failed(const QString& message);
    /// A short word that something was done.
    void announced(const QString& message);

private:
    void changeTable(const QString& name, const std::function<AdvisedTable(const AdvisedTable&, Progress&)>& change,
                     const std::function<void(Settings&)>& adjust = {}, const std::function<void()>& then = {});
    void request(ActionQueue::Action action);
    void trainModel(const QString& model, Training training, bool selects, const std::function<void()>& then);
    void startTraining(const QString& model, Training training, bool selects, const std::function<void()>& then);
    void step(const QString& name, int direction);
    /// The project as it is, but for its analysis.
    Project withAnalysis(AnalysisPtr analysis) const;
    /// Shows the project, and makes it the newest step. `table` is given if it has another.
    void commit(History::Step step, Project project, const std::optional<AdvisedTable>& table = {});
    void show(Project project, const AdvisedTable& table, Change change);
    void adviseOnTarget();
    bool shouldFollow() const;
    void followSettings();

    Project project_;
    Project saved_;
    QString projectPath_;
    /// These three follow from the project.
    AdvisedTable table_;
    Settings settings_;
    AnalysisPtr analysis_;
    TargetAdvice targetAdvice_;
    History history_;
    ActionQueue actions_;
    Jobs opening_, output_, reviewing_, advising_;
    QTimer followTimer_;
    /// By model, how long the training took that made it.
    QHash<QString, qint64> trainingMilliseconds_;
    qint64 quickMilliseconds_ = 500;
};

} // namespace coppice
