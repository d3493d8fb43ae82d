#include "core/analysis/learners/forest_learner.h"

#include "core/base/text.h"
#include "core/models/forest.h"

namespace coppice {
namespace {

ModelPtr trainForest(const Experiment& experiment, Progress& progress) {
    const Settings& settings = experiment.settings;
    return Forest::train(*experiment.binned, experiment.training->rows,
                         {settings.forest.trees, settings.forest.minLeaf, experiment.growing.criterion, settings.seed},
                         progress);
}

QString describeForest(const Experiment& experiment, const ModelResult& /*result*/) {
    const ForestSettings& forest = experiment.settings.forest;
    return plural("%n trees", "%n tree", forest.trees) + ", " +
           plural("leaves of at least %n rows", "leaves of at least %n row", forest.minLeaf);
}

} // namespace

const Learner& forestLearner() {
    static const Learner learner{.key = "forest",
                                 .title = QT_TR_NOOP("Random forest"),
                                 .nameInSentence = QT_TR_NOOP("the forest"),
                                 .listTitle = QT_TR_NOOP("Random forest"),
                                 .tip = QT_TR_NOOP("The average of hundreds of large trees"),
                                 .usesBins = true,
                                 .takesWeights = true,
                                 .givesProbabilities = true,
                                 .train = trainForest,
                                 .describe = describeForest,
                                 .write = codec::writeForest,
                                 .read = codec::readForest};
    return learner;
}

} // namespace coppice
