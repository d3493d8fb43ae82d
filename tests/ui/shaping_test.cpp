#include "core/tree/bands.h"
#include "core/tree/conditions.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "ui/widgets/histogram.h"

#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QSlider>
#include <QTime>
#include <QTreeWidget>

namespace coppice::test {

class ShapingTest : public QObject {
    Q_OBJECT

    const Tree& tree() const { return *driver_->document().tree(); }
    std::vector<double> thresholds() const { return thresholdsOf(tree().nodes[0].split); }
    QStringList branches() const {
        QStringList texts;
        for (const int child : tree().children(0))
            texts << branchText(tree(), child);
        return texts;
    }
    void select(int node) const { driver_->click(&driver_->treeView(), driver_->cardCentre(node)); }
    void pick(const QString& feature) const {
        auto* list = driver_->find<QListWidget>("candidates");
        driver_->clickItem(list, list->row(list->findItems(feature, Qt::MatchContains).value(0)));
    }
    void enterThresholds(const QString& text) const {
        driver_->type(driver_->find("threshold"), text);
        driver_->press(Qt::Key_Return);
    }
    void clickInMenu(QMenu* menu, const QString& text) const {
        QVERIFY(menu);
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find_if(
            actions, [&](const QAction* action) { return action->text().remove('&').startsWith(text); });
        QVERIFY2(found != actions.end() && (*found)->isEnabled(), qPrintable(text));
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
        driver_->settle();
    }
    void takeBest(const QString& text) const {
        driver_->click("bestBands");
        clickInMenu(qobject_cast<QMenu*>(QApplication::activePopupWidget()), text);
    }
    void decide(const QString& text) const {
        const QList<QAction*> actions = driver_->treeView().actions();
        QMenu* menu = QMenu::menuInAction(*std::ranges::find(actions, QString("&Decision"), &QAction::text));
        menu->popup({});
        clickInMenu(menu, text);
    }
    void startBare() const {
        driver_->openLoans();
        driver_->press(&driver_->treeView(), Qt::Key_Delete);
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() { driver_ = std::make_unique<WindowDriver>(QSize(1366, 720)); }
    void cleanup() { driver_.reset(); }

    void splitTakesTheThresholdThatWasTyped() {
        startBare();
        pick("Income");
        driver_->type(driver_->find("threshold"), "40000");
        driver_->click("splitButton");
        QCOMPARE(thresholds(), std::vector{40'000.0});
        QVERIFY(!driver_->find("splitButton")->isEnabled());
        driver_->type(driver_->find("threshold"), "60,000; 30,000");
        driver_->click("splitButton");
        QCOMPARE(thresholds(), (std::vector{30'000.0, 60'000.0}));
        enterThresholds("30000; much");
        VERIFY_CONTAINS(driver_->banner(), "“much” is not a number");
        enterThresholds("30000.1; 30000.2");
        VERIFY_CONTAINS(driver_->banner(), "is above 30000.1 and at most 30000.2");
        pick("Income");
        driver_->click("splitButton");
        QCOMPARE(thresholds().size(), 1U);
    }

    void bandsAreOfferedRoundedAndMoved() {
        startBare();
        pick("Debt ratio");
        takeBest("Best 3 bands");
        QCOMPARE(thresholds().size(), 2U);
        enterThresholds("24.65; 41.85");
        driver_->click("roundThresholds");
        QCOMPARE(thresholds(), (std::vector{25.0, 42.0}));

        enterThresholds("20; 40");
        auto* histogram = driver_->find<Histogram>("splitHistogram");
        const auto at = [&](double value) { return QPoint(qRound(histogram->positionOf(value)), 50); };
        driver_->drag(histogram, at(40), at(35));
        QCOMPARE(thresholds().front(), 20.0);
        VERIFY_NEAR(thresholds().back(), 35.0, 0.5);
        const double dragged = thresholds().back();
        driver_->press(histogram, Qt::Key_Space);
        driver_->press(histogram, Qt::Key_Left);
        QVERIFY(thresholds().front() < 20 && thresholds().back() == dragged);
        QCOMPARE(driver_->text("splitSides").count(u'·'), 2);
    }

    void growingKeepsTheBandsAndNamesAboveIt() {
        startBare();
        pick("Debt ratio");
        enterThresholds("20; 40");
        driver_->document().labelNodes("Name", {{.id = 1, .name = "Low debt", .decision = "Approve"}});
        driver_->settle();
        const std::size_t edits = driver_->document().tree()->edits.size();
        driver_->press(&driver_->treeView(), Qt::Key_G, Qt::ControlModifier);
        const TreePtr grown = driver_->document().tree();
        QCOMPARE(thresholds(), (std::vector{20.0, 40.0}));
        QCOMPARE(grown->leafCount(), 6);
        QVERIFY(grown->nodes[1].name == "Low debt" && grown->nodes[2].decision == "Approve");
        QCOMPARE(grown->edits.size(), edits + 1);
    }

    void missingValuesGetABranchOfTheirOwn() {
        startBare();
        pick("Income");
        enterThresholds("30000; 60000");
        driver_->choose("missingBranch", "Missing: apart");
        QCOMPARE(branches(),
                 (QStringList{"Income ≤ 30,000", "30,000 < Income ≤ 60,000", "Income > 60,000", "Income is missing"}));
        takeBest("Best 4 bands");
        QVERIFY(branches().size() == 5 && branches().back() == "Income is missing");
        enterThresholds("30000; 60000");
        driver_->choose("missingBranch", "Missing: with middle");
        QCOMPARE(branches().mid(1), (QStringList{"30,000 < Income ≤ 60,000 or missing", "Income > 60,000"}));
    }

    void categoriesGoToAnyNumberOfBranches() {
        startBare();
        pick("Purpose");
        driver_->click("moveCategories");
        auto* list = driver_->find<QTreeWidget>("categories");
        const int categories = list->topLevelItemCount();
        driver_->clickItem(list, list->indexOfTopLevelItem(list->findItems("Car", Qt::MatchExactly).value(0)));
        driver_->choose("moveTo", "A new branch");
        driver_->click("categoriesApply");
        QVERIFY(branches().size() == 3 && branches().back() == "Purpose: Car");

        driver_->click("moveCategories");
        driver_->click("branchEach");
        driver_->click("categoriesApply");
        QCOMPARE(branches().size(), categories);
        driver_->click("moveCategories");
        driver_->press(driver_->find("categories"), Qt::Key_A, Qt::ControlModifier);
        driver_->choose("moveTo", "Branch 1");
        QVERIFY(!driver_->find("categoriesApply")->isEnabled());
        driver_->click("categoriesCancel");
        takeBest("Best 3 groups");
        QCOMPARE(branches().size(), 3);
    }

    void timesAreShownTypedAndRoundedAsTimes() {
        QByteArray calls = "Called,Sold\n";
        for (int minute = 0; minute < 600; ++minute)
            calls += QTime(9, 0).addSecs(60 * minute).toString("HH:mm").toUtf8() + (minute > 323 ? ",yes\n" : ",no\n");
        driver_->drop(driver_->write("calls.csv", calls));
        driver_->click("trainButton");
        QVERIFY(QTime::fromString(driver_->text("threshold"), "HH:mm").isValid());
        enterThresholds("2:23 pm");
        QCOMPARE(driver_->text("threshold"), "14:23");
        driver_->click("roundThresholds");
        QCOMPARE(branches(), (QStringList{"Called ≤ 14:00", "Called > 14:00"}));
        enterThresholds("noonish");
        VERIFY_CONTAINS(driver_->banner(), "is not a time");
    }

    void aNodeKeepsItsNumberNameAndDecision() {
        driver_->openLoans();
        const int last = tree().size() - 1;
        select(last);
        driver_->press(Qt::Key_F2);
        driver_->enter("Worst");
        decide("Decline");
        const auto isIntact = [&] {
            const int id = tree().idOf(last);
            if (id >= 0)
                select(id);
            return driver_->text("nodeTitle") == QString("Leaf %1: Worst").arg(last) &&
                   driver_->text("nodeFacts").startsWith("Decision: Decline");
        };
        select(1);
        decide("Type a decision");
        driver_->enter("Fast track");
        driver_->press(&driver_->treeView(), Qt::Key_Delete);
        QVERIFY(tree().size() <= last && tree().nodes[1].decision == "Fast track" && isIntact());

        auto* slider = driver_->find<QSlider>("leaves");
        const int position = slider->value();
        const QString leaves = driver_->text("leafCount");
        QCOMPARE(leaves.toInt(), tree().leafCount());
        driver_->press(slider, Qt::Key_Home);
        while (slider->value() < position)
            driver_->press(slider, Qt::Key_Right);
        QVERIFY(driver_->text("leafCount") == leaves && isIntact());

        Settings settings = driver_->document().settings();
        settings.ignored << "Opened";
        driver_->document().setSettings(settings);
        driver_->settle();
        QVERIFY(!driver_->document().isStale() && isIntact());
        driver_->choose("holdout", "20%");
        driver_->click("trainButton");
        driver_->answer("Keep my tree");
        QVERIFY(tree().nodes[0].rows == 4000 && isIntact());

        driver_->press(Qt::Key_S, Qt::ControlModifier);
        driver_->enter(driver_->path("policy.coppice"));
        driver_->drop(driver_->path("policy.coppice"));
        QVERIFY(isIntact());
    }

    void aNodesRowsAreProfiledByThemselves() {
        startBare();
        pick("Age");
        enterThresholds("30");
        select(1);
        driver_->click("rowsButton");
        driver_->focus().selectColumn(static_cast<int>(driver_->document().table()->names().indexOf("Age")));
        driver_->settle();
        VERIFY_CONTAINS(driver_->text("columnScope"), QString("In node %1").arg(tree().number(1)));
        VERIFY_CONTAINS(driver_->text("columnFacts"), " to 30\n");
        driver_->click("showAllRows");
        QVERIFY(!driver_->find("columnScope")->isVisible() && !driver_->text("columnFacts").contains(" to 30\n"));
    }
};

const Register<ShapingTest> shapingTest(__FILE__);

} // namespace coppice::test

#include "shaping_test.moc"
