#include "core/analysis/study/targets.h"
#include "core/base/parallel.h"
#include "core/base/sort.h"
#include "core/tree/conditions.h"
#include "core/tree/weights.h"
#include "tests/core/brute_force.h"
#include "tests/support/cancelling.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class CartTest : public QObject {
    Q_OBJECT

    /// Whole numbers, which tie, or weights that differ a little, or by a factor of thousands.
    static Buffer<double> randomWeights(Random& random, std::int64_t count) {
        const auto kind = random.below(3);
        Buffer<double> weights(count);
        for (double& weight : weights)
            weight = kind == 0 ? 1.0 + random.below(3) : std::exp(random.normal() * (kind == 1 ? 0.3 : 2));
        return weights;
    }
    static ExperimentPtr experimentOn(Random& random, int rows, int classes, bool weighted) {
        const TablePtr table = awkwardTable(random, rows, classes);
        Settings settings = fullyGrown(*table, "y");
        settings.task = classes == 0 ? Task::Regress : Task::Classify;
        auto experiment = std::make_shared<Experiment>(*prepare(table, settings, unwatched()));
        if (weighted) {
            const auto target = std::make_shared<Target>(*experiment->target);
            setWeights(*target, randomWeights(random, rows), allRows(rows));
            experiment->target = target;
            experiment->readyForLearner(1, {}, unwatched());
        }
        return experiment;
    }
    static void addCriteria() {
        QTest::addColumn<int>("classes");
        QTest::addColumn<int>("criterion");
        QTest::addColumn<bool>("weighted");
        for (const bool weighted : {false, true}) {
            const char* const ending = weighted ? ", weighted" : "";
            for (const int classes : {2, 4}) {
                QTest::addRow("%d classes, Gini%s", classes, ending)
                    << classes << static_cast<int>(Criterion::Gini) << weighted;
                QTest::addRow("%d classes, entropy%s", classes, ending)
                    << classes << static_cast<int>(Criterion::Entropy) << weighted;
            }
            QTest::addRow("regression%s", ending) << 0 << static_cast<int>(Criterion::SquaredError) << weighted;
        }
    }

private Q_SLOTS:
    void smallNodesMatchBruteForce_data() { addCriteria(); }
    void smallNodesMatchBruteForce() {
        QFETCH(int, classes);
        QFETCH(int, criterion);
        QFETCH(bool, weighted);
        for (int seed = 0; seed < 40; ++seed) {
            Random random(seed);
            const ExperimentPtr experiment = experimentOn(random, 3000, classes, weighted);
            // Rows from a narrow range share bins, so the best cut is often inside one.
            Rows rows = allRows(3000);
            if (seed % 2 == 0)
                std::erase_if(
                    rows, [&](Row row) { return std::abs(experiment->table->column("smooth")->numbers[row]) > 0.05; });
            rows.resize(std::min<std::size_t>(rows.size(), 20 + random.below(70)));
            std::vector<std::uint16_t> repeats;
            Rows repeated;
            for (const Row row : rows)
                repeated.insert(repeated.end(), repeats.emplace_back(seed % 5 == 0 ? 1 + random.below(3) : 1), row);
            const GrowOptions options{static_cast<Criterion>(criterion), seed % 4 == 3, 0,
                                      seed % 3 == 0 ? 2 + static_cast<int>(random.below(6)) : 1};
            const Tree tree = growTree(*experiment->binned, {rows, repeats}, options, unwatched());
            const QString difference =
                BruteForce(experiment->features, *experiment->target, options).firstDifference(tree, repeated);
            QVERIFY2(difference.isEmpty(), qPrintable(QStringLiteral("seed %1: %2").arg(seed).arg(difference)));
        }
    }

    void largeNodesMatchBruteForce_data() { addCriteria(); }
    void largeNodesMatchBruteForce() {
        QFETCH(int, classes);
        QFETCH(int, criterion);
        QFETCH(bool, weighted);
        for (const auto& [size, minLeaf] : {std::pair(weighted ? 1300 : 2600, 1), {weighted ? 600 : 900, 130}}) {
            Random random(size + classes + criterion);
            const ExperimentPtr experiment = experimentOn(random, size, classes, weighted);
            const GrowOptions options{static_cast<Criterion>(criterion), false, 2, minLeaf};
            const Rows rows = allRows(size);
            if (minLeaf > 1)
                QCOMPARE(BruteForce(experiment->features, *experiment->target, options)
                             .firstDifference(growTree(*experiment->binned, {rows}, options, unwatched()), rows),
                         "");
            // Alone, a feature of pure noise leaves nearly every bin in doubt.
            const std::vector<Candidate> candidates = bestSplits(*experiment->binned, rows, options, unwatched());
            QCOMPARE(candidates.size(), experiment->features.size());
            for (Candidate candidate : candidates) {
                const ColumnPtr feature = experiment->features[std::exchange(candidate.split.feature, 0)];
                const Candidate wanted = BruteForce({feature}, *experiment->target, options).bestSplit(rows).value();
                QVERIFY2(candidate.split.sendsRowsLike(wanted.split), qPrintable(feature->name));
                VERIFY_NEAR(candidate.impurity, wanted.impurity, 1e-9);
            }
        }
    }

    /// Repeating every row alike changes no split, but takes the nodes past the limits of each kind of ceiling.
    void ceilingsChangeNoSplit() {
        for (int seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const ExperimentPtr experiment = experimentOn(random, 2000, 2, false);
            const Rows rows = allRows(2000);
            const auto grown = [&](std::uint16_t times) {
                const GrowOptions options{Criterion::Gini, seed % 4 == 3, 0, (seed % 3 == 2 ? 5 : 1) * times,
                                          seed % 2 * 2};
                return growTree(*experiment->binned, {rows, std::vector(rows.size(), times)}, options, unwatched());
            };
            const Tree withoutCeilings = grown(4096);
            for (const Tree& tree : {grown(1), grown(128)}) {
                QCOMPARE(tree.size(), withoutCeilings.size());
                for (int id = 0; id < tree.size(); ++id)
                    QVERIFY2(tree.nodes[id].split.sendsRowsLike(withoutCeilings.nodes[id].split),
                             qPrintable(QStringLiteral("seed %1, node %2").arg(seed).arg(id)));
            }
        }
    }

    void everyNumberLiesInItsBin() {
        Random random(1);
        const std::vector<std::function<double()>> kinds = {[&] { return random.normal(); },
                                                            [&] { return std::exp(40 * random.normal()); },
                                                            [&] { return (random.uniform() - 0.5) * 1.7e308 * 2; },
                                                            [&] { return 5e-324 * random.below(900); },
                                                            [&] { return 1.0 * random.below(3); },
                                                            [] { return 7.0; }};
        for (const auto& draw : kinds) {
            const auto column = std::make_shared<Column>();
            for (int row = 0; row < 9000; ++row)
                column->numbers.push_back(row % 50 == 0 ? missingNumber : draw());
            const auto target = std::make_shared<Target>();
            target->column = column;
            const BinnedData binned({column}, target, unwatched());
            const auto& edges = binned.bins(0).lowerEdges;
            for (Row row = 0; row < 9000; ++row)
                QCOMPARE(*binned.codesOf(row),
                         column->isMissing(row)
                             ? missingBin
                             : std::ranges::upper_bound(edges, column->numbers[row]) - edges.begin() - 1);
        }
    }

    void threadsAndColumnOrderChangeNothing() {
        for (const int classes : {0, 2, 4}) {
            Random random(classes);
            const TablePtr table = awkwardTable(random, 60'000, classes);
            auto reversed = std::make_shared<Table>(*table);
            std::ranges::reverse(reversed->columns);
            Settings settings = fullyGrown(*table, "y");
            settings.tree.maxDepth = 7;
            const QString parallel = describe(treeOf(analysed(table, settings)));
            const auto oneThread = limitThreads(1);
            std::reverse(settings.features->begin(), settings.features->end());
            QCOMPARE(describe(treeOf(analysed(reversed, settings))), parallel);
        }
    }

    void golfGivesTheTextbookTree() {
        Settings settings = settingsFor("Play");
        settings.tree.multiway = true;
        const AnalysisPtr analysis = analysed(tableOf(sampleText("golf")), settings);
        QCOMPARE(treeOf(analysis).featureOf(0).name, "Outlook");
        QCOMPARE(treeOf(analysis).leafCount(), 5);
        const Experiment& experiment = *analysis->experiment;
        QStringList impurities;
        for (const Candidate& candidate :
             bestSplits(*experiment.binned, experiment.training->rows, experiment.growing, unwatched()))
            impurities << fixedText(candidate.impurity);
        QCOMPARE(impurities.join(' '), "0.343 0.367 0.429 0.440");
    }

    void printedRulesSeparateCloseValues_data() {
        QTest::addColumn<QByteArray>("low");
        QTest::addColumn<QByteArray>("high");
        QTest::addColumn<QString>("rule");
        QTest::newRow("beyond a float") << QByteArray("16777216") << QByteArray("16777217") << "x = 16,777,216";
        QTest::newRow("beyond a float, not whole")
            << QByteArray("16777216.25") << QByteArray("16777216.75") << "x ≤ 16,777,216.5";
        QTest::newRow("tiny") << QByteArray("0.000001") << QByteArray("0.000003") << "x ≤ 0.000002";
        QTest::newRow("rounded midpoint") << QByteArray("26.2") << QByteArray("26.4") << "x ≤ 26.3";
        QTest::newRow("shortened") << QByteArray("1.234567") << QByteArray("1.3") << "x ≤ 1.267";
        QTest::newRow("adjacent doubles")
            << QByteArray("1.0000000000000002") << QByteArray("1.0000000000000004") << "x ≤ 1.0000000000000002";
        QTest::newRow("dates") << QByteArray("2024-01-01") << QByteArray("2024-01-04") << "x ≤ 2024-01-02";
    }
    void printedRulesSeparateCloseValues() {
        QFETCH(QByteArray, low);
        QFETCH(QByteArray, high);
        QFETCH(QString, rule);
        const TablePtr table = tableOf("x,y\n" + QByteArray(low + ",a\n" + high + ",b\n").repeated(3));
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        QCOMPARE(branchText(treeOf(analysis), 1), rule);
        QCOMPARE(treeOf(analysis).nodes[1].rows, 3);
    }

    void missingValuesStayInTheChildren() {
        const TablePtr table = tableOf("x,y\n1,a\n2,a\n,b\n,b\n,b\n3,a\n");
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        QCOMPARE(branchText(treeOf(analysis), 2), "x is missing");
        QCOMPARE(treeOf(analysis).nodes[1].rows + treeOf(analysis).nodes[2].rows, 6);
    }

    void findsXorAndCreditsBothFeatures() {
        const TablePtr table = tableOf("a,b,y\n0,0,n\n0,1,p\n1,0,p\n1,1,n\n");
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        QCOMPARE(treeOf(analysis).leafCount(), 4);
        QCOMPARE(treeOf(analysis).featureOf(0).name, "a");
        QCOMPARE(treeOf(analysis).importance(), std::vector<double>({0, 1}));
    }

    void aRuleHasOneRangePerFeature() {
        const TablePtr table = tableOf("x,y\n1,a\n2,a\n3,b\n4,b\n5,a\n");
        QCOMPARE(ruleText(treeOf(analysed(table, fullyGrown(*table, "y"))), 3), "x: 3 to 4");
    }

    void growsAChainThousandsOfLevelsDeep() {
        const TablePtr table = chainTable(4000);
        QCOMPARE(treeOf(analysed(table, fullyGrown(*table, "y"))).depth(), 3999);
    }

    void growingCanBeCancelled() {
        const TablePtr table = chainTable(20'000);
        QVERIFY(stopsMidway("Growing the tree",
                            [&](Progress& progress) { analyse(table, fullyGrown(*table, "y"), progress); }));
    }

    void sortsAnyValuesStably() {
        for (int seed = 0; seed < 30; ++seed) {
            Random random(seed);
            std::vector<Keyed> items(random.below(9000));
            for (std::uint32_t index = 0; index < items.size(); ++index)
                items[index] = {
                    std::ldexp(random.below(500) - 250.0, static_cast<int>(random.below(1 + seed * 69)) - seed * 35),
                    index};
            std::vector<Keyed> wanted = items;
            std::ranges::stable_sort(wanted, {}, &Keyed::value);
            sortByValue(items);
            QVERIFY(std::ranges::equal(items, wanted, {}, &Keyed::index, &Keyed::index));
        }
    }
};

const Register<CartTest> cartTest(__FILE__);

} // namespace coppice::test

#include "cart_test.moc"
