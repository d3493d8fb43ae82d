#include "core/models/boosting_model.h"
#include "core/models/scorecard/training.h"
#include "core/models/tree_model.h"
#include "core/tree/boosting/boost.h"
#include "core/tree/guided/guided.h"
#include "core/tree/weights.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class WeightedLearnersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Rows of the first class are kept one time in five and weigh five, so the scores should be the population's.
    void scoresAreThoseOfThePopulation() {
        for (const int classes : {0, 2, 3}) {
            const auto truth = [](double x) { return 0.04 + 0.06 * x; };
            const TablePtr table = drawnTable("x,y", 6000, [&](Random& random) -> QVariantList {
                while (true) {
                    const int x = upTo(random, 3);
                    if (chance(random, truth(x)) == 1)
                        return {x, 1};
                    if (upTo(random, 5) == 0)
                        return {x, classes == 3 ? -upTo(random, 2) : 0};
                }
            });
            Settings settings = fullyGrown(*table, "y");
            settings.task = classes == 0 ? Task::Regress : Task::Classify;
            const ExperimentPtr experiment = prepare(table, settings, unwatched());
            const Features& features = experiment->features;
            const Rows rows = allRows(6000);
            Target target = *experiment->target;
            std::vector<double> weights;
            for (const double y : target.column->numbers)
                weights.push_back(y == 1 ? 1 : 5);
            setWeights(target, weights, rows);
            const int positive = std::max(0, classes - 1);

            const auto path = std::make_shared<PruningPath>(
                growGuidedTree(features, target, rows, {.criterion = experiment->growing.criterion}, unwatched()));
            std::vector<ModelPtr> models = {
                std::make_shared<TreeModel>(path->treeAt(path->guidedStep), path, path->guidedStep),
                std::make_shared<BoostingModel>(
                    features,
                    boosting::boost(features, target, rows, {}, boosting::Purpose::Benchmark, 0, unwatched()).ensemble,
                    6000)};
            if (classes == 2)
                models.push_back(trainScorecard({features, target, rows, positive}, unwatched()));
            for (const ModelPtr& model : models) {
                const Predictions predictions = model->predict(*table, allRows(20), positive, unwatched());
                for (const Row row : predictions.rows)
                    VERIFY_NEAR(predictions.scores[row], truth(features[0]->numbers[row]), 0.02);
            }
        }
    }
};

const Register<WeightedLearnersTest> weightedLearnersTest(__FILE__);

} // namespace coppice::test

#include "weighted_learners_test.moc"
