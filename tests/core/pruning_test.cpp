#include "core/analysis/study/sampling.h"
#include "core/tree/router.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class PruningTest : public QObject {
    Q_OBJECT

    /// The smallest subtree of least impurity plus `alpha` per leaf, by dynamic programming.
    static Tree bestSubtree(const Tree& tree, double alpha) {
        std::vector<double> costs(tree.nodes.size());
        std::vector<bool> cut(tree.nodes.size());
        for (int id = tree.size() - 1; id >= 0; --id) {
            const double asLeaf = alpha + tree.nodes[id].impurity * static_cast<double>(tree.nodes[id].rows) /
                                              static_cast<double>(tree.nodes[0].rows);
            for (const int child : tree.children(id))
                costs[id] += costs[child];
            cut[id] = tree.nodes[id].isLeaf() || asLeaf <= costs[id];
            costs[id] = cut[id] ? asLeaf : costs[id];
        }
        return collapsed(tree, [&](int id) { return cut[id]; });
    }
    static double loss(const Tree& tree, int leaf, const Target& target, Row row) {
        double sum = target.isRegression() ? std::pow(target.gain(row, 0) - tree.nodes[leaf].mean, 2) : 0;
        for (int label = 0; label < tree.classCount; ++label)
            sum += std::pow(target.gain(row, label) - tree.score(leaf, label), 2);
        return tree.classCount == 2 ? sum / 2 : sum;
    }

private Q_SLOTS:
    void eachStepIsTheBestSubtreeForItsAlpha() {
        for (int seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const TablePtr table = awkwardTable(random, 250, std::array{0, 2, 3}[seed % 3]);
            Settings settings = fullyGrown(*table, "y");
            settings.tree.multiway = seed % 2 == 0;
            const AnalysisPtr analysis = analysed(table, settings);
            const PruningPath& path = *analysis->current().asTree()->path();
            QCOMPARE(path.steps.back().leaves, 1);
            for (int step = 1; step + 1 < std::ssize(path.steps); ++step) {
                QCOMPARE(describe(*path.treeAt(step)),
                         describe(bestSubtree(*path.grown, (path.steps[step].alpha + path.steps[step + 1].alpha) / 2)));
                QCOMPARE(path.treeAt(step)->leafCount(), path.steps[step].leaves);
            }
        }
    }

    void crossValidationMatchesPruningEachFold() {
        for (const int classes : {0, 2, 3}) {
            Random random(classes);
            const TablePtr table = awkwardTable(random, 300, classes);
            Settings settings = fullyGrown(*table, "y");
            settings.tree = {.minLeaf = 9, .prune = true};
            const AnalysisPtr analysis = analysed(table, settings);
            const Experiment& experiment = *analysis->experiment;
            const std::vector<PruningStep>& steps = analysis->current().asTree()->path()->steps;
            const std::vector<std::uint8_t> folds = drawFolds(*experiment.target, experiment.training->rows, 5, 0);
            std::vector<double> losses(steps.size());
            for (int fold = 0; fold < 5; ++fold) {
                std::array<Rows, 2> parts;
                for (const Row row : experiment.training->rows)
                    parts[folds[row] == fold ? 1 : 0].push_back(row);
                QCOMPARE(parts[1].size(), 60U);
                const Tree grown = growTree(*experiment.binned, {parts[0]}, experiment.growing, unwatched());
                for (std::size_t step = 1; step < steps.size(); ++step) {
                    const Tree tree = bestSubtree(
                        grown, step + 1 < steps.size() ? std::sqrt(steps[step].alpha * steps[step + 1].alpha) : 1e30);
                    const Buffer<std::uint32_t> leaves = leavesOf(tree, tree.features, parts[1]);
                    for (std::size_t index = 0; index < leaves.size(); ++index)
                        losses[step] +=
                            loss(tree, static_cast<int>(leaves[index]), *experiment.target, parts[1][index]) / 300;
                }
            }
            for (std::size_t step = 1; step < steps.size(); ++step)
                VERIFY_NEAR(steps[step].cvLoss, losses[step], 1e-6);
        }
    }

    void rarePositivesStillGiveATree() {
        Random random(1);
        QByteArray text = "x,noise,y\n";
        for (int row = 0; row < 6000; ++row) {
            const std::uint32_t x = random.below(100);
            text += QByteArray::number(x) + ',' + QByteArray::number(random.below(50)) +
                    (random.uniform() < (x < 15 ? 0.15 : 0.009) ? ",1\n" : ",0\n");
        }
        const AnalysisPtr analysis = analysed(tableOf(text), settingsFor("y"));
        QVERIFY(treeOf(analysis).leafCount() > 1);
        QVERIFY(analysis->current().on(Role::Holdout)->figures.accuracyRatio > 0.4);
    }

    void theLeafLimitBoundsTheChoice() {
        Settings settings = settingsFor("Defaulted");
        QVERIFY(treeOf(analysed(loans(), settings)).leafCount() > 3);
        settings.tree.maxLeaves = 3;
        QCOMPARE(treeOf(analysed(loans(), settings)).leafCount(), 3);
    }
};

const Register<PruningTest> pruningTest(__FILE__);

} // namespace coppice::test

#include "pruning_test.moc"
