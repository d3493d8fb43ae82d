#include "core/analysis/learners/boosting_learner.h"

#include "core/analysis/analysis.h"
#include "core/base/text.h"
#include "core/models/boosting_model.h"
#include "core/tree/boosting/boost.h"

namespace coppice {
namespace {

ModelPtr trainBoosting(const Experiment& experiment, Progress& progress) {
    boosting::Boosted boosted =
        boosting::boost(experiment.features, *experiment.target, experiment.training->rows, experiment.growing.monotone,
                        boosting::Purpose::Benchmark, experiment.settings.seed, progress);
    return std::make_shared<BoostingModel>(experiment.features, std::move(boosted.ensemble), std::ssize(boosted.rows));
}

QString describeBoosting(const Experiment& experiment, const ModelResult& result) {
    const std::size_t trees = dynamic_cast<const BoostingModel&>(*result.model).ensemble().trees.size();
    QStringList facts = {
        plural("%n small trees in five averaged models", "%n small tree in five averaged models", trees),
        tr("stopped early by cross-validation")};
    return (facts << trendFacts(experiment)).join(", ");
}

Notes boostingNotes(const Experiment& experiment, const ModelResult& result) {
    Notes notes;
    const std::int64_t learned = dynamic_cast<const BoostingModel&>(*result.model).learnedRows();
    if (learned < experiment.trainingRowCount())
        notes.push_back({plural("Boosting was trained on a random sample of %n rows.",
                                "Boosting was trained on a random sample of %n row.", learned)});
    if (experiment.features.size() > boosting::mostFeatures)
        notes.push_back(
            {plural("Boosting was given the %n features that tell most on their own.",
                    "Boosting was given the %n feature that tells most on its own.", boosting::mostFeatures)});
    return notes;
}

} // namespace

const Learner& boostingLearner() {
    static const Learner learner{.key = "boosting",
                                 .title = QT_TR_NOOP("Boosting"),
                                 .nameInSentence = QT_TR_NOOP("boosting"),
                                 .listTitle = QT_TR_NOOP("Boosting"),
                                 .tip = QT_TR_NOOP("Hundreds of small trees, each correcting the last"),
                                 .takesWeights = true,
                                 .givesProbabilities = true,
                                 .train = trainBoosting,
                                 .servesAnyPositive = hasNoTrends,
                                 .describe = describeBoosting,
                                 .notes = boostingNotes,
                                 .write = codec::writeBoosting,
                                 .read = codec::readBoosting};
    return learner;
}

} // namespace coppice
