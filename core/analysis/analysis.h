#pragma once

#include "core/analysis/assessment.h"
#include "core/analysis/experiment.h"
#include "core/models/tree_model.h"

namespace coppice {

/// A model with its figures.
struct ModelResult {
    /// "tree", "forest", "svm", a score's column, or a reference's name.
    QString name;
    ModelPtr model;
    /// An earlier tree, kept for comparison.
    bool isReference = false;
    /// Null where the analysis has no such sample.
    ByRole<AssessmentPtr> on;

    QString title() const;
    /// Null for other kinds of model.
    const TreeModel* asTree() const { return dynamic_cast<const TreeModel*>(model.get()); }
    /// A score as the analyst knows it: a column ranked from low to high has its sign back.
    double shownScore(double score) const;
    bool ranksAscending() const { return shownScore(1) < 0; }
    /// Of the new data's scores against training's; NaN without new data.
    double stability() const;
};

/// The paired test of two models, which are positions in Analysis::models.
struct Comparison {
    int first = 0;
    int second = 0;
    /// In accuracy ratio, first less second.
    double difference = undefined;
    double pValue = undefined;
};

/// Everything that came of one table and one set of settings. Immutable: a change makes a new one that shares the rest.
struct Analysis {
    ExperimentPtr experiment;
    ByRole<SamplePtr> samples;
    std::vector<ModelResult> models;
    /// On the holdout, and on new data.
    ByRole<std::vector<Comparison>> comparisons;
    Notes newDataNotes;
    double fitSeconds = 0;

    /// The tree that can be explored and edited; null if none was trained.
    const ModelResult* tree() const;
    /// The first model if `name` is empty. Throws if there is none of that name.
    const ModelResult& model(const QString& name) const;
    /// The holdout if there is one, or else training.
    Role judgedRole() const { return samples[Role::Holdout] ? Role::Holdout : Role::Training; }
    bool hasEdits() const;
    bool hasReferences() const;

    /// Assesses the model on each sample for which it has no figures yet.
    void assessMissing(ModelResult& result, Progress& progress) const;
    void compareModels();
    /// Makes another table, read like the analysis's own, the new data, and assesses every model on it.
    void judgeNewData(const Table& table, Progress& progress);
};

using AnalysisPtr = std::shared_ptr<const Analysis>;

} // namespace coppice
