#pragma once

#include "core/analysis/assessment/assessment.h"
#include "core/analysis/monitoring/new_table.h"
#include "core/analysis/study/experiment.h"
#include "core/models/tree_model.h"

#include <array>

namespace coppice {

struct CrossValidation;
struct Learner;
struct ModelDecisions;
struct NodeAmounts;
struct Strategy;

/// The training table's name for a column, by the name that other tables have for it.
using ColumnMatches = QMap<QString, QString>;

/// A model with its figures.
struct ModelResult {
    /// Its name in the set-up. No two models of an analysis share one.
    QString name;
    const Learner* learner = nullptr;
    ModelPtr model;
    /// What it was made from: its own features and settings.
    ExperimentPtr experiment;
    /// On those of the analysis's samples that have the columns it needs, in their order.
    std::vector<AssessmentPtr> assessments = {};
    /// For a tree that was kept through a refresh, the file that it was grown on.
    QString keptFrom = {};
    /// Of a tree: see amountsOn().
    std::vector<std::shared_ptr<const NodeAmounts>> amounts = {};
    /// Null unless the settings ask for folds.
    std::shared_ptr<const CrossValidation> crossValidated = {};
    /// Read it through decisionsOf().
    std::shared_ptr<const ModelDecisions> decisions = {};

    /// Null if there is no such sample, or the model cannot score it. Of new data, the newest.
    AssessmentPtr on(Role role) const;
    AssessmentPtr on(const Sample& sample) const;
    /// It goes by its name, and not by the title of its kind.
    bool hasOwnName() const;
    QString title() const;
    /// The title in English, for files.
    QString fileTitle() const;
    /// Null for other kinds of model.
    const TreeModel* asTree() const { return dynamic_cast<const TreeModel*>(model.get()); }
    TreePtr tree() const { return asTree() ? asTree()->tree() : nullptr; }
    /// A score as the analyst knows it: a column ranked from low to high has its sign back.
    double shownScore(double score) const { return model->ranksAscending() ? -score : score; }
    /// What its scores on new data are set against: training, or the holdout if its training scores are not comparable.
    /// Null if there is neither.
    AssessmentPtr baseline() const;
    /// Of its scores on new data against those.
    double stability(const Sample& newData) const;
};

/// The paired test of two models, which are positions in Analysis::models.
struct Comparison {
    const Sample* sample = nullptr;
    int first = 0;
    int second = 0;
    /// In accuracy ratio, first less second.
    double difference = undefined;
    double pValue = undefined;
    /// What was tested, so that a change to a third model need not test the pair again.
    std::array<AssessmentPtr, 2> assessments = {};
};

/// The models of one study with their figures, as seen from the current one. Immutable: a change makes a new one that
/// shares the rest.
struct Analysis {
    /// The current model's.
    ExperimentPtr experiment;
    /// The training rows and the holdout, where there are any, and then each table of new data that has outcomes.
    std::vector<SamplePtr> samples;
    /// The history, from the oldest to the newest.
    std::vector<NewTablePtr> newTables;
    /// Those that the analyst has made by hand.
    ColumnMatches matches;
    /// Read it through strategyOf().
    std::shared_ptr<const Strategy> strategy;
    std::vector<ModelResult> models;
    /// The position of the model that charts, findings and exports are about.
    int currentIndex = 0;
    /// On every sample but training.
    std::vector<Comparison> comparisons;
    /// On new data that could not be kept.
    Notes notes;
    double fitSeconds = 0;

    /// Null if there is none. Of new data, the newest.
    SamplePtr sample(Role role) const;
    /// The holdout if there is one, or else training.
    Role judgedRole() const { return experiment->holdout ? Role::Holdout : Role::Training; }
    const Sample& judgedSample() const { return *sample(judgedRole()); }
    /// The judged sample, and then the new data: those whose results are reported.
    std::span<const SamplePtr> reportedSamples() const;
    std::vector<Comparison> comparisonsOn(const Sample& sample) const;

    const ModelResult& current() const { return models[currentIndex]; }
    /// Null unless the current model is a tree.
    TreePtr tree() const { return current().tree(); }
    /// The current model. Throws unless it is a tree.
    const ModelResult& requireTree() const;
    /// Null if no model has exactly that name.
    const ModelResult* find(const QString& name) const;
    /// By its name or its title, as a user types it; the current model if `name` is empty. Throws if there is none.
    const ModelResult& model(const QString& name) const;
    int indexOf(const ModelResult& result) const { return static_cast<int>(&result - models.data()); }
    /// The features of all models, each once.
    Features allFeatures() const;

    void setCurrent(int index);
    /// Sets the experiment, and makes its samples the only ones.
    void startFrom(ExperimentPtr prepared);
    /// Adds a table to the history, and any rows with outcomes to the samples.
    void addNewTable(NewTablePtr table);
    /// Brings the assessments and comparisons up to date with the samples and models.
    void judge(Progress& progress);
};

using AnalysisPtr = std::shared_ptr<const Analysis>;

/// The same analysis with another current model. It reads no row.
AnalysisPtr focusedOn(const AnalysisPtr& analysis, int model);

} // namespace coppice
