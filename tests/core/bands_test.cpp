#include "core/analysis/editing/round_thresholds.h"
#include "core/analysis/revisions.h"
#include "core/formats/text/json.h"
#include "core/formats/text/tree_text.h"
#include "core/tree/bands.h"
#include "core/tree/best_bands.h"
#include "core/tree/conditions.h"
#include "core/tree/node_figures.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QJsonArray>
#include <QTime>

#include <bit>

namespace coppice::test {

class BandsTest : public QObject {
    Q_OBJECT

    /// By dealing out the rows. Infinite if a band is too small.
    static double impurityAfter(const Split& split, const Experiment& experiment) {
        std::vector<Rows> branches(split.branches);
        for (const Row row : experiment.training->rows)
            branches[split.branchOf(*experiment.features[split.feature], row)].push_back(row);
        double sum = 0;
        for (int branch = 0; branch < split.branches; ++branch) {
            const auto hasValue = [&](Row row) { return !experiment.features[0]->isMissing(row); };
            if (split.isForMissing(branch)
                    ? branches[branch].empty()
                    : std::ranges::count_if(branches[branch], hasValue) < experiment.growing.minLeaf)
                return HUGE_VAL;
            Node node;
            measureNode(node, branches[branch], *experiment.target, experiment.growing.criterion);
            sum += node.weight * node.impurity;
        }
        return sum / experiment.target->weightOf(experiment.training->rows);
    }
    static Split cutAt(const std::vector<double>& thresholds) {
        Split split;
        split.feature = 0;
        return withThresholds(split, thresholds);
    }
    /// Of every choice of thresholds among the values 0 to 7, and every place for missing values.
    static double leastImpurity(const Experiment& experiment, int bands, bool apart) {
        double least = HUGE_VAL;
        for (unsigned chosen = 0; chosen < 128; ++chosen) {
            if (std::popcount(chosen) != bands - 1)
                continue;
            std::vector<double> thresholds;
            for (int value = 0; value < 7; ++value)
                if ((chosen >> value & 1U) != 0)
                    thresholds.push_back(value);
            for (int band = 0; band < bands; ++band)
                least = std::min(least, impurityAfter(apart ? withMissingApart(cutAt(thresholds))
                                                            : withMissingIn(cutAt(thresholds), band),
                                                      experiment));
        }
        return least;
    }
    static std::vector<std::optional<Candidate>> offersOf(const Experiment& experiment, const Split& like) {
        return bestBands(*experiment.features[0], experiment.training->rows, *experiment.target, experiment.positive,
                         like, experiment.growing, unwatched());
    }
    static AnalysisPtr stump(const TablePtr& table) {
        Settings settings = fullyGrown(*table, "y");
        settings.tree.maxDepth = 1;
        return analysed(table, settings);
    }
    static AnalysisPtr splitAs(const AnalysisPtr& analysis, const Split& split) {
        return withEdit(
            *analysis,
            [&](const TreeEditor& editor, Progress& progress) { return editor.setSplit(0, split, progress); },
            unwatched());
    }
    static QString roundedText(const std::function<QVariant(Random&)>& value, const QString& threshold) {
        const TablePtr table = drawnTable(
            "x,y", 2000, [&](Random& random) -> QVariantList { return {value(random), chance(random, 0.5)}; });
        const ExperimentPtr experiment = stump(table)->experiment;
        const Column& column = *experiment->features[0];
        const ThresholdProfile profile(column, experiment->training->rows, *experiment->target, 0);
        const double typed = tableOf("x\n" + threshold.toUtf8() + '\n')->columns[0]->numbers[0];
        return column.valueText(roundThresholds({typed}, profile, column.type).front());
    }

private Q_SLOTS:
    void theBestBandsAreThoseOfBruteForce() {
        for (int seed = 0; seed < 24; ++seed) {
            const auto cells = [seed](Random& random) -> QVariantList {
                const int x = upTo(random, 9);
                const double y = x * seed % 5 + 2 * random.normal();
                return {x == 8 ? QVariant("") : x, 1 + upTo(random, 4),
                        seed % 3 == 0 ? y : std::clamp(static_cast<int>(y / 2), 0, seed % 3)};
            };
            const TablePtr table = drawnTable("x,w,y", 150, cells, seed);
            Settings settings = fullyGrown(*table, "y");
            settings.features = {"x"};
            settings.weights.column = seed % 4 == 1 ? "w" : "";
            settings.tree.criterion = seed % 2 == 0 ? Criterion::Gini : Criterion::Entropy;
            settings.tree.minLeaf = 1 + 2 * seed;
            const ExperimentPtr experiment = analysed(table, settings)->experiment;
            for (const bool apart : {false, true}) {
                const auto offers = offersOf(*experiment, apart ? withMissingApart(cutAt({3})) : cutAt({3}));
                for (int bands = 2; bands <= mostOfferedBands; ++bands) {
                    const std::optional<Candidate>& offer = offers[bands - 2];
                    const double least = leastImpurity(*experiment, bands, apart);
                    QCOMPARE(offer.has_value(), std::isfinite(least));
                    if (!offer)
                        continue;
                    QCOMPARE(offer->split.branches, bands + (apart ? 1 : 0));
                    VERIFY_NEAR(offer->impurity, least, 1e-10);
                    VERIFY_NEAR(impurityAfter(offer->split, *experiment), least, 1e-10);
                }
            }
        }
    }

    void theSearchNarrowsInOnTheEdgesAmongManyValues() {
        const auto isBad = [](double x) { return (x > 0.2137) != (x > 0.5519) ? 1 : x > 0.9042 ? 1 : 0; };
        const TablePtr table = drawnTable("x,y", 60 * exactBandValues, [&](Random& random) -> QVariantList {
            const double x = random.uniform();
            return {x, isBad(x)};
        });
        const ExperimentPtr experiment = stump(table)->experiment;
        QCOMPARE(impurityAfter(offersOf(*experiment, cutAt({0.5})).back()->split, *experiment), 0.0);
    }

    void categoriesAreGroupedByTheirRates() {
        const AnalysisPtr analysis = stump(tableOf("x,y\na,0\nb,1\nc,0\nc,1\nd,0\ne,1\n,0\n,1\n"));
        const Split binary = withMissingIn(treeOf(analysis).nodes[0].split, 0);
        const AnalysisPtr three = splitAs(analysis, offersOf(*analysis->experiment, binary)[1]->split);
        QCOMPARE(treeOf(three).edits.back().after, (QStringList{"x: a, d", "x: c or missing", "x: b, e"}));
        const AnalysisPtr apart = splitAs(three, withMissingApart(treeOf(three).nodes[0].split));
        QCOMPARE(treeOf(apart).edits.back().after, (QStringList{"x: a, d", "x: c", "x: b, e", "x is missing"}));
    }

    void bandsReachPredictionsRulesAndFiles() {
        AnalysisPtr analysis = stump(tableOf("x,y\n10,0\n20,0\n30,0\n40,1\n50,1\n,0\n,1\n,1\n,1\n30,1\n"));
        analysis = splitAs(analysis, withMissingApart(cutAt({20, 30})));
        analysis = withLabels(*analysis, std::array{NodeLabel{2, "Middle", "Refer"}}, unwatched());
        const ModelResult& result = analysis->current();
        const Predictions predicted = result.model->predict(
            *newData(*analysis, "x,z\n-1e9,0\n20,0\n20.01,0\n30,0\n1e9,0\n,0\n"), allRows(6), 1, unwatched());
        QVERIFY(std::ranges::equal(predicted.scores, std::array{0.0, 0.0, 0.5, 0.5, 1.0, 0.75}));
        for (const QString& text : {rulesText(*analysis, result), dotText(*analysis, result)})
            for (const char* condition : {"x <= 20", "20 < x <= 30", "x > 30", "x is missing"})
                VERIFY_CONTAINS(text, condition);
        const QJsonValue nodes = trainingJson(*analysis, unwatched()).value("models")[0]["tree"]["nodes"];
        QCOMPARE(nodes[0]["thresholds"], (QJsonArray{20, 30}));
        QCOMPARE(nodes[0]["children"], (QJsonArray{1, 2, 3, 4}));
        QVERIFY(nodes[2]["name"] == "Middle" && nodes[2]["decision"] == "Refer" && nodes[1]["decision"].isNull());
        QCOMPARE(nodes[2]["number"], treeOf(analysis).number(2));
    }

    void aBranchOfMostlyMissingValuesSaysSoFirst() {
        const AnalysisPtr analysis = stump(tableOf("x,y\n1.5,1\n,1\n,1\n2.5,0\n3.5,0\n4.5,0\n5.5,0\n"));
        QCOMPARE(branchText(treeOf(analysis), 1), "x is missing, or ≤ 2");
        QCOMPARE(branchText(treeOf(analysis), 1, {.exact = true}), "x <= 2 or missing");
        QCOMPARE(branchText(treeOf(splitAs(analysis, withMissingIn(cutAt({4}), 0))), 1), "x ≤ 4 or missing");
    }

    void thresholdsRoundAsFarAsFewRowsMove() {
        const auto income = [](Random& random) { return 100'000 * random.uniform(); };
        QCOMPARE(roundedText(income, "41237.5"), "40000");
        QCOMPARE(roundedText(income, "6437.5"), "6000");
        QCOMPARE(roundedText([](Random& random) { return random.uniform() - 0.5; }, "-0.293"), "-0.3");
        QCOMPARE(roundedText([](Random& random) { return upTo(random, 5); }, "2.5"), "2");
        const auto time = [](Random& random) { return QTime(12, 0).addSecs(upTo(random, 18'000)).toString(); };
        QCOMPARE(roundedText(time, "14:26:41"), "14:30");
        const auto day = [](Random& random) {
            return QDate(2023, 1, 1).addDays(upTo(random, 730)).toString(Qt::ISODate);
        };
        QCOMPARE(roundedText(day, "2024-01-09"), "2023-12-31");
        QCOMPARE(roundedText(day, "2023-06-22"), "2023-06-30");
    }
};

const Register<BandsTest> bandsTest(__FILE__);

} // namespace coppice::test

#include "bands_test.moc"
