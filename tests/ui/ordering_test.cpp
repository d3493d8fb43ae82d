#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QLineEdit>
#include <QStatusBar>

namespace coppice::test {

class OrderingTest : public QObject {
    Q_OBJECT

    /// Without waiting, so that no job's result arrives before the next action.
    static void pruneAtOnce(const WindowDriver& driver, int node) {
        driver.focus().selectNode(node);
        QTest::mouseClick(driver.find("pruneButton"), Qt::LeftButton);
    }
    static void trainAtOnce(const WindowDriver& driver, const std::function<void(Settings&)>& change) {
        Settings settings = driver.document().settings();
        change(settings);
        driver.document().setSettings(settings);
        QTest::mouseClick(driver.find("trainButton"), Qt::LeftButton);
    }
    static void addForestAtOnce(const WindowDriver& driver, const ForestSettings& forest = {5}) {
        driver.document().addModel(
            {.kind = "forest", .features = driver.document().settings().features, .forest = forest});
    }
    static QString status(const WindowDriver& driver) { return driver.window().statusBar()->currentMessage(); }

private Q_SLOTS:
    void quickEditsAreAllMadeOnTheNodesThatWereMeant() {
        const WindowDriver driver;
        driver.openLoans();
        const std::vector<int> children = driver.document().tree()->children(0);
        for (const int child : children)
            pruneAtOnce(driver, child); // the first renumbers the second
        driver.settle();
        QCOMPARE(driver.document().tree()->size(), 3);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(driver.document().tree()->nodes[1].isLeaf() && !driver.document().tree()->nodes[2].isLeaf());
    }

    void anEditWhoseNodeIsGoneIsRefusedInSight() {
        const WindowDriver driver;
        driver.openLoans();
        for (const int node : {1, 2, driver.document().tree()->children(0).back()})
            pruneAtOnce(driver, node);
        driver.settle();
        VERIFY_CONTAINS(driver.banner(), "“Prune” was not carried out. The change before it removed the node");
        QCOMPARE(driver.document().tree()->size(), 3);
    }

    void anEditWaitsForTrainingAndIsMadeIfTheTreeStays() {
        const WindowDriver driver;
        driver.openLoans();
        addForestAtOnce(driver);
        pruneAtOnce(driver, 1);
        VERIFY_CONTAINS(status(driver), "“Prune” will follow");
        driver.settle();
        QVERIFY(driver.document().settings().kind == "forest" &&
                driver.document().analysis()->model("tree").tree()->nodes[1].edited);
    }

    void anEditIsRefusedIfTrainingReplacesTheTree() {
        const WindowDriver driver;
        driver.openLoans();
        trainAtOnce(driver, [](Settings& settings) { settings.seed = 5; });
        pruneAtOnce(driver, 1);
        driver.settle();
        VERIFY_CONTAINS(driver.banner(), "Training replaced the tree");
        QVERIFY(!driver.document().isStale() && !driver.document().hasEdits());
    }

    void undoTakesItsTurn() {
        const WindowDriver driver;
        driver.openLoans();
        const AnalysisPtr first = driver.document().analysis();
        addForestAtOnce(driver);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.document().analysis(), first);
        driver.press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(driver.document().analysis()->models.size(), first->models.size() + 1);
    }

    void cancellingSaysWhatWasWaiting() {
        const WindowDriver driver;
        driver.openLoans();
        addForestAtOnce(driver, {100'000, 40});
        pruneAtOnce(driver, 1);
        QTRY_VERIFY(driver.find("cancel")->isVisible());
        driver.click("cancel");
        QCOMPARE(status(driver), "Cancelled, with 1 action that was waiting.");
        QVERIFY(!driver.document().hasEdits());
    }

    void aSaveHoldsTheEditJustBeforeIt() {
        const WindowDriver driver;
        driver.openLoans();
        driver.press(Qt::Key_S, Qt::ControlModifier);
        driver.enter(driver.path("p.coppice"));
        pruneAtOnce(driver, 1);
        QVERIFY(driver.window().isWindowModified());
        driver.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(loadProject(driver.path("p.coppice"), unwatched()).analysis->tree()->hasEdits() &&
                !driver.window().isWindowModified());
    }

    void settingsThatWereNotTrainedAreAskedAbout() {
        const WindowDriver driver;
        driver.document().setQuickLimit(0);
        driver.drop(driver.write("book.csv", sampleText("synthetic-loans")));
        QVERIFY(!driver.window().isWindowModified());
        driver.choose("target", "Housing");
        driver.press(Qt::Key_Q, Qt::ControlModifier);
        driver.answer("Save");
        driver.enter(driver.path("p.coppice"));
        QCOMPARE(loadProject(driver.path("p.coppice"), unwatched()).settings().target, "Housing");
    }

    void aLongHistoryIsThinnedAndStillUndoesEveryStep() {
        const WindowDriver driver;
        Document& document = driver.document();
        Settings settings = fullyGrown(*loans(), "Defaulted");
        settings.features.reset();
        document.open(Document::Opened({loans(), settings, nullptr}));
        document.train(Training::Afresh);
        driver.settle();
        driver.showTab("Data");
        constexpr int edits = 40;
        QStringList trees = {describe(*document.tree())};
        for (int edit = 1; edit <= edits; ++edit) {
            document.editTree("Name", edit,
                              [](const TreeEditor& editor, int id, Progress&) { return editor.rename(id, "n"); });
            driver.settle();
            trees << describe(*document.tree());
        }
        int kept = 0;
        for (int index = 0; index <= edits; ++index)
            kept += document.history().step(index).project.analysis ? 1 : 0;
        QVERIFY(kept < edits / 2);
        for (const int direction : {-1, 1}) {
            for (int step = 0; step < edits; ++step) {
                direction < 0 ? document.undo() : document.redo();
                driver.settle();
                QVERIFY(describe(*document.tree()) == trees[document.history().index()]);
            }
            QCOMPARE(document.history().index(), direction < 0 ? 0 : edits);
        }
    }

    void aTypedThresholdHasTheTablesDecimalMark() {
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", "x;y\n0,5;a\n1,1;a\n1,15;b\n1,5;b\n2000,5;b\n"));
        driver.click("trainButton");
        QCOMPARE(driver.text("threshold"), "1,125");
        driver.type(driver.find("threshold"), "1,250");
        driver.press(Qt::Key_Return);
        QCOMPARE(driver.document().tree()->nodes[0].split.threshold, 1.25);
    }

    void aHoldoutFileKeepsItsOwnOptions() {
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", "x,y\ncafé,1\ntea,0\ncafé,1\ntea,0\n"));
        driver.choose("holdout", "Another table");
        driver.enter(driver.write("h.csv", "x,y\ncaf\xe9,1\ntea,0\ntea,0\n"));
        driver.choose("importEncoding", "windows-1252");
        driver.click("importOpen");
        driver.click("trainButton");
        QCOMPARE(driver.document().analysis()->current().on(Role::Holdout)->figures.accuracyRatio, 1);
        QCOMPARE(driver.document().settings().holdout.options.dialect.encoding, "windows-1252");
    }
};

const Register<OrderingTest> orderingTest(__FILE__);

} // namespace coppice::test

#include "ordering_test.moc"
