#pragma once

#include "core/analysis/study/experiment.h"
#include "core/codec/encoder.h"
#include "core/codec/field.h"

#include <QCborMap>

namespace coppice {

struct ModelResult;

/// A kind of model: how it is trained, described and stored. Its texts are not yet translated.
struct Learner {
    /// In flags, JSON and project files.
    const char* key;
    /// "Random forest". Null if each model goes by its own name.
    const char* title = nullptr;
    /// "the forest"
    const char* nameInSentence = nullptr;
    /// In the menu that adds a model, with what pointing at it says.
    const char* listTitle = nullptr;
    const char* tip = nullptr;
    /// It learns from Experiment::binned.
    bool usesBins = false;
    /// It learns from the target's sampling weights. One that does not is refused, and never run without them.
    bool takesWeights = false;
    /// With classes, its scores are probabilities.
    bool givesProbabilities = false;
    /// It scores its training rows as it would new ones, so they can be the baseline of stability.
    bool scoresTrainingAlike = false;
    /// Its cut-offs are set on a scale that outlasts the model, so they stay when it is trained again.
    bool keepsCutoffs = false;
    /// Some of its training rows are part of the model, so it cannot be handed on without them.
    bool embedsRows = false;

    /// Only for a model that is given and not learned: the columns that it reads, in the order of their names. Throws
    /// if the settings do not fit the table.
    Features (*givenColumns)(const Experiment&, Notes&) = nullptr;
    ModelPtr (*train)(const Experiment&, Progress&) = nullptr;
    /// Whether a model still serves once the positive class has changed; null if it always does.
    bool (*servesAnyPositive)(const Experiment&) = nullptr;
    /// How the model was made, for an auditor.
    QString (*describe)(const Experiment&, const ModelResult&) = nullptr;
    /// What the analyst should know about the model; may be null.
    Notes (*notes)(const Experiment&, const ModelResult&) = nullptr;

    QCborMap (*write)(const Model&, codec::Encoder&) = nullptr;
    ModelPtr (*read)(const codec::Field&, const Features&, const Experiment&, Progress&) = nullptr;

    bool learns() const { return givenColumns == nullptr; }
};

/// Those that learn, in the order in which they are offered.
const std::vector<const Learner*>& learners();
QStringList learnerKeys();
/// Of any kind, learned or given; null if none has the key.
const Learner* findLearner(const QString& key);
/// Throws a usage error if no kind has the key.
const Learner& learnerOf(const QString& key);

/// For a description: "never falling with Age" for each monotone feature.
QStringList trendFacts(const Experiment& experiment);
/// Trends concern the positive class, so only a model without them serves any.
bool hasNoTrends(const Experiment& experiment);

/// A column of scores made elsewhere, which is not trained.
const Learner& scoreLearner();
/// A formula that the analyst has typed, which is not trained.
const Learner& ruleLearner();

} // namespace coppice
