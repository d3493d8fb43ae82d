#include "core/tree/conditions.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTreeWidget>

namespace coppice::test {

class MainJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensPicksTrainsSelectsHoversAndExports() {
        const WindowDriver driver;
        driver.click("welcomeOpen");
        driver.enter(driver.write("book.csv", sampleText("synthetic-loans")));
        VERIFY_CONTAINS(driver.window().windowTitle(), "book.csv");
        driver.choose("target", "Housing");
        driver.choose("target", "Defaulted");
        driver.choose("positive", "No");
        driver.clickItem(driver.find<QTreeWidget>("features"), 11);
        QCOMPARE(driver.text("featureCount"), "9 of 12");
        driver.click("trainButton");
        QVERIFY(!driver.document().analysis()->experiment->featureNames().contains("Bureau score"));

        driver.click(&driver.treeView(), driver.cardCentre(1));
        VERIFY_CONTAINS(driver.text("nodeRule"), branchText(*driver.document().tree(), 1));
        driver.showTab("CAP");
        auto* chart = driver.find<ChartView>("chart");
        driver.hover(chart, chart->chart()->positionAt(0.7).toPoint());
        VERIFY_CONTAINS(driver.text("readout"), "of rows: Decision tree");

        for (const auto& [subject, format, start] : {std::tuple("CAP", "PNG", "\x89PNG"),
                                                     {"Whole tree", "SVG", "<?xml"},
                                                     {"Selected", "PDF", "%PDF"},
                                                     {"Lift", "CSV", "model,"},
                                                     {"Report or slide deck", "HTML", "<!DOCTYPE"},
                                                     {"Rules", "Text", "Rules for Defaulted = No"},
                                                     {"Tree as SQL", "SQL", "-- Coppice model: "},
                                                     {"Tree for", "DOT", "digraph"}}) {
            driver.press(Qt::Key_E, Qt::ControlModifier);
            driver.choose("exportSubject", subject);
            driver.choose("exportFormat", format);
            const QString path = driver.text("exportPath");
            driver.click("exportSave");
            QVERIFY2(path.startsWith(driver.path("book-")) && readFile(path).startsWith(start), subject);
        }
    }

    void exportTakesTitleSizeAndClipboardAndAsksBeforeReplacing() {
        const WindowDriver driver;
        driver.openLoans();
        const QString path = driver.write("tree.png", "precious");
        driver.press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(!driver.find<QLabel>("picturePreview")->pixmap().isNull());
        driver.choose("exportPage", "Slide");
        driver.type(driver.find("exportPath"), path);
        driver.click("exportSave");
        QCOMPARE(readFile(path), "precious");
        driver.answer("Replace");
        QCOMPARE(QImage(path).size(), QSize(2667, 1500));

        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.type(driver.find("exportTitle"), "Our <own> title");
        driver.showTab("Style", "exportTabs");
        driver.tick("styleParts", "Footer");
        driver.type(driver.find("exportPath"), driver.path("tree.svg"));
        driver.click("exportSave");
        QVERIFY(readFile(driver.path("tree.svg")).contains("Our &lt;own&gt; title") &&
                !readFile(driver.path("tree.svg")).contains("seed"));
        driver.press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(!QApplication::clipboard()->image().isNull());
    }

    void exportsTheErrorByTreeSize() {
        const WindowDriver driver;
        driver.openLoans();
        for (const char* name : {"sizes.svg", "sizes.csv"}) {
            driver.press(Qt::Key_E, Qt::ControlModifier);
            driver.choose("exportSubject", "Error by tree size");
            driver.type(driver.find("exportPath"), driver.path(name));
            driver.click("exportSave");
        }
        const TreeModel& model = *driver.document().analysis()->current().asTree();
        VERIFY_CONTAINS(QString(readFile(driver.path("sizes.svg"))),
                        "Chosen: " + leavesText(model.tree()->leafCount()));
        const TablePtr points = tableOf(readFile(driver.path("sizes.csv")));
        QCOMPARE(points->rowCount(), std::ssize(model.path()->steps));
        QCOMPARE(points->column("cv_loss")->numbers.back(), model.path()->steps.front().cvLoss);
    }

    void anImageTooLargeGetsAnOffer() {
        const WindowDriver driver;
        const TablePtr chain = chainTable(400);
        driver.document().open(Document::Opened({chain, fullyGrown(*chain, "y"), nullptr}));
        driver.click("trainButton");
        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.choose("exportPage", "As large");
        driver.choose("exportLayout", "Top-down");
        QVERIFY(!driver.find("exportSave")->isEnabled() && driver.find("exportVector")->isVisible());
        driver.click("exportFewerLeaves");
        QVERIFY(driver.find("exportSave")->isEnabled());
    }

    void theDataTabSortsCopiesAndProfiles() {
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", "n,note,y\n3,=1+1,a\n,x,b\nNA,x,b\n-1.5,z,a\n"));
        auto* grid = driver.find<QTableView>("dataGrid");
        const QAbstractItemModelTester tester(grid->model());
        driver.click(grid->horizontalHeader()->viewport(), {20, 8});
        QCOMPARE(grid->model()->index(0, 0).data(), "-1.5");
        QCOMPARE(grid->model()->index(3, 0).data(), "missing");
        VERIFY_CONTAINS(driver.text("columnFacts"), "Missing in 2 rows (50.0%)\nFrom -1.5 to 3");
        driver.press(grid, Qt::Key_A, Qt::ControlModifier);
        driver.press(grid, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text(), "n\tnote\ty\n-1.5\tz\ta\n3\t'=1+1\ta\n\tx\tb\n\tx\tb");
    }

    void anUndecodableFileLeadsToImportOptions() {
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", "caf\xe9;n\na;1\nb;-9\n"));
        QVERIFY(!driver.find("importOpen")->isEnabled());
        driver.choose("importEncoding", "windows-1252");
        const QAbstractItemModel* preview = driver.find<QTableView>("importPreview")->model();
        QCOMPARE(preview->headerData(0, Qt::Horizontal), "café");
        driver.type(driver.find("importMissing"), "-9");
        QCOMPARE(preview->index(1, 1).data(), "missing");
        driver.choose("importColumn", "n");
        driver.choose("importType", "Category");
        driver.click("importOpen");
        QVERIFY(driver.document().table()->column("n")->isCategory());
    }

    void reviewSaysWhyATreeIsABareRoot() {
        const WindowDriver driver;
        driver.drop(
            driver.write("t.csv", "leak,x,y\n" + QByteArray("1,1,yes\n0,1,no\n1,2,yes\n0,2,no\n").repeated(20)));
        QCOMPARE(driver.document().features(), QStringList("x"));
        VERIFY_CONTAINS(driver.review(),
                        "The tree is a single node: no split within the limits gains more than chance would.");
        driver.choose("method", "Classic");
        VERIFY_CONTAINS(driver.review(),
                        "The tree is a single node: no tree of up to 32 leaves did better in cross-validation.");
    }

    void badInputIsNamedAndWhatWasOpenStays() {
        const WindowDriver driver;
        driver.openLoans();
        const AnalysisPtr analysis = driver.document().analysis();
        for (const auto& [path, cause] : {std::pair(driver.path("none.csv"), "does not exist"),
                                          {driver.write("e.csv", ""), "is empty"},
                                          {driver.write("b.csv", QByteArray(40, '\0')), "binary"},
                                          {driver.write("h.csv", "a,b\n"), "no rows"},
                                          {driver.write("p.coppice", "COPPICE\n"), "cut short"}}) {
            driver.drop(path);
            VERIFY_CONTAINS(driver.banner(), cause);
        }
        driver.document().setQuickLimit(0);
        driver.click("tickAll");
        driver.click("tickAll");
        driver.click("trainButton");
        VERIFY_CONTAINS(driver.banner(), "no features");
        QVERIFY(driver.find("stale")->isVisible());
        driver.press(Qt::Key_E, Qt::ControlModifier);
        driver.answer("Use them as they are");
        driver.type(driver.find("exportPath"), driver.path("no/folder.png"));
        driver.click("exportSave");
        VERIFY_CONTAINS(driver.banner(), "cannot be written");
        QCOMPARE(driver.document().analysis(), analysis);
    }

    void quickResultsFollowTheSettingsAndUndoBringsBothBack() {
        const WindowDriver driver;
        driver.click("golfSample");
        driver.click("advanced");
        driver.choose("branches", "Two");
        QVERIFY(!driver.document().isStale());
        QCOMPARE(driver.document().tree()->nodes[0].split.branches, 2);
        driver.press(driver.find("branches"), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.document().tree()->nodes[0].split.branches, 3);
        QCOMPARE(driver.find<QComboBox>("branches")->currentText(), "One each");
    }

    void slowResultsWaitForTrain() {
        const WindowDriver driver;
        driver.document().setQuickLimit(0);
        driver.click("golfSample");
        driver.click("advanced");
        driver.choose("branches", "Two");
        QVERIFY(driver.find("stale")->isVisible());
        QCOMPARE(driver.document().tree()->nodes[0].split.branches, 3);
        driver.click("trainButton");
        QCOMPARE(driver.document().tree()->nodes[0].split.branches, 2);
    }

    void staleResultsAreDimmedAndNotHandedOnUnasked() {
        const WindowDriver driver;
        driver.document().setQuickLimit(0);
        driver.openLoans();
        QVERIFY(!driver.find("veil")->isVisible());
        driver.choose("holdout", "20%");
        QVERIFY(driver.find("veil")->isVisible() && driver.find("trainStale")->isVisible());
        for (const Qt::Key key : {Qt::Key_L, Qt::Key_N, Qt::Key_E}) {
            driver.press(key, Qt::ControlModifier);
            VERIFY_CONTAINS(QApplication::activeModalWidget()->property("text").toString(), "out of date");
            driver.answer(key == Qt::Key_E ? "Train first" : "Cancel");
        }
        QVERIFY(driver.find("exportSave")->isVisible() && !driver.find("veil")->isVisible());
        QCOMPARE(driver.document().analysis()->experiment->holdout->rows.size(), 1000U);
    }

    void aLaptopShowsTwelveFeaturesBesideCartsOwnSettings() {
        const WindowDriver driver({1366, 748});
        driver.openLoans();
        const auto* features = driver.find<QTreeWidget>("features");
        QVERIFY(features->viewport()->height() >= 12 * features->sizeHintForRow(0));
        driver.type(driver.find("maxDepth"), "3");
        driver.press(Qt::Key_Return);
        driver.choose("criterion", "Entropy");
        driver.choose("pruning", "None");
        driver.click("trainButton");
        QVERIFY(driver.document().tree()->leafCount() == 8 &&
                driver.document().tree()->criterion == Criterion::Entropy);
        driver.choose("method", "Guided");
        QVERIFY(!driver.find("criterion")->isVisible());
        driver.choose("target", "Income");
        QVERIFY(!driver.find("positive")->isVisible());
    }

    void aSamplesUntickedFeatureCanBeTicked() {
        const WindowDriver driver;
        driver.openLoans();
        driver.click("tickAll");
        driver.click("trainButton");
        QCOMPARE(driver.document().analysis()->experiment->features.size(), 12U);
    }

    void fitsASmallScreenAndNamesEveryControl() {
        const WindowDriver driver({1280, 690});
        driver.openLoans();
        QCOMPARE(driver.window().size(), QSize(1280, 690));
        for (const QWidget* widget : driver.window().findChildren<QWidget*>()) {
            const bool isPart =
                widget->parentWidget()->inherits("QAbstractSpinBox") || widget->window() != &driver.window();
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !isPart && !widget->focusProxy() && !widget->isHidden())
                QVERIFY2(!widget->accessibleName().isEmpty() || !widget->property("text").toString().isEmpty(),
                         qPrintable(widget->metaObject()->className() + (" " + widget->objectName())));
        }
    }
};

const Register<MainJobTest> mainJobTest(__FILE__);

} // namespace coppice::test

#include "main_job_test.moc"
