#include "tests/driver/window_driver.h"
#include "tests/support/card_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QApplication>
#include <QDirIterator>
#include <QStandardPaths>
#include <QTabBar>

namespace coppice::test {

class SafetyTest : public QObject {
    Q_OBJECT

    /// Starts a forest that takes far longer than any test.
    static void startLongTraining(const WindowDriver& driver) {
        driver.document().addModel({.kind = "forest", .forest = {100'000, 40}});
    }
    static QString recoveryCopy() {
        QDirIterator files(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation), {"*.coppice"},
                           QDir::Files, QDirIterator::Subdirectories);
        return files.hasNext() ? files.next() : QString();
    }
    static void checkEveryTab(const WindowDriver& driver) {
        const Document& document = driver.document();
        driver.showTab("Data");
        QCOMPARE(driver.find<QTableView>("dataGrid")->model()->rowCount(), document.table()->rowCount());
        VERIFY_CONTAINS(driver.text("columnFacts"), "distinct value");
        if (!document.analysis())
            return;
        driver.showTab("Tree");
        QVERIFY(driver.treeView().rect().contains(driver.cardCentre(0)));
        VERIFY_CONTAINS(driver.text("nodeFacts"), rowsText(document.tree()->nodes[0].rows));
        driver.showTab("CAP");
        QCOMPARE(driver.find<ChartView>("chart")->chart()->content().selected().ranking, driver.focus().ranking());
        driver.showTab("Segments");
        QCOMPARE(driver.find<QTableView>("segments")->model()->rowCount(), document.tree()->leafCount());
        driver.showTab("Compare");
        QCOMPARE(driver.find<QTableView>("comparison")->model()->index(0, 0).data(), "Decision tree");
    }

private Q_SLOTS:
    void anotherTableOpensOverEveryView() {
        const WindowDriver driver;
        Settings settings = cardSettings();
        settings.amount = "Limit";
        settings.folds = 2;
        const AnalysisPtr analysis = monitoredCards(settings);
        Project project{analysis->experiment->table, settings, analysis};
        project.presentation.validation.by = "Housing";
        saveProject(driver.path("cards.coppice"), project, unwatched());
        const QString small = driver.write("small.csv", "a,b\n1,x\n2,y\n");
        for (const QString place :
             {"Data", "Tree", "CAP", "Segments", "Compare", "Validate/Findings", "Validate/Calibration",
              "Validate/Groups", "Validate/Stability", "Validate/History", "Validate/Folds"}) {
            driver.drop(driver.path("cards.coppice"));
            driver.showTab(place.section('/', 0, 0));
            if (place.contains('/'))
                driver.showTab(place.section('/', 1), "validateViews");
            driver.press(Qt::Key_O, Qt::ControlModifier);
            driver.enter(small);
            QVERIFY2(!driver.document().analysis() && driver.document().table()->rowCount() == 2, qPrintable(place));
        }
    }

    void aProjectReopensWithItsEditsWhenTheTableIsGone() {
        const WindowDriver driver;
        const QString table = driver.write("book.csv", sampleText("synthetic-loans"));
        driver.drop(table);
        driver.click("trainButton");
        driver.press(&driver.treeView(), Qt::Key_Down);
        driver.click("pruneButton");
        const QString edited = describe(*driver.document().tree());
        QFile::remove(table);

        driver.drop(driver.write("golf.csv", sampleText("golf")));
        driver.answer("Cancel");
        QVERIFY(driver.window().isWindowModified());
        driver.drop(driver.path("golf.csv"));
        driver.answer("Save");
        driver.enter(driver.path("work"));
        QCOMPARE(driver.document().table()->rowCount(), 14);
        driver.drop(driver.path("work.coppice"));
        QCOMPARE(describe(*driver.document().tree()), edited);
        QVERIFY(!driver.window().isWindowModified() && !driver.document().isStale());
    }

    void closingAsksAboutUnsavedWork() {
        const WindowDriver driver;
        driver.openLoans();
        driver.click("pruneButton");
        driver.press(Qt::Key_Q, Qt::ControlModifier);
        QVERIFY(driver.window().isVisible());
        driver.answer("Don't save");
        QVERIFY(!driver.window().isVisible());
    }

    void unsavedWorkSurvivesACrash() {
        QByteArray copy;
        QString path;
        {
            const WindowDriver driver;
            driver.click("golfSample");
            driver.click("pruneButton");
            QTRY_VERIFY_WITH_TIMEOUT(!recoveryCopy().isEmpty(), 30'000);
            QVERIFY(Recovery::abandonedCopies().isEmpty());
            copy = readFile(path = recoveryCopy());
        }
        QVERIFY(recoveryCopy().isEmpty());
        const WindowDriver driver;
        QVERIFY(QFile::copy(driver.write("left", copy), path)); // as a crash would have left it
        driver.window().files().offerRecovery();
        driver.settle();
        driver.click("remedy");
        QVERIFY(driver.document().tree()->hasEdits() && driver.window().isWindowModified());
    }

    void longWorkCanBeCancelledReplacedOrClosedOn() {
        const WindowDriver driver;
        driver.openLoans();
        const AnalysisPtr before = driver.document().analysis();
        startLongTraining(driver);
        QTRY_VERIFY(driver.find("progress")->isVisible());
        driver.click("cancel");
        QVERIFY(!driver.find("progress")->isVisible() && driver.document().analysis() == before &&
                driver.find<QTabBar>("models")->tabToolTip(2).contains("Not trained yet"));

        startLongTraining(driver);
        driver.window().files().open(driver.write("golf.csv", sampleText("golf")));
        driver.answer("Don't save"); // the settings were changed
        QVERIFY(driver.document().table()->rowCount() == 14 && driver.document().actions().isIdle());
        startLongTraining(driver);
        QVERIFY(!driver.window().close());
        driver.answer("Don't save");
        QVERIFY(!driver.window().isVisible() && driver.document().actions().isIdle());
    }

    void copesWithExtremeTables_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<bool>("trains");
        Random random(0);
        QByteArray wide;
        for (int row = -1; row < 60; ++row)
            for (int column = 0; column <= 2000; ++column)
                wide += (row >= 0        ? QByteArray::number(random.below(2))
                         : column < 2000 ? "c" + QByteArray::number(column)
                                         : "target") +
                        (column < 2000 ? ',' : '\n');
        QByteArray varied = "shop,y\n";
        for (int row = 0; row < 150'000; ++row)
            varied +=
                "s" + QByteArray::number(row % 50'000) + (random.below(10) < 1 + 7U * (row % 2) ? ",1\n" : ",0\n");
        QTest::newRow("2,000 columns") << wide << true;
        QTest::newRow("50,000 categories") << varied << true;
        QTest::newRow("one row") << QByteArray("a,b\n1,2\n") << false;
        QTest::newRow("one column") << QByteArray("a\n1\n2\n1\n") << false;
        QTest::newRow("huge values") << QByteArray("x,y\n1.7e308,a\n-1.7e308,b\ninf,a\n5e-324,b\n") << true;
    }
    void copesWithExtremeTables() {
        QFETCH(QByteArray, text);
        QFETCH(bool, trains);
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", text));
        driver.click("trainButton");
        QCOMPARE(driver.document().analysis() != nullptr, trains);
        QVERIFY(trains || !driver.banner().isEmpty());
        checkEveryTab(driver);
    }
};

const Register<SafetyTest> safetyTest(__FILE__);

} // namespace coppice::test

#include "safety_test.moc"
