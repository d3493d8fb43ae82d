#include "core/analysis/settings/settings.h"
#include "core/recipe/tokens.h"

namespace coppice {

const Keys<TreeMethod>& treeMethods() {
    static const Keys<TreeMethod> keys = {
        {TreeMethod::Guided, "guided", QT_TR_NOOP("Guided"),
         QT_TR_NOOP("A small tree that imitates a much larger model. There is nothing to tune.")},
        {TreeMethod::Cart, "cart", QT_TR_NOOP("Classic CART"),
         QT_TR_NOOP("The textbook's classification and regression tree: the best split in two, again and again.")},
        {TreeMethod::Chaid, "chaid", QT_TR_NOOP("CHAID"),
         QT_TR_NOOP("The survey researcher's tree: it groups the values that a statistical test cannot tell apart.")}};
    return keys;
}

const Keys<Trend>& trends() {
    static const Keys<Trend> keys = {{Trend::Rising, "up", QT_TR_NOOP("rising")},
                                     {Trend::Falling, "down", QT_TR_NOOP("falling")}};
    return keys;
}

const Keys<Sampling>& samplings() {
    static const Keys<Sampling> keys = {
        {Sampling::Stratified, "stratified", QT_TR_NOOP("Balanced"),
         QT_TR_NOOP("The holdout has the same mix of outcomes as the table. This is called stratified.")},
        {Sampling::Shuffle, "shuffle", QT_TR_NOOP("Shuffled"),
         QT_TR_NOOP("Purely at random. These are the rows that scikit-learn picks.")}};
    return keys;
}

const Keys<WeightKind>& weightKinds() {
    static const Keys<WeightKind> keys = {{WeightKind::Sampling, "sampling", QT_TR_NOOP("Sampling"),
                                           QT_TR_NOOP("A row stands for so many of the population, as in a survey.")},
                                          {WeightKind::Count, "count", QT_TR_NOOP("Count"),
                                           QT_TR_NOOP("A row is so many identical cases, as in a summary table.")}};
    return keys;
}

const Keys<Task>& tasks() {
    static const Keys<Task> keys = {
        {Task::Classify, "classify", QT_TR_NOOP("A class"),
         QT_TR_NOOP("Classification: each value of the target is a class.")},
        {Task::Regress, "regress", QT_TR_NOOP("A number"), QT_TR_NOOP("Regression: the target's mean is predicted.")}};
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
