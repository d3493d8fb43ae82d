#include "core/formats/project/project.h"
#include "tests/driver/window_driver.h"
#include "tests/support/loan_book.h"
#include "tests/support/packed_files.h"
#include "tests/support/statistics_files.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QApplication>
#include <QClipboard>

namespace coppice::test {

class OpeningFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWeightThatAFileDeclaresIsChosen() {
        const WindowDriver driver;
        driver.drop(driver.write(
            "a.sav",
            statisticsFile("sav", {{"bad", {0, 1, 0}}, {.name = "w", .numbers = {9, 1, 4}, .isWeight = true}})));
        QCOMPARE(driver.document().settings().weights.column, "w");
    }

    void importOptionsOfferAWorkbooksSheets() {
        const WindowDriver driver;
        driver.drop(COPPICE_FIXTURES "/workbooks/loans.xlsx");
        QCOMPARE(driver.document().table()->rowCount(), 6);
        VERIFY_CONTAINS(driver.review(), "Read the sheet " + quoted("Loans"));
        driver.press(Qt::Key_I, Qt::ControlModifier);
        QVERIFY(!driver.find("importSeparator")->isVisible());
        driver.choose("importSheet", "Lookup");
        driver.click("importOpen");
        QCOMPARE(driver.document().table()->names(), QStringList("entry"));
    }

    void variableLabelsAreDisplayNamesAndAreSaved() {
        const WindowDriver driver;
        driver.drop(driver.write("survey.sav", surveyFile("sav")));
        QCOMPARE(driver.document().project().presentation.style.columnNames.value("age"), "Age in years");
        driver.press(Qt::Key_S, Qt::ControlModifier);
        driver.enter(driver.path("survey.coppice"));
        QCOMPARE(loadProject(driver.path("survey.coppice"), unwatched()).table->labels.value("age"), "Age in years");
    }

    void copiedCellsOpenAsATable() {
        const WindowDriver driver;
        const QStringList recent = FileActions::recentFiles();
        QApplication::clipboard()->setText("one word");
        driver.click("welcomePaste");
        VERIFY_CONTAINS(driver.banner(), "The clipboard holds no table");
        QApplication::clipboard()->setText("town\tamount\r\nKöln, Süd\t1,5\r\nBonn\t2,25\r\n");
        driver.press(&driver.window(), Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(flattened(*driver.document().table()), "town:c=Köln, Süd|Bonn  amount:n=1.5|2.25");
        QApplication::clipboard()->setText("a\tb\n1\t2\n");
        driver.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(flattened(*driver.document().table()), "a:n=1  b:n=2");
        QCOMPARE(FileActions::recentFiles(), recent);
    }

    void anArchiveServesAsTheHoldout() {
        const WindowDriver driver;
        driver.drop(driver.write("book.csv.gz", gzipOf(loanBook(300, 1))));
        driver.choose("target", "status");
        driver.choose("holdout", "Another table");
        driver.enter(driver.write("later.zip", zipOf({{"later.csv", loanBook(120, 2)}})));
        driver.press(Qt::Key_R, Qt::ControlModifier);
        QCOMPARE(driver.document().analysis()->experiment->holdout->table->rowCount(), 120);
    }

    void aLockedWorkbookLeavesTheOpenTable() {
        const WindowDriver driver;
        driver.drop(COPPICE_FIXTURES "/workbooks/loans.ods");
        driver.drop(COPPICE_FIXTURES "/workbooks/locked.xls");
        VERIFY_CONTAINS(driver.banner(), "locked.xls is protected by a password");
        QCOMPARE(driver.document().table()->fileName(), "loans.ods");
    }
};

const Register<OpeningFormatsTest> openingFormatsTest(__FILE__);

} // namespace coppice::test

#include "opening_formats_test.moc"
