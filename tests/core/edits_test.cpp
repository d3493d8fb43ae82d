#include "core/analysis/revisions.h"
#include "core/analysis/wording/narrative.h"
#include "core/tree/router.h"
#include "tests/core/random_edits.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class EditsTest : public QObject {
    Q_OBJECT

    /// Sends each row down the tree by itself, and compares every node's figures with those of the rows that pass.
    static bool matchesItsRows(const Analysis& analysis, Role role) {
        const Tree& tree = *analysis.tree();
        const Sample& sample = *analysis.sample(role);
        std::vector<double> rows(tree.nodes.size());
        std::vector<double> gains(tree.nodes.size());
        for (const Row row : sample.rows) {
            for (int id = 0;; id = tree.children(id)[tree.nodes[id].split.branchOf(tree.featureOf(id), row)]) {
                rows[id] += 1;
                gains[id] += sample.target->gain(row, sample.positive);
                if (tree.nodes[id].isLeaf())
                    break;
            }
        }
        const NodeTallies& tallies = analysis.current().on(role)->nodes;
        return rows == tallies.rows && std::ranges::equal(gains, tallies.gains, [](double a, double b) {
                   return std::abs(a - b) <= 1e-12 * (1 + std::abs(a));
               });
    }

    static AnalysisPtr prunedAt(const AnalysisPtr& analysis, int id) {
        return withEdit(*analysis, [id](const TreeEditor& editor, Progress&) { return editor.prune(id); }, unwatched());
    }

private Q_SLOTS:
    void countsAlwaysEqualThoseOfRoutingAfresh() {
        int made = 0;
        for (int seed = 0; seed < 15; ++seed) {
            Random random(seed);
            AnalysisPtr analysis = shallowAnalysis(random, seed);
            for (int step = 0; step < 40; ++step) {
                const auto id = static_cast<int>(random.below(treeOf(analysis).size()));
                made += errorOf([&] { analysis = editedAtRandom(*analysis, id, random); }).isEmpty() ? 1 : 0;
                QVERIFY(matchesItsRows(*analysis, Role::Training));
                QVERIFY(matchesItsRows(*analysis, Role::Holdout));
                QVERIFY(std::ranges::none_of(treeOf(analysis).nodes, [](const Node& node) { return node.rows == 0; }));
            }
        }
        QVERIFY(made > 300);
    }

    void anEmptyBranchIsRefusedWithTheReason() {
        const TablePtr table = tableOf("x,y\n1,a\n2,a\n3,b\n4,b\n5,a\n");
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        const auto moveTo = [&](double threshold) {
            Split split = treeOf(analysis).nodes[0].split;
            split.threshold = threshold;
            return errorOf([&] {
                withEdit(
                    *analysis,
                    [&](const TreeEditor& editor, Progress& progress) { return editor.setSplit(0, split, progress); },
                    unwatched());
            });
        };
        VERIFY_CONTAINS(moveTo(0), "the lowest “x” in this node is 1");
        VERIFY_CONTAINS(moveTo(9), "the highest “x” in this node is 5");
        VERIFY_CONTAINS(moveTo(4.7), "Prune node 2 first");
        QCOMPARE(moveTo(1.5), "");
    }

    void editsAreMarkedAndCautioned() {
        const AnalysisPtr edited = prunedAt(analysed(loans(), settingsFor("Defaulted")), 1);
        QVERIFY(treeOf(edited).nodes[1].edited && treeOf(edited).nodes[1].isLeaf());
        VERIFY_CONTAINS(allNotes(*edited).join('\n'), "flatters");
        QVERIFY(withPruningStep(*edited, 0, unwatched())->tree()->hasEdits());
    }

    void retrainingKeepsWhatTheSettingsLeaveAlone() {
        Settings settings = settingsFor("Defaulted");
        const AnalysisPtr earlier = prunedAt(analysed(loans(), settings), 1);
        settings.positive = "No";
        const AnalysisPtr kept = analysed(loans(), setUpOf(settings, {"tree"}, {{"Age"}}), earlier);
        QVERIFY(kept->tree()->hasEdits() && kept->current().model == earlier->current().model);
        QCOMPARE(kept->current().on(Role::Holdout)->figures.positives,
                 1500 - earlier->current().on(Role::Holdout)->figures.positives);
        settings.tree.maxDepth = 2;
        QVERIFY(!keepsModel(earlier->current(), settings));
        QVERIFY(!analysed(loans(), settings, earlier)->tree()->hasEdits());
    }
};

const Register<EditsTest> editsTest(__FILE__);

} // namespace coppice::test

#include "edits_test.moc"
