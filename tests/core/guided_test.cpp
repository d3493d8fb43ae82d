#include "core/analysis/revisions.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/parallel.h"
#include "core/formats/text/tree_text.h"
#include "core/tree/guided/guided.h"
#include "core/tree/router.h"
#include "tests/core/synthetic.h"
#include "tests/support/cancelling.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class GuidedTest : public QObject {
    Q_OBJECT

    static Settings guided(const QString& target) {
        Settings settings = settingsFor(target);
        settings.tree.method = TreeMethod::Guided;
        return settings;
    }
    static AnalysisPtr grownAt(const AnalysisPtr& analysis, int id) {
        GrowOptions options = analysis->experiment->growing;
        options.maxDepth = 3;
        return withEdit(
            *analysis, [&](const TreeEditor& editor, Progress& progress) { return editor.grow(id, options, progress); },
            unwatched());
    }
    static bool uses(const Tree& tree, const QString& feature) {
        return std::ranges::any_of(tree.nodes, [&](const Node& node) {
            return !node.isLeaf() && tree.features[node.split.feature]->name == feature;
        });
    }
    /// Compares every node with the rows that reach it, and its score with the formula of the methods page.
    static void verifyFigures(const Tree& tree, const Experiment& experiment) {
        for (int id = 0; id < tree.size(); ++id) {
            const Rows rows = rowsOfNode(tree, id, tree.features, experiment.training->rows);
            QCOMPARE(tree.nodes[id].rows, std::ssize(rows));
            double rate = 0;
            for (const Row row : rows)
                rate += experiment.target->gain(row, 0) / static_cast<double>(rows.size());
            const double within = 1e-12 * (1 + std::abs(rate));
            VERIFY_NEAR(tree.rate(id, 0), rate, within);
            const int parent = tree.nodes[id].parent;
            const double score =
                parent < 0
                    ? rate
                    : tree.score(parent, 0) + (rate - tree.rate(parent, 0)) /
                                                  (1 + tree.smoothing / static_cast<double>(tree.nodes[parent].rows));
            const double reach = tree.classCount == 0 ? tree.nodes[id].meanError() : HUGE_VAL;
            VERIFY_NEAR(tree.score(id, 0), std::clamp(score, rate - reach, rate + reach), within);
        }
    }

private Q_SLOTS:
    void isAnOrdinaryTreeWithinItsLimits() {
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            Settings settings = guided("y");
            settings.tree.maxLeaves = 4 + 7 * seed;
            settings.tree.minLeaf = 20 - 3 * seed;
            settings.tree.maxDepth = 3 + seed;
            const AnalysisPtr analysis = analysed(awkwardTable(random, 600, std::array{0, 2, 4}[seed % 3]), settings);
            const PruningPath& path = *analysis->current().asTree()->path();
            QVERIFY(treeOf(analysis).leafCount() > 2 && treeOf(analysis).leafCount() <= *settings.tree.maxLeaves);
            QVERIFY(path.grown->depth() <= settings.tree.depthLimit());
            QVERIFY(std::ranges::min(path.grown->nodes, {}, &Node::rows).rows >= *settings.tree.minLeaf);
            for (int step = 0; step < std::ssize(path.steps); ++step)
                QCOMPARE(path.treeAt(step)->leafCount(), std::ssize(path.steps) - step);
            verifyFigures(*path.grown, *analysis->experiment);
            verifyFigures(
                treeOf(grownAt(withPruningStep(*analysis, static_cast<int>(path.steps.size()) - 1, unwatched()), 0)),
                *analysis->experiment);
        }
    }

    void errorsAreThoseOfTheScores() {
        Random random(3);
        const AnalysisPtr analysis = analysed(awkwardTable(random, 500, 0), guided("y"));
        for (const SamplePtr& sample : analysis->samples) {
            const Predictions predictions =
                analysis->models[0].model->predict(*sample->table, sample->rows, 0, unwatched());
            double squares = 0;
            for (std::size_t index = 0; index < sample->rows.size(); ++index)
                squares += std::pow(predictions.scores[index] - sample->gains[index], 2);
            VERIFY_NEAR(analysis->models[0].on(*sample)->figures.rmse,
                        std::sqrt(squares / static_cast<double>(sample->rows.size())), 1e-6);
        }
    }

    void neitherTheHoldoutNorThreadsChangeIt() {
        const auto draw = [](int holdoutShift) {
            return drawnTable("a,b,y", 900, [holdoutShift, row = 0](Random& random) mutable -> QVariantList {
                const int shift = row++ < 600 ? 0 : holdoutShift;
                const int a = upTo(random, 1000);
                return {a + shift, QStringLiteral("c%1").arg(upTo(random, 9)),
                        (chance(random, a / 1000.0) + shift) % 2};
            });
        };
        const auto grow = [](const TablePtr& table) {
            const ExperimentPtr experiment = prepare(table, fullyGrown(*table, "y"), unwatched());
            return describe(
                *growGuidedTree(experiment->features, *experiment->target, allRows(600), {.minLeaf = 8}, unwatched())
                     .grown);
        };
        const QString first = grow(draw(0));
        const auto oneThread = limitThreads(1);
        QCOMPARE(grow(draw(333)), first);
    }

    void findsTwoFeaturesThatTellOnlyTogether() {
        const TablePtr table = drawnTable("a,b,noise,y", 3000, [](Random& random) -> QVariantList {
            const int a = upTo(random, 100);
            const int b = upTo(random, 100);
            return {a, b, upTo(random, 100), (a < 50) == (b < 50) ? 1 : 0};
        });
        const AnalysisPtr analysis = analysed(table, guided("y"));
        QCOMPARE(treeOf(analysis).leafCount(), 4);
        QCOMPARE(analysis->models[0].on(Role::Holdout)->figures.accuracy, 1);
        for (int id = 0; id < treeOf(analysis).size(); ++id)
            QVERIFY(treeOf(analysis).score(id, 1) > 0 && treeOf(analysis).score(id, 1) < 1);
        VERIFY_CONTAINS(rulesText(*analysis, analysis->models[0]), "score 99.");
    }

    void manyCategoriesOfNoiseNeverWin() {
        const AnalysisPtr analysis = analysed(postcodeTable(), guided("bad"));
        QVERIFY(uses(treeOf(analysis), "usage") && uses(treeOf(analysis), "term") &&
                !uses(treeOf(analysis), "postcode"));
        QVERIFY(treeOf(analysis).leafCount() <= 12); // there is little to tell
        QVERIFY(!uses(treeOf(grownAt(analysis, 1)), "postcode"));
        QVERIFY(allNotes(*analysis).isEmpty());
    }

    void manyCategoriesThatMatterDoWin() {
        const TablePtr table = drawnTable("shop,size,y", 9000, [](Random& random) -> QVariantList {
            const int shop = upTo(random, 300);
            return {QStringLiteral("S%1x").arg(shop), upTo(random, 50), chance(random, shop % 3 == 0 ? 0.7 : 0.15)};
        });
        QVERIFY(analysed(table, guided("y"))->models[0].on(Role::Holdout)->figures.accuracyRatio > 0.5);
        QVERIFY(allNotes(*analysed(table, settingsFor("y"))).filter("by chance").isEmpty());
    }

    void copesWithNextToNothing() {
        for (const char* text :
             {"x,y\n1,a\n2,b\n", "x,y\n1,a\n1,b\n1,c\n", "x,y\n,1\n,0\n5,1\n", "x,y\nu,a\nv,b\nw,b\n"}) {
            Settings settings = guided("y");
            settings.features = {"x"};
            const AnalysisPtr analysis = analysed(tableOf(text), setUpOf(settings, {"tree", "boosting"}));
            verifyFigures(treeOf(analysis), *analysis->experiment);
        }
    }

    void canBeCancelledAtEachStage() {
        for (const char* stage : {"Studying the table", "Growing the tree"})
            QVERIFY2(stopsMidway(stage, [](Progress& progress) { analyse(loans(), guided("Defaulted"), progress); }),
                     stage);
    }
};

const Register<GuidedTest> guidedTest(__FILE__);

} // namespace coppice::test

#include "guided_test.moc"
