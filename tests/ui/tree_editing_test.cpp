#include "core/tree/conditions.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/widgets/histogram.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QListWidget>
#include <QSlider>
#include <QSpinBox>
#include <QTreeWidget>

namespace coppice::test {

class TreeEditingTest : public QObject {
    Q_OBJECT

    const Tree& tree() const { return *driver_->document().tree(); }
    void splitOn(const QString& feature) const {
        auto* list = driver_->find<QListWidget>("candidates");
        driver_->clickItem(list, list->row(list->findItems(feature, Qt::MatchStartsWith).value(0)));
        driver_->click("splitButton");
    }
    void typeThreshold(const QString& text) const {
        driver_->type(driver_->find("threshold"), text);
        driver_->press(Qt::Key_Return);
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() {
        driver_ = std::make_unique<WindowDriver>();
        driver_->openLoans();
    }
    void cleanup() { driver_.reset(); }

    void keysMoveFoldAndFind() {
        driver_->tick("treeLook", "Top-down");
        TreeView& view = driver_->treeView();
        driver_->press(&view, Qt::Key_Down);
        driver_->press(Qt::Key_Right);
        QCOMPARE(driver_->focus().node(), tree().children(0).back());
        driver_->press(Qt::Key_Left);
        driver_->press(Qt::Key_Space);
        QVERIFY(!view.diagram()->cardOf(2));
        driver_->click(&view, view.toScreen(view.diagram()->cardOf(1)->handle).center().toPoint());
        QVERIFY(view.diagram()->cardOf(2));
        driver_->type(driver_->find("depth"), "1");
        driver_->press(Qt::Key_Return);
        QCOMPARE(view.diagram()->cards().size(), 3U);
        driver_->press(Qt::Key_F, Qt::ControlModifier);
        driver_->type(QApplication::focusWidget(), "purp");
        driver_->press(Qt::Key_Return);
        QCOMPARE(tree().featureOf(driver_->focus().node()).name, "Purpose");
        QVERIFY(view.diagram()->cardOf(driver_->focus().node()) && view.marks().lit[driver_->focus().node()]);
    }

    void theDepthBoxCountsTheLevelsDrawn() {
        TreeView& view = driver_->treeView();
        auto* depth = driver_->find<QSpinBox>("depth");
        driver_->type(depth, "1");
        driver_->press(Qt::Key_Return);
        driver_->click(&view, view.toScreen(view.diagram()->cardOf(1)->handle).center().toPoint());
        QCOMPARE(depth->value(), 2);
        driver_->press(depth, Qt::Key_Up);
        QCOMPARE(depth->value(), 3);
        for (int id = 0; id < tree().size(); ++id)
            QCOMPARE(view.diagram()->cardOf(id) != nullptr, tree().nodes[id].depth <= 3);
    }

    void zoomsAtThePointerPansAndFits() {
        driver_->tick("treeLook", "Top-down");
        TreeView& view = driver_->treeView();
        const QPoint root = driver_->cardCentre(0);
        const double fitted = view.zoom();
        QWheelEvent wheel(root, view.mapToGlobal(root), {}, {0, 480}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QVERIFY(view.zoom() > 2 * fitted && (driver_->cardCentre(0) - root).manhattanLength() <= 2);
        const QPoint zoomed = driver_->cardCentre(0);
        driver_->drag(&view, {30, 30}, {70, 50});
        QCOMPARE(driver_->cardCentre(0), zoomed + QPoint(40, 20));
        driver_->click(&view, view.minimap().bottomRight().toPoint() - QPoint(9, 9));
        QVERIFY(driver_->cardCentre(0).y() < 0);
        driver_->click("fit");
        QCOMPARE(driver_->cardCentre(0), root);
    }

    void buildsATreeByHandAndUndoesItAll() {
        const TreePtr first = driver_->document().tree();
        const QString ratio = driver_->text("treeRatio");
        driver_->press(&driver_->treeView(), Qt::Key_Delete);
        QCOMPARE(tree().size(), 1);
        QCOMPARE(driver_->text("treeRatio"), "Accuracy ratio 0.000");
        VERIFY_CONTAINS(driver_->review(), "flatters");
        driver_->click("closeReview");
        splitOn("Income");
        typeThreshold("40,000");
        driver_->choose("missingBranch", "Missing: with lower");
        QCOMPARE(branchText(tree(), 1), "Income ≤ 40,000 or missing");
        auto* histogram = driver_->find<Histogram>("splitHistogram");
        driver_->drag(histogram, {static_cast<int>(histogram->positionOf(40'000)), 50},
                      {static_cast<int>(histogram->positionOf(70'000)), 50});
        VERIFY_NEAR(tree().nodes[0].split.threshold, 70'000.0, 1500);
        driver_->click(&driver_->treeView(), driver_->cardCentre(1));
        driver_->click("growButton");
        QVERIFY(tree().leafCount() > 4 && tree().nodes[1].edited);
        driver_->click("renameButton");
        driver_->enter("Modest income");
        QCOMPARE(driver_->text("nodeTitle"), "Node 1: Modest income");

        const TreePtr last = driver_->document().tree();
        for (int step = 0; step < 7; ++step)
            driver_->press(&driver_->treeView(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver_->document().tree(), first);
        QCOMPARE(driver_->text("treeRatio"), ratio);
        for (int step = 0; step < 7; ++step)
            driver_->press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(driver_->document().tree(), last);
    }

    void anEditThatEmptiesAChildIsRefused() {
        const TreePtr before = driver_->document().tree();
        const QString shown = driver_->text("threshold");
        typeThreshold("999");
        VERIFY_CONTAINS(driver_->banner(), "the highest “Debt ratio”");
        QCOMPARE(driver_->document().tree(), before);
        QCOMPARE(driver_->text("threshold"), shown);
    }

    void movesCategoriesBetweenBranches() {
        splitOn("Purpose");
        QVERIFY(!branchText(tree(), 2).contains("Car"));
        driver_->click("moveCategories");
        auto* list = driver_->find<QTreeWidget>("categories");
        driver_->clickItem(list, list->indexOfTopLevelItem(list->findItems("Car", Qt::MatchExactly).value(0)));
        driver_->choose("moveTo", "Branch 2");
        driver_->click("categoriesApply");
        VERIFY_CONTAINS(branchText(tree(), 2), "Car");
    }

    void theSliderWalksTheSequenceWithTheEditsInIt() {
        auto* slider = driver_->find<QSlider>("leaves");
        const int leaves = tree().leafCount();
        driver_->press(slider, Qt::Key_Right);
        QVERIFY(tree().leafCount() > leaves);
        driver_->press(slider, Qt::Key_Home);
        QCOMPARE(driver_->text("leafCount"), "1");
        driver_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(tree().leafCount(), leaves);

        driver_->focus().selectNode(tree().children(0).back());
        driver_->settle();
        driver_->click("pruneButton");
        const int edited = tree().leafCount();
        driver_->press(slider, Qt::Key_Home);
        QCOMPARE(driver_->text("leafCount"), "1");
        driver_->press(slider, Qt::Key_End);
        QVERIFY(tree().nodes.back().depth == 1 && tree().nodes.back().edited);
        QCOMPARE_GT(tree().leafCount(), edited);
    }

    void retrainingAsksBeforeItDropsEdits() {
        driver_->click("pruneButton");
        driver_->choose("holdout", "20%");
        QVERIFY(driver_->find("stale")->isVisible() && tree().hasEdits());
        driver_->click("trainButton");
        driver_->answer("Train");
        QVERIFY(!tree().hasEdits() && !driver_->find("stale")->isVisible());
        driver_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(tree().hasEdits());
        VERIFY_CONTAINS(driver_->find<QComboBox>("holdout")->currentText(), "30%");
    }

    void treeAndCurveLightEachOther() {
        auto* chart = driver_->find<ChartView>("smallChart");
        TreeView& view = driver_->treeView();
        driver_->hover(chart, chart->chart()->positionAt(0.9).toPoint());
        const int worst = driver_->focus().pointedNodes().at(0);
        QVERIFY(view.marks().lit[worst] && tree().score(worst, 1) < tree().score(0, 1));
        driver_->hover(chart, {1, 1});
        const QImage plain = chart->grab().toImage();
        driver_->hover(&view, driver_->cardCentre(1));
        QVERIFY(chart->grab().toImage() != plain);
        driver_->hover(&view, {2, 2});

        driver_->click(chart, chart->chart()->positionAt(0.2).toPoint());
        QVERIFY(std::ranges::count(view.marks().lit, true) > 1 && !view.marks().lit[worst]);
        driver_->press(chart, Qt::Key_Escape);
        QVERIFY(view.marks().lit.empty());
    }

    void rulesSortCopyAndSelectWithTheTree() {
        driver_->showTab("Segments");
        auto* rules = driver_->find<QTableView>("segments");
        const QAbstractItemModelTester tester(rules->model());
        QCOMPARE(rules->model()->rowCount(), tree().leafCount());
        QCOMPARE(rules->model()->index(tree().leafCount() - 1, 6).data(), "100.0%");
        driver_->clickItem(rules, 0);
        const int best = driver_->focus().node();
        QCOMPARE(rules->model()->index(0, 0).data().toInt(), best);
        driver_->click(rules->horizontalHeader()->viewport(), {rules->columnViewportPosition(4) + 20, 8});
        QCOMPARE(rules->currentIndex().row(), tree().leafCount() - 1);
        driver_->click("copySegments");
        QCOMPARE(QApplication::clipboard()->text().count('\n'), tree().leafCount() + 1);

        driver_->press(rules, Qt::Key_Return);
        driver_->click("rowsButton");
        const double rows = static_cast<double>(tree().nodes[best].rows) +
                            driver_->document().analysis()->current().on(Role::Holdout)->nodes.rows[best];
        QCOMPARE(driver_->find<QTableView>("dataGrid")->model()->rowCount(), rows);
        driver_->click("showAllRows");
        QCOMPARE(driver_->find<QTableView>("dataGrid")->model()->rowCount(), 5000);
    }

    void manyRulesSortAndCopyInTheBackground() {
        Document& document = driver_->document();
        Settings settings = document.settings();
        settings.tree = fullyGrown(*document.table(), "Defaulted").tree;
        document.setSettings(settings);
        driver_->click("trainButton");
        driver_->showTab("Segments");
        auto* rules = driver_->find<QTableView>("segments");
        QVERIFY(rules->model()->rowCount() > 200);
        driver_->clickItem(rules, 1);
        const QVariant chosen = rules->currentIndex().siblingAtColumn(0).data();
        driver_->click(rules->horizontalHeader()->viewport(), {rules->columnViewportPosition(2) + 20, 8});
        QCOMPARE(rules->currentIndex().siblingAtColumn(0).data(), chosen);
        driver_->click("copySegments");
        const TablePtr pasted = tableOf(QApplication::clipboard()->text().toUtf8());
        QCOMPARE(pasted->rowCount(), tree().leafCount());
        QVERIFY(std::ranges::is_sorted(pasted->column("all_rows")->numbers));
    }
};

const Register<TreeEditingTest> treeEditingTest(__FILE__);

} // namespace coppice::test

#include "tree_editing_test.moc"
