#include "core/analysis/editing/carried_tree.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/wording/narrative.h"
#include "core/formats/project/project.h"
#include "core/recipe/preparation.h"
#include "core/tree/conditions.h"
#include "tests/core/random_edits.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QBuffer>

namespace coppice::test {

class IdentityTest : public QObject {
    Q_OBJECT

    /// By number, all that must stay with each node outside the branch at `but`.
    static QMap<int, QString> identities(const AnalysisPtr& analysis, int but = -1) {
        const Tree& tree = treeOf(analysis);
        QMap<int, QString> all;
        for (int id = 0; id < tree.size(); ++id)
            if (const Node& node = tree.nodes[id]; but < 0 || !tree.contains(but, id))
                all.insert(tree.number(id), QStringList{ruleText(tree, id, {.exact = true}), QString::number(node.rows),
                                                        node.name, node.isLeaf() ? node.decision : "split"}
                                                .join('|'));
        return all;
    }
    static const TreeModel& modelOf(const AnalysisPtr& analysis) { return *analysis->current().asTree(); }
    static AnalysisPtr slid(const AnalysisPtr& analysis, int step) {
        return withPruningStep(*analysis, step, unwatched());
    }
    static AnalysisPtr smallest(const AnalysisPtr& analysis) {
        return slid(analysis, static_cast<int>(modelOf(analysis).sliderPath().steps.size()) - 1);
    }
    static AnalysisPtr named(const AnalysisPtr& analysis, const NodeLabel& label) {
        return withLabels(*analysis, std::array{label}, unwatched());
    }
    static AnalysisPtr reopened(const AnalysisPtr& analysis) {
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        encodeProject({analysis->experiment->table, analysis->experiment->settings, analysis}, file, unwatched());
        return decodeProject(file.data(), projectFormat, unwatched()).analysis;
    }
    /// With every feature that the tree needs, and each of the others or not.
    static AnalysisPtr withOtherFeatures(const AnalysisPtr& analysis, Random& random) {
        const TablePtr& table = analysis->experiment->table;
        Settings settings = analysis->experiment->settings;
        settings.features = table->names();
        settings.features->removeAll("y");
        for (const QString& name : table->names()) {
            Settings fewer = settings;
            fewer.features->removeAll(name);
            if (random.below(2) == 0 && !fewer.features->isEmpty() &&
                sparesHandwork(analysis->current(), *table, fewer))
                settings = fewer;
        }
        return analysed(table, settings, analysis);
    }
    static AnalysisPtr withSplit(const AnalysisPtr& analysis, int id, const Split& split) {
        const auto edit = [&](const TreeEditor& editor, Progress& progress) {
            return editor.setSplit(id, split, progress);
        };
        return withEdit(*analysis, edit, unwatched());
    }
    static QString account(const AnalysisPtr& analysis) {
        const ModelResult& result = analysis->current();
        return result.learner->describe(*analysis->experiment, result) + provenanceText(*analysis);
    }

    static void changeAtRandom(AnalysisPtr& analysis, Random& random) {
        const AnalysisPtr before = analysis;
        const auto id = static_cast<int>(random.below(treeOf(before).size()));
        const std::uint32_t kind = random.below(8);
        if (kind < 3) {
            errorOf([&] { analysis = editedAtRandom(*before, id, random); });
            QCOMPARE(identities(analysis, id), identities(before, id));
            QCOMPARE(treeOf(analysis).number(id), treeOf(before).number(id));
            QCOMPARE(treeOf(analysis).nodes[id].name, treeOf(before).nodes[id].name);
        } else if (kind < 5) {
            analysis = named(before, {id, QString::number(random.below(99)), QString::number(random.below(3))});
            QCOMPARE(identities(analysis, id), identities(before, id));
        } else if (kind == 5) {
            analysis = slid(before, static_cast<int>(random.below(modelOf(before).sliderPath().steps.size())));
            QCOMPARE(identities(slid(analysis, modelOf(before).sliderStep())), identities(before));
        } else if (kind == 6) {
            analysis = reopened(before);
            QCOMPARE(identities(analysis), identities(before));
            QCOMPARE(identities(slid(analysis, 0)), identities(slid(before, 0)));
            QVERIFY(treeOf(analysis).edits == treeOf(before).edits);
        } else if (modelOf(before).hasHandwork()) {
            analysis = withOtherFeatures(before, random);
            QCOMPARE(identities(analysis), identities(before));
            QCOMPARE(analysis->current().on(Role::Holdout)->nodes.rows,
                     before->current().on(Role::Holdout)->nodes.rows);
        }
    }

private Q_SLOTS:
    void nodesKeepTheirIdentityThroughWhatDoesNotConcernThem() {
        for (int seed = 0; seed < 18; ++seed) {
            Random random(seed);
            AnalysisPtr analysis = shallowAnalysis(random, seed, seed % 9 == 1 ? TreeMethod::Guided : TreeMethod::Cart);
            for (int step = 0; step < 50; ++step) {
                changeAtRandom(analysis, random);
                QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("seed %1, step %2").arg(seed).arg(step)));
                const TreeModel& model = modelOf(analysis);
                QCOMPARE(identities(analysis).size(), model.tree()->size());
                QCOMPARE(model.sliderPath().steps[model.sliderStep()].leaves, model.tree()->leafCount());
            }
        }
    }

    void aBandThatKeepsItsRowsKeepsItsName() {
        const TablePtr table = tableOf("x,y\n1,a\n2,a\n5,b\n6,b\n7,b\n8,b\n");
        AnalysisPtr analysis = named(analysed(table, fullyGrown(*table, "y")), {1, "Low", "Approve"});
        analysis = named(analysis, {.id = 2, .decision = "Refer"});
        Split split = treeOf(analysis).nodes[0].split;
        split.setCuts(std::array{Limit{3}, Limit{6}});
        QCOMPARE(identities(withSplit(analysis, 0, split)), (QMap<int, QString>{{0, "All rows|6||split"},
                                                                                {1, "x <= 3|2|Low|Approve"},
                                                                                {3, "3 < x <= 6|2||Refer"},
                                                                                {4, "x > 6|2||Refer"}}));
    }

    void onlyWhatConcernsTheTreeDropsIt() {
        Settings settings = settingsFor("Defaulted");
        settings.features = {"Age", "Debt ratio", "Housing"};
        settings.tree.maxDepth = 1;
        const AnalysisPtr plain = analysed(loans(), settings);
        const AnalysisPtr hidden = smallest(named(plain, {1, "Safe"}));
        const auto survives = [&](const TablePtr& table, const std::function<void(Settings&)>& change) {
            Settings changed = settings;
            change(changed);
            const AnalysisPtr after = analysed(table, changed, hidden);
            const bool kept = identities(slid(after, 0)).value(1).contains("Safe");
            return kept == sparesHandwork(hidden->current(), *table, changed) ? QString::number(kept) : "unforeseen";
        };
        const auto with = [](const Step& step) { return prepared(loans(), {step}, Fit::Columns, unwatched()); };
        QCOMPARE(survives(loans(), [](Settings& all) { all.features = {"Debt ratio", "Bureau score"}; }), "1");
        QCOMPARE(survives(loans(), [](Settings& all) { all.monotone["Age"] = Trend::Falling; }), "1");
        QCOMPARE(survives(with({Step::Kind::Derive, "twice", "2 * Age"}), [](Settings&) {}), "1");
        QCOMPARE(
            survives(with({Step::Kind::Rename, "Debt ratio", "DTI"}), [](Settings& all) { all.features = {"DTI"}; }),
            "1");
        QCOMPARE(survives(loans(), [](Settings& all) { all.features = {"Age"}; }), "0");
        QCOMPARE(survives(loans(), [](Settings& all) { all.seed = 1; }), "0");
        QCOMPARE(survives(with({Step::Kind::Filter, {}, "Age > 30"}), [](Settings&) {}), "0");
        settings.features->append("Bureau score");
        QVERIFY(!sparesHandwork(plain->current(), *loans(), settings));
    }

    void theAccountSaysHowTheTreeWasMade() {
        Settings settings = settingsFor("Defaulted");
        const AnalysisPtr trained = analysed(loans(), settings);
        const AnalysisPtr labelled = named(trained, {1, "Safe", "Approve"});
        QCOMPARE(account(labelled), account(trained));

        const Split root = treeOf(trained).nodes[0].split;
        const AnalysisPtr edited = withSplit(trained, treeOf(trained).size() - 1, treeOf(trained).nodes[1].split);
        VERIFY_CONTAINS(account(edited), "Grown as classic CART, and then edited by hand");
        const AnalysisPtr built = withSplit(smallest(trained), 0, root);
        VERIFY_CONTAINS(account(built), "Built by hand from a bare root");
        VERIFY_CONTAINS(account(reopened(built)), "tree built by hand");
        QVERIFY(!account(built).contains("pruned") && !account(built).contains("CART"));

        settings.tree.minLeaf = 7;
        const AnalysisPtr kept = analyse(loans(), settings, unwatched(), {.earlier = labelled, .carried = {"tree"}});
        QCOMPARE(identities(kept), identities(labelled));
        VERIFY_CONTAINS(account(kept), "kept when the set-up changed");
        QVERIFY(!account(kept).contains("7 rows"));
    }
};

const Register<IdentityTest> identityTest(__FILE__);

} // namespace coppice::test

#include "identity_test.moc"
