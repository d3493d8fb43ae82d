#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/tree/tree_tips.h"
#include "ui/widgets/chart_view.h"

#include <QApplication>
#include <QListWidget>
#include <QSpinBox>
#include <QTableView>

namespace coppice::test {

class TreeLayoutsTest : public QObject {
    Q_OBJECT

    const Tree& tree() const { return *driver_->document().tree(); }
    TreeView& view() const { return driver_->treeView(); }
    const TreeDiagram& diagram() const { return *view().diagram(); }
    int selected() const { return driver_->focus().node(); }
    QPoint onScreen(const QRectF& box) const { return view().toScreen(box).center().toPoint(); }
    static void addLayouts() {
        QTest::addColumn<QString>("layout");
        for (const char* layout : {"Top-down", "Left to right", "List"})
            QTest::newRow(layout) << layout;
    }
    void chooseLayout() const {
        QFETCH(QString, layout);
        driver_->tick("treeLook", layout);
        QCOMPARE(treeLayouts().title(diagram().layout()), layout);
    }
    /// The nodes that have a line in the table, from the top.
    std::vector<int> lines() const {
        std::vector<int> nodes;
        for (const int index : diagram().order())
            if (!diagram().cards()[index].line.isEmpty())
                nodes.push_back(diagram().cards()[index].node);
        return nodes;
    }
    void turnWheel(int notches, Qt::KeyboardModifiers modifiers = {}) const {
        const QPoint at(200, 100);
        QWheelEvent wheel(at, view().mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, modifiers,
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view(), &wheel);
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() {
        driver_ = std::make_unique<WindowDriver>();
        driver_->openLoans();
    }
    void cleanup() { driver_.reset(); }

    void autoShowsTheWholeTreeAtAReadableSize() {
        QCOMPARE(driver_->focus().treeLayout(), TreeLayout::Auto);
        QCOMPARE(std::ssize(diagram().cards()), tree().size());
        QVERIFY(view().zoom() >= 0.8);
        driver_->type(driver_->find("depth"), "1");
        driver_->press(Qt::Key_Return);
        QCOMPARE(diagram().layout(), TreeLayout::Down);
    }

    void selectsFoldsAndEdits_data() { addLayouts(); }
    void selectsFoldsAndEdits() {
        chooseLayout();
        const TreeLayout layout = diagram().layout();
        const int node = tree().children(0).back();
        driver_->click(&view(), driver_->cardCentre(node));
        QCOMPARE(selected(), node);
        driver_->click(&view(), onScreen(diagram().cardOf(node)->handle));
        QVERIFY(!diagram().cardOf(node + 1));
        QCOMPARE(driver_->focus().folded(), std::vector{node});
        driver_->press(&view(), Qt::Key_Space);
        QVERIFY(diagram().cardOf(node + 1) && driver_->focus().folded()->empty());
        driver_->press(&view(), Qt::Key_Delete);
        QVERIFY(tree().nodes[node].isLeaf() && diagram().cardOf(node)->handle.isEmpty());
        driver_->click("splitButton");
        QVERIFY(diagram().cardOf(node + 1) && tree().nodes[node + 1].parent == node);
        QCOMPARE(diagram().layout(), layout);
    }

    void lightsAndIsLitByTheCurve_data() { addLayouts(); }
    void lightsAndIsLitByTheCurve() {
        chooseLayout();
        driver_->hover(&view(), driver_->cardCentre(tree().children(0).back()));
        QCOMPARE(driver_->focus().pointedNodes(), std::vector{tree().children(0).back()});
        driver_->hover(&view(), {2, 2});
        const QImage plain = view().grab().toImage();
        auto* chart = driver_->find<ChartView>("smallChart");
        driver_->click(chart, chart->chart()->positionAt(0.2).toPoint());
        QVERIFY(view().grab().toImage() != plain);
        const std::vector<int> taken = driver_->focus().leavesUpTo(driver_->focus().cutoff());
        for (const Card& card : diagram().cards())
            QCOMPARE(glowOf(tree(), card, view().marks()) == Glow::Full, std::ranges::count(taken, card.node) == 1);
    }

    void arrowsFollowTheLines_data() {
        QTest::addColumn<QString>("layout");
        QTest::newRow("Left to right") << "Left to right";
        QTest::newRow("List") << "List";
    }
    void arrowsFollowTheLines() {
        chooseLayout();
        driver_->press(&view(), Qt::Key_Right);
        QCOMPARE(selected(), diagram().cards()[diagram().order()[1]].node);
        driver_->press(Qt::Key_Left);
        QCOMPARE(selected(), 0);
        const std::vector<int> nodes = lines();
        const QRectF line = view().toScreen(diagram().cardOf(nodes[0])->line);
        driver_->click(&view(), QPointF(line.right() - 20, line.center().y()).toPoint());
        for (const int node : nodes) {
            QCOMPARE(selected(), node);
            QVERIFY(view().rect().contains(driver_->cardCentre(node)));
            driver_->press(&view(), Qt::Key_Down);
        }
        driver_->press(Qt::Key_Up);
        QCOMPARE(selected(), nodes[nodes.size() - 2]);
    }

    void aLongListScrollsAndFoldsInPlace() {
        driver_->window().resize(1200, 620);
        driver_->tick("treeLook", "List");
        Settings settings = driver_->document().settings();
        settings.tree.method = TreeMethod::Cart;
        settings.tree.prune = false;
        driver_->document().setSettings(settings);
        driver_->click("trainButton");
        QVERIFY(!view().minimap().isEmpty());
        const double zoom = view().zoom();
        const QPoint root = driver_->cardCentre(0);
        turnWheel(-1);
        QCOMPARE(view().zoom(), zoom);
        QVERIFY(driver_->cardCentre(0).y() < root.y() && driver_->cardCentre(0).x() == root.x());
        turnWheel(5);
        QCOMPARE(driver_->cardCentre(0), root);
        const int node = lines()[2];
        const QPoint before = driver_->cardCentre(node);
        driver_->click(&view(), onScreen(diagram().cardOf(node)->handle));
        QVERIFY(diagram().cardOf(node)->hidden > 0);
        QCOMPARE(driver_->cardCentre(node).y(), before.y());
        turnWheel(1, Qt::ControlModifier);
        QVERIFY(view().zoom() > zoom);
    }

    void everyColumnExplainsItself() {
        driver_->tick("treeLook", "Left to right");
        const Card& leaf = *diagram().cardOf(lines().front());
        QCOMPARE(diagram().table().columns().size(), 6U);
        for (const LeafTable::Column& column : diagram().table().columns())
            VERIFY_CONTAINS(treeTip(diagram(), {column.left + 3, leaf.line.center().y()}, false), column.explanation);
        VERIFY_CONTAINS(treeTip(diagram(), leaf.box.center(), false), "of its training rows have Defaulted = Yes");
    }

    void aStyleShowsOnScreen() {
        const QString feature = tree().featureOf(0).name;
        Style style;
        style.palette = Palette::Grey;
        style.columnNames[feature] = "Burden";
        driver_->focus().setStyle(style);
        driver_->click(&view(), driver_->cardCentre(1));
        VERIFY_CONTAINS(diagram().cardOf(1)->heading.join(' '), "Burden");
        VERIFY_CONTAINS(driver_->text("nodeRule"), "Burden");
        QVERIFY(!driver_->find<QListWidget>("candidates")->findItems("Burden", Qt::MatchStartsWith).isEmpty());
        QVERIFY(view().grab().toImage().allGray());
        driver_->showTab("Segments");
        VERIFY_CONTAINS(driver_->find<QTableView>("segments")->model()->index(0, 1).data().toString(), "Burden");
    }

    void theListOfSplitsStaysWhereItIs() {
        auto* list = driver_->find<QListWidget>("candidates");
        const auto place = [&] {
            return std::pair(list->mapToGlobal(QPoint()), driver_->find("splitButton")->mapToGlobal(QPoint()));
        };
        const auto first = place();
        const Node& root = tree().nodes[0];
        double left = 0;
        for (const int child : tree().children(0))
            left += static_cast<double>(tree().nodes[child].rows) * tree().nodes[child].impurity;
        QCOMPARE(list->currentItem()->data(Qt::AccessibleDescriptionRole),
                 percentText(1 - left / (static_cast<double>(root.rows) * root.impurity)) + " in use");
        for (int row = 0; row < list->count(); ++row) {
            driver_->clickItem(list, row);
            QCOMPARE(place(), first);
        }
        for (const int node : lines()) {
            driver_->focus().selectNode(node);
            driver_->focus().setCutoff(node % 2 == 0 ? std::optional(0.2) : std::nullopt);
            driver_->settle();
            QCOMPARE(place().second, first.second);
        }
    }

    void theListMarksTheSplitInUseAtItsOwnThreshold() {
        driver_->window().resize(1366, 748);
        driver_->settle();
        auto* list = driver_->find<QListWidget>("candidates");
        QVERIFY(list->viewport()->height() >= 10 * list->sizeHintForRow(0));
        VERIFY_CONTAINS(driver_->text("firmness"), "Firm: ");
        const QString best = list->currentItem()->text();
        driver_->press(driver_->find("splitHistogram"), Qt::Key_Right);
        QCOMPARE(list->currentItem()->text() + " or missing", diagram().content().words().branch(1));
        QVERIFY(list->currentItem()->text() != best && list->item(0)->text() == best);
        QVERIFY(!driver_->find("splitButton")->isEnabled());
    }

    void eightLeavesOpenTopDownOnALaptop() {
        driver_->window().resize(1366, 748);
        Settings settings = driver_->document().settings();
        settings.tree.maxDepth = 3;
        settings.tree.prune = false;
        driver_->document().setSettings(settings);
        driver_->click("trainButton");
        QCOMPARE(tree().leafCount(), 8);
        QVERIFY(diagram().layout() == TreeLayout::Down && view().zoom() >= 0.8);
        QCOMPARE(diagram().cards().back().prediction, "predicts " + diagram().content().predictedName(14));
    }

    void theAnalystChoosesWhatACardShows() {
        driver_->tick("treeLook", "Top-down");
        for (const char* figure : {"Each class", "Impurity", "Holdout", "Share"})
            driver_->tick("treeLook", figure);
        QCOMPARE(diagram().cards().front().details.join(' '),
                 QStringLiteral("3,500 rows No: %1 Yes: %2 Gini %3")
                     .arg(diagram().content().classText(0, 0), diagram().content().classText(0, 1),
                          fixedText(tree().nodes[0].impurity)));
    }

    void theInspectorShowsAScoreThatDiffersFromTheRate() {
        for (const TreeMethod method : {TreeMethod::Cart, TreeMethod::Guided}) {
            Settings settings = driver_->document().settings();
            settings.tree.method = method;
            driver_->document().setSettings(settings);
            driver_->click("trainButton");
            const int leaf = *std::ranges::find_if(
                diagram().order(), [&](int index) { return diagram().isEnd(diagram().cards()[index]); });
            driver_->click(&view(), driver_->cardCentre(leaf));
            QCOMPARE(diagram().content().figureText(leaf), percentText(tree().rate(leaf, 1)));
            QCOMPARE(driver_->text("nodeFacts").contains("It scores " + percentText(tree().score(leaf, 1))),
                     method == TreeMethod::Guided);
        }
    }
};

const Register<TreeLayoutsTest> treeLayoutsTest(__FILE__);

} // namespace coppice::test

#include "tree_layouts_test.moc"
