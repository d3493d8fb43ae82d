#include "core/analysis/learners/learner.h"

#include "core/analysis/learners/boosting_learner.h"
#include "core/analysis/learners/forest_learner.h"
#include "core/analysis/learners/svm_learner.h"
#include "core/analysis/learners/tree_learner.h"
#include "core/analysis/scorecard/logistic_learner.h"

namespace coppice {

const std::vector<const Learner*>& learners() {
    static const std::vector<const Learner*> all = {
        &treeLearner(), &boostingLearner(), &logisticLearner(), &forestLearner(), &svmLearner(),
    };
    return all;
}

QStringList learnerKeys() {
    QStringList keys;
    for (const Learner* learner : learners())
        keys << learner->key;
    return keys;
}

QStringList trendFacts(const Experiment& experiment) {
    QStringList facts;
    for (int feature = 0; feature < std::ssize(experiment.features); ++feature)
        if (const Trend trend = experiment.growing.monotone.of(feature); trend != Trend::Free)
            facts << (trend == Trend::Rising ? tr("never falling with %1") : tr("never rising with %1"))
                         .arg(quoted(experiment.features[feature]->name));
    return facts;
}

bool hasNoTrends(const Experiment& experiment) {
    return !experiment.growing.monotone.any();
}

const Learner* findLearner(const QString& key) {
    for (const std::vector<const Learner*>& some : {learners(), {&scoreLearner(), &ruleLearner()}})
        for (const Learner* learner : some)
            if (key == learner->key)
                return learner;
    return nullptr;
}

const Learner& learnerOf(const QString& key) {
    if (const Learner* learner = findLearner(key))
        return *learner;
    throw unknownKey(key, learnerKeys());
}

} // namespace coppice
