#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QColorDialog>
#include <QTableWidget>

namespace coppice::test {

class ExportTest : public QObject {
    Q_OBJECT

    static void openExport(const WindowDriver& driver) { driver.press(Qt::Key_E, Qt::ControlModifier); }
    static QString saveAs(const WindowDriver& driver, const QString& name) {
        driver.type(driver.find("exportPath"), driver.path(name));
        driver.click("exportSave");
        return readFile(driver.path(name));
    }
    static double smallestText(const WindowDriver& driver) {
        return driver.text("exportMeasures").section("text: ", 1).section(' ', 0, 0).toDouble();
    }
    static void openLargeTree(const WindowDriver& driver) {
        Settings settings = fullyGrown(*loans(), "Defaulted");
        settings.features = QStringList{"Debt ratio", "Age"};
        settings.tree.maxDepth = 7;
        driver.document().open(Document::Opened({loans(), settings, analysed(loans(), settings)}));
        driver.settle();
    }

private Q_SLOTS:
    void aPictureIsThreeActionsFromATable() {
        const WindowDriver driver;
        driver.drop(driver.write("book.csv", sampleText("synthetic-loans")));
        QVERIFY(driver.treeView().isVisible() && !driver.document().isModified());
        openExport(driver);
        driver.click("exportSave");
        QCOMPARE(QImage(driver.path("book-tree.png")).size(), QSize(2667, 1500));
        QVERIFY(!driver.document().isModified());
    }

    void anUnclearTargetWaitsForTheAnalyst() {
        const WindowDriver driver;
        QByteArray text = "a,b\n";
        for (int row = 0; row < 200; ++row)
            text += QByteArray::number(row % 37) + ',' + QByteArray::number(row % 41) + '\n';
        driver.drop(driver.write("numbers.csv", text));
        QVERIFY(driver.document().table() && !driver.document().analysis());
    }

    void choicesAreRememberedAndCopyGivesTheSamePicture() {
        const WindowDriver driver;
        driver.openLoans();
        openExport(driver);
        driver.choose("exportPage", "Own size");
        driver.type(driver.find("exportWidth"), "254");
        driver.type(driver.find("exportHeight"), "127");
        driver.type(driver.find("exportDpi"), "100");
        driver.choose("exportLayout", "List");
        driver.type(driver.find("exportSubtitle"), "Spring intake");
        saveAs(driver, "own.png");
        const QImage saved(driver.path("own.png"));
        QCOMPARE(saved.size(), QSize(1000, 500));
        openExport(driver);
        QCOMPARE(driver.text("exportSubtitle"), "Spring intake");
        driver.click("exportCopy");
        QCOMPARE(QApplication::clipboard()->image(), saved);
        QApplication::clipboard()->clear();
        driver.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->image(), saved);
    }

    void smallTextIsMendedByFewerLeavesOrMorePages_data() {
        QTest::addColumn<QByteArray>("remedy");
        QTest::newRow("leaves") << QByteArray("exportFewerLeaves");
        QTest::newRow("pages") << QByteArray("exportCut");
    }
    void smallTextIsMendedByFewerLeavesOrMorePages() {
        QFETCH(const QByteArray, remedy);
        const WindowDriver driver;
        openLargeTree(driver);
        openExport(driver);
        QVERIFY(smallestText(driver) < 9 && driver.find("exportProblem")->isVisible());
        driver.click(remedy.constData());
        QVERIFY(smallestText(driver) >= 9 && !driver.find("exportProblem")->isVisible());
        const int pages = driver.find("exportShownPage")->property("maximum").toInt();
        QCOMPARE(pages > 1, remedy == "exportCut");
        driver.choose("exportFormat", "PDF");
        saveAs(driver, "tree.pdf");
        QCOMPARE(readFile(driver.path("tree.pdf")).count("/Type /Page\n"), pages);
    }

    void aStyleShowsOnScreenAndTravelsInAFile() {
        const WindowDriver driver;
        driver.openLoans();
        driver.showTab("CAP");
        openExport(driver);
        driver.showTab("Style", "exportTabs");
        driver.type(driver.find("styleRows"), "customers");
        driver.type(driver.find("styleUp"), "Defaults found");
        auto* names = driver.find<QTableWidget>("styleNames");
        driver.clickItem(names, 0, 1);
        driver.type(QApplication::focusWidget(), "Went bad");
        driver.press(Qt::Key_Return);
        driver.click("styleMain");
        driver.window().findChild<QColorDialog*>()->setCurrentColor(0x123456);
        driver.answer("OK");
        VERIFY_CONTAINS(driver.text("cutoffSentence"), "of customers capture");
        QCOMPARE(driver.find<ChartView>("chart")->chart()->content().selected().pen.color(), QColor(0x123456));

        const Style style = driver.focus().style();
        driver.click("styleSave");
        driver.enter(driver.path("brand.json"));
        driver.click("styleReset");
        driver.answer("Reset");
        QVERIFY(driver.focus().style() == Style());
        driver.click("styleLoad");
        driver.enter(driver.path("brand.json"));
        QVERIFY(driver.focus().style() == style);
        const QString svg = saveAs(driver, "cap.svg");
        for (const char* part :
             {"Share of customers taken, highest score first", "Defaults found", "Went bad = Yes", "#123456"})
            QVERIFY2(svg.contains(part), part);
    }

    void theReportsFirstPageIsPreviewed() {
        const WindowDriver driver;
        driver.openLoans();
        openExport(driver);
        driver.choose("exportSubject", "Report or slide deck");
        const auto preview = [&] { return driver.find<QLabel>("picturePreview")->pixmap().toImage(); };
        const QImage before = preview();
        QVERIFY(before.height() > before.width() && !driver.find("exportCopy")->isEnabled());
        driver.type(driver.find("exportTitle"), "Who defaults");
        QVERIFY(preview() != before);
        QVERIFY(saveAs(driver, "report.html").contains("<h1>Who defaults</h1>"));
    }

    void aProjectKeepsWhatWasSet() {
        const WindowDriver driver;
        driver.openLoans();
        driver.click(&driver.treeView(), driver.cardCentre(1));
        driver.press(Qt::Key_Space);
        driver.showTab("CAP");
        driver.click("showBand");
        driver.press(driver.find("chart"), Qt::Key_Right);
        driver.choose("chartKind", "Lift");
        openExport(driver);
        driver.choose("exportPage", "Letter");
        driver.showTab("Style", "exportTabs");
        driver.choose("stylePalette", "Grey");
        driver.click("exportCancel");
        const Presentation set = driver.document().project().presentation;
        driver.press(Qt::Key_S, Qt::ControlModifier);
        driver.enter(driver.path("kept.coppice"));
        driver.drop(driver.write("other.csv", "x,y\n1,a\n2,b\n"));
        QVERIFY(!driver.focus().style().isGrey() && !driver.focus().chosenCutoff());

        driver.drop(driver.path("kept.coppice"));
        QVERIFY(driver.document().project().presentation == set && !driver.document().isModified());
        QVERIFY(driver.treeView().diagram()->cardFor(1).hidden > 0);
        driver.showTab("CAP");
        QCOMPARE(driver.find<QComboBox>("chartKind")->currentText(), "Lift");
        VERIFY_CONTAINS(driver.text("cutoffSentence"), "The top 21%");
        QVERIFY(driver.focus().chart().band);
    }

    void aTargetWithoutACapStillHasCharts() {
        const WindowDriver driver;
        QByteArray text = "x,target\n";
        for (int row = 0; row < 300; ++row)
            text += QByteArray::number(row) + ',' + QByteArray::number(row / 10 - 20) + '\n';
        driver.drop(driver.write("signed.csv", text.replace("\n1,", "\n0.5,")));
        driver.showTab("CAP");
        QCOMPARE(driver.find<QComboBox>("chartKind")->currentText(), "Actual against predicted");
        driver.choose("chartKind", "Mean by tenths");
        QCOMPARE(driver.find<PictureView>("chartPicture")->picture().title, "Mean target by tenths");
        openExport(driver);
        QVERIFY(saveAs(driver, "tenths.csv").startsWith("tenth,predicted,actual\n1,"));
    }

    void manyClassesHaveTheirOwnViews() {
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", "x,class\n" + QByteArray("1,a\n2,b\n3,c\n3,c\n").repeated(50)));
        driver.showTab("CAP");
        driver.choose("chartKind", "CAP of each class");
        VERIFY_CONTAINS(driver.text("readout"), "Each class against the rest");
        driver.choose("chartKind", "Confusion");
        VERIFY_CONTAINS(driver.text("readout"), "100.0% are predicted right");
        openExport(driver);
        QCOMPARE(saveAs(driver, "table.csv"), "actual,a,b,c\na,15,0,0\nb,0,15,0\nc,0,0,30\n");
    }

    void notesMoveAndCoverNothing() {
        const WindowDriver driver({1350, 700});
        driver.openLoans();
        const auto workArea = [&] { return driver.window().centralWidget()->geometry(); };
        const QRect before = workArea();
        Q_EMIT driver.document().failed(QString("Something is wrong. ").repeated(40));
        driver.settle();
        const QWidget* banner = driver.find("banner");
        QVERIFY(banner->isVisible() && !banner->geometry().intersects(before));
        const int folded = banner->height();
        driver.click("wholeMessage");
        QVERIFY(banner->height() > folded);
        QCOMPARE(workArea(), before);
    }

    void theWindowFitsASmallScreenAndItsPanelsHide() {
        const WindowDriver driver({1350, 680});
        driver.openLoans();
        QCOMPARE(driver.window().size(), QSize(1350, 680));
        driver.click("showSetup");
        driver.press(Qt::Key_F8);
        driver.showTab("CAP");
        QCOMPARE(driver.find("centre")->width(), 1350);
        driver.press(Qt::Key_F9);
        driver.click("showInspector");
        QVERIFY(driver.find("trainButton")->isVisible() && driver.find("cutoffSentence")->isVisible());
    }
};

const Register<ExportTest> exportTest(__FILE__);

} // namespace coppice::test

#include "export_test.moc"
