#include "core/analysis/learner.h"

#include "core/analysis/learners/forest_learner.h"
#include "core/analysis/learners/svm_learner.h"
#include "core/analysis/learners/tree_learner.h"

namespace coppice {

const std::vector<const Learner*>& learners() {
    static const std::vector<const Learner*> all = {
        &treeLearner(),
        &forestLearner(),
        &svmLearner(),
    };
    return all;
}

QStringList learnerKeys() {
    QStringList keys;
    for (const Learner* learner : learners())
        keys << learner->key;
    return keys;
}

const Learner& learnerOf(const QString& key) {
    const qsizetype index = learnerKeys().indexOf(key);
    if (index < 0)
        throw unknownKey(key, learnerKeys());
    return *learners()[index];
}

} // namespace coppice
