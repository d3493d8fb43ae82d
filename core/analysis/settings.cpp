#include "core/analysis/settings.h"

namespace coppice {

const Keys<Sampling>& samplings() {
    static const Keys<Sampling> keys = {{Sampling::Stratified, "stratified", QT_TR_NOOP("Stratified")},
                                        {Sampling::Shuffle, "shuffle", QT_TR_NOOP("Shuffled")}};
    return keys;
}

const Keys<Task>& tasks() {
    static const Keys<Task> keys = {{Task::Classify, "classify", QT_TR_NOOP("Classify")},
                                    {Task::Regress, "regress", QT_TR_NOOP("Regress")}};
    return keys;
}

const Keys<Criterion>& criteria() {
    static const Keys<Criterion> keys = {{Criterion::Gini, "gini", QT_TR_NOOP("Gini")},
                                         {Criterion::Entropy, "entropy", QT_TR_NOOP("Entropy")},
                                         {Criterion::SquaredError, "squared_error", QT_TR_NOOP("Variance")}};
    return keys;
}

} // namespace coppice
