#include "core/analysis/assessment/permutation_importance.h"
#include "core/base/parallel.h"
#include "core/formats/project/project.h"
#include "core/formats/text/json.h"
#include "core/models/boosting_model.h"
#include "tests/core/synthetic.h"
#include "tests/support/cancelling.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QTemporaryDir>

namespace coppice::test {

class BoostingTest : public QObject {
    Q_OBJECT

    static Settings boosted(const QString& target) {
        Settings settings = settingsFor(target);
        settings.kind = "boosting";
        return settings;
    }
    static Buffer<double> scoresOf(const Analysis& analysis, int positive = 0) {
        const Table& table = *analysis.experiment->table;
        return analysis.models[0].model->predict(table, allRows(table.rowCount()), positive, unwatched()).scores;
    }
    /// Class 0's probability, or the value, by sending one row down each tree.
    static double slowScore(const BoostingModel& model, Row row) {
        const boosting::Ensemble& ensemble = model.ensemble();
        std::vector<double> sums(ensemble.start.begin(), ensemble.start.end());
        for (const boosting::SmallTree& tree : ensemble.trees) {
            std::size_t leaf = 0;
            for (std::size_t fork = 0; fork < tree.forks.size(); ++fork) {
                const coded::Cut& cut = tree.forks[fork].cut;
                const Column& column = *model.features()[cut.feature];
                const coded::Scale& scale = ensemble.scales[cut.feature];
                const bool right = column.isMissing(row) ? cut.missingGoesRight
                                   : column.isCategory() ? cut.sides[scale.codeOfCategory(column.codes[row])] != 0
                                                         : !cut.partsOnlyMissing(scale) &&
                                                               column.numbers[row] > scale.edges[cut.last - 1];
                leaf = right && std::cmp_equal(leaf, tree.forks[fork].leaf) ? fork + 1 : leaf;
            }
            for (std::size_t sum = 0; sum < sums.size(); ++sum)
                sums[sum] += tree.values[leaf * sums.size() + sum];
        }
        if (ensemble.classCount == 0)
            return ensemble.mean + ensemble.spread * sums[0];
        if (ensemble.classCount == 2)
            sums.insert(sums.begin(), 0);
        double total = 0;
        for (const double sum : sums)
            total += std::exp(sum - sums[0]);
        return 1 / total;
    }

private Q_SLOTS:
    void scoresAreTheTreesSumsOnAnyThreadsAndAfterReopening() {
        for (const int classes : {0, 2, 4}) {
            Random random(classes);
            const TablePtr table = awkwardTable(random, 700, classes);
            Settings settings = boosted("y");
            settings.tree.method = TreeMethod::Guided;
            settings.monotone = {{"tied", Trend::Rising}};
            const SetUp setUp = setUpOf(settings, {"boosting", "tree"});
            const AnalysisPtr analysis = analysed(table, setUp);
            const Buffer<double> scores = scoresOf(*analysis);
            for (Row row = 0; row < 40; ++row)
                VERIFY_NEAR(scores[row], slowScore(dynamic_cast<const BoostingModel&>(*analysis->models[0].model), row),
                            1e-12 * (1 + std::abs(scores[row])));
            const QTemporaryDir folder;
            saveProject(folder.filePath("p.coppice"), {table, setUp, analysis}, unwatched());
            const Project project = loadProject(folder.filePath("p.coppice"), unwatched());
            QVERIFY(project.setUp == setUp && scoresOf(*project.analysis) == scores);
            QCOMPARE(trainingJson(*project.analysis, unwatched()), trainingJson(*analysis, unwatched()));
            const auto oneThread = limitThreads(1);
            QVERIFY(scoresOf(*analysed(table, settings)) == scores);
        }
    }

    void comesNearTheTrueProbabilities() {
        const TablePtr table = drawnTable("a,b,shop,truth,y", 12'000, [](Random& random) -> QVariantList {
            const double a = random.normal();
            const bool gap = upTo(random, 5) == 0;
            const int shop = upTo(random, 300);
            const double truth = 1 / (1 + std::exp(a + (gap ? 1 : -1) + (shop % 2 == 0 ? 1.5 : -1.5)));
            return {a, gap ? QVariant("") : upTo(random, 9), QStringLiteral("S%1x").arg(shop), truth,
                    chance(random, truth)};
        });
        Settings settings = boosted("y");
        settings.ignored = {"truth"};
        const AnalysisPtr analysis = analysed(table, settings);
        const Buffer<double> scores = scoresOf(*analysis, 1);
        double miss = 0;
        for (const Row row : analysis->experiment->holdout->rows)
            miss += std::abs(scores[row] - table->column("truth")->numbers[row]);
        VERIFY_NEAR(miss / 3600, 0, 0.07);
    }

    void tellsManyClassesApart() {
        const TablePtr table = drawnTable("a,b,y", 3000, [](Random& random) -> QVariantList {
            const int a = upTo(random, 8);
            const int b = upTo(random, 5);
            return {a + random.uniform() / 2, b, QStringLiteral("k%1").arg(5 * a + b)};
        });
        QVERIFY(analysed(table, boosted("y"))->models[0].on(Role::Holdout)->figures.accuracy > 0.97);
    }

    void findsTheFeatureThatMattersInAWideTable() {
        QStringList names;
        for (int column = 0; column < 700; ++column)
            names << QStringLiteral("v%1").arg(column);
        const TablePtr table = drawnTable(qPrintable(names.join(',') + ",y"), 150, [](Random& random) {
            QVariantList cells;
            for (int column = 0; column < 700; ++column)
                cells << upTo(random, 20);
            return cells << (cells[699].toInt() < 10 ? 1 : 0);
        });
        Settings settings = boosted("y");
        settings.tree.method = TreeMethod::Guided;
        const AnalysisPtr analysis = analysed(table, setUpOf(settings, {"boosting", "tree", "logistic"}));
        for (const ModelResult& result : analysis->models)
            QVERIFY(result.on(Role::Holdout)->figures.accuracyRatio > 0.9);
    }

    void canBeCancelled() {
        QVERIFY(stopsMidway("Boosting", [](Progress& progress) { analyse(loans(), boosted("Defaulted"), progress); }));
    }

    void shufflingCostsWhatAFeatureGives() {
        // Shuffling a feature with variance v out of a total of 1 leaves a squared error of 2 v.
        const TablePtr table = drawnTable("big,idle,small,y", 4000, [](Random& random) -> QVariantList {
            const int big = upTo(random, 4);
            const int small = upTo(random, 4);
            return {big, upTo(random, 4), small, 4 * big + small};
        });
        const AnalysisPtr analysis = analysed(table, settingsFor("y"));
        const std::vector<double> falls =
            permutationImportance(*analysis->models[0].model, analysis->judgedSample(), 0, unwatched());
        VERIFY_NEAR(falls[0], 2 * 16 / 17.0, 0.1);
        QCOMPARE(falls[1], 0);
        VERIFY_NEAR(falls[2], 2 / 17.0, 0.02);
    }

    void shufflingTheOnlyUsefulFeatureCostsTheWholeRatio() {
        const TablePtr table = drawnTable("x,y", 50'000, [](Random& random) -> QVariantList {
            const int x = upTo(random, 10);
            return {x, chance(random, 0.01 * x)};
        });
        const AnalysisPtr analysis = analysed(table, settingsFor("y"));
        const ModelResult& result = analysis->models[0];
        VERIFY_NEAR(permutationImportance(*result.model, analysis->judgedSample(), 0, unwatched())[0],
                    result.on(Role::Holdout)->figures.accuracyRatio, 0.06);
    }
};

const Register<BoostingTest> boostingTest(__FILE__);

} // namespace coppice::test

#include "boosting_test.moc"
