#include "core/analysis/revisions.h"
#include "core/tree/router.h"
#include "tests/core/brute_force.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class LargeShapesTest : public QObject {
    Q_OBJECT

    static int slowLeaf(const Tree& tree, Row row) {
        int id = 0;
        while (!tree.nodes[id].isLeaf())
            id = tree.children(id)[tree.nodes[id].split.branchOf(tree.featureOf(id), row)];
        return id;
    }

private Q_SLOTS:
    void manyClassesAndCategoriesMatchBruteForce() {
        for (int seed = 0; seed < 4; ++seed) {
            const TablePtr table = drawnTable(
                "c,y", 150,
                [seed](Random& random) -> QVariantList {
                    const int category = upTo(random, 18);
                    return {category == 0 && seed < 2 ? QString() : QStringLiteral("c%1").arg(category),
                            QStringLiteral("k%1").arg((category / 3 + upTo(random, 7)) % 12)};
                },
                seed);
            const ExperimentPtr experiment = prepare(table, fullyGrown(*table, "y"), unwatched());
            const GrowOptions options{seed % 2 == 0 ? Criterion::Gini : Criterion::Entropy, false, 1, 1 + 9 * seed};
            const Rows rows = allRows(150);
            QCOMPARE(BruteForce(experiment->features, *experiment->target, options)
                         .firstDifference(growTree(*experiment->binned, {rows}, options, unwatched()), rows),
                     "");
        }
    }

    void deepRunsOfAnyThresholdsRouteAsSingleSteps() {
        for (int seed = 0; seed < 10; ++seed) {
            Random random(seed);
            const TablePtr table = drawnTable(
                "a,b", 400,
                [](Random& draw) -> QVariantList {
                    return {upTo(draw, 9) == 0 ? QVariant("") : upTo(draw, 400), upTo(draw, 400)};
                },
                seed);
            // Most splits pass nearly all rows on, so that some get deep.
            TreeBuilder builder(table->columns, Criterion::SquaredError, 0);
            Node node;
            node.rows = 1;
            for (int level = 0; level < 150; ++level) {
                Node fork = node;
                fork.split.feature = upTo(random, 12) == 0 ? 1 : 0;
                fork.split.branches = 2;
                fork.split.threshold = level + upTo(random, 20);
                fork.split.missingBranch = level == 40 + 10 * seed ? 0 : 1;
                builder.add(fork, {});
                if (level % 7 == 0) {
                    fork.split.threshold = level % 2 == 0 ? HUGE_VAL : level - upTo(random, 5);
                    builder.add(fork, {});
                    builder.add(node, {});
                }
                builder.add(node, {});
            }
            builder.add(node, {});
            const Tree tree = builder.finish();
            const Rows rows = allRows(400);
            const Buffer<std::uint32_t> leaves = leavesOf(tree, tree.features, rows);
            Rows atEnd;
            for (const Row row : rows) {
                QCOMPARE(static_cast<int>(leaves[row]), slowLeaf(tree, row));
                if (slowLeaf(tree, row) == tree.size() - 1)
                    atEnd.push_back(row);
            }
            QVERIFY(!atEnd.empty() && rowsOfNode(tree, tree.size() - 1, tree.features, rows) == atEnd);
        }
    }
};

const Register<LargeShapesTest> largeShapesTest(__FILE__);

} // namespace coppice::test

#include "large_shapes_test.moc"
