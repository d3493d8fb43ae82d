#include "core/analysis/settings/settings.h"
#include "core/recipe/tokens.h"

namespace coppice {

const Keys<TreeMethod>& treeMethods() {
    static const Keys<TreeMethod> keys = {{TreeMethod::Guided, "guided", QT_TR_NOOP("Guided")},
                                          {TreeMethod::Cart, "cart", QT_TR_NOOP("Classic CART")},
                                          {TreeMethod::Chaid, "chaid", QT_TR_NOOP("CHAID")}};
    return keys;
}

const Keys<Trend>& trends() {
    static const Keys<Trend> keys = {{Trend::Rising, "up", QT_TR_NOOP("rising")},
                                     {Trend::Falling, "down", QT_TR_NOOP("falling")}};
    return keys;
}

const Keys<Sampling>& samplings() {
    static const Keys<Sampling> keys = {{Sampling::Stratified, "stratified", QT_TR_NOOP("Same mix")},
                                        {Sampling::Shuffle, "shuffle", QT_TR_NOOP("Shuffled")}};
    return keys;
}

const Keys<WeightKind>& weightKinds() {
    static const Keys<WeightKind> keys = {{WeightKind::Sampling, "sampling", QT_TR_NOOP("Sampling")},
                                          {WeightKind::Count, "count", QT_TR_NOOP("Count")}};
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

QStringList quantitiesOf(const Settings& settings) {
    QStringList names = settings.monotone.keys()
                        << settings.weights.column << settings.amount << namesIn(settings.holdout.condition);
    names << settings.score.column << namesIn(settings.rule);
    return settings.task == Task::Regress ? names << settings.target : names;
}

} // namespace coppice
