#include "core/data/dates.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/data/recipe/range_histogram.h"

#include <QPlainTextEdit>
#include <QTableView>

namespace coppice::test {

class RemediesTest : public QObject {
    Q_OBJECT

    static void openRows(const WindowDriver& driver, const QByteArray& names,
                         const std::function<QString(int)>& cells) {
        QByteArray text = names + ",bad\n";
        for (int row = 0; row < 120; ++row)
            text += cells(row).toUtf8() + (row * 7 % 11 < 4 ? ",1\n" : ",0\n");
        driver.drop(driver.write("t.csv", text));
    }
    static QString cell(const WindowDriver& driver, const QString& column, Row row) {
        return driver.document().table()->column(column)->text(row);
    }

private Q_SLOTS:
    void oneClickReadsAgainAndKeepsTheSetUp() {
        const WindowDriver driver;
        openRows(driver, "born,rate", [](int row) {
            return QString("25/03/%1,%2%3").arg(60 + row % 30).arg(2 * row).arg(row % 3 == 0 ? " e" : "");
        });
        QCOMPARE(driver.document().features(), QStringList("born"));
        QCOMPARE(cell(driver, "born", 0), "1960-03-25");
        driver.followInReview("Read as numbers");
        QCOMPARE(cell(driver, "rate", 3), "6");
        QCOMPARE(cell(driver, "born", 0), "1960-03-25");
        QCOMPARE(driver.document().features(), QStringList({"born", "rate"}));
        QVERIFY(driver.document().analysis() && !driver.document().isStale());
        QVERIFY(driver.document().isModified());
    }

    void theNextTableIsOneClickAway() {
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", "# Pages\npage,views\na,1\nb,5\nc,2\n\n# Days\nday,users\nMon,4\nTue,6\n"));
        driver.followInReview("Read the next table");
        QCOMPARE(flattened(*driver.document().table()), "day:c=Mon|Tue  users:n=4|6");
    }

    void theDialogShowsTheOffendingLineInEachEncoding() {
        const WindowDriver driver;
        driver.drop(
            driver.write("t.csv", "town,n\n" + QByteArray("Leeds,1\n").repeated(90'000) + "\x93\x8c\x8b\x9e,2\n"));
        QVERIFY(driver.find("encodingFault")->isVisible() && !driver.find("importOpen")->isEnabled());
        VERIFY_CONTAINS(driver.text("encodingFault"), "Line 90002 ");
        VERIFY_CONTAINS(driver.text("encodingLine"), "\ufffd,2");
        driver.choose("importEncoding", "windows-1252");
        QCOMPARE(driver.text("encodingLine"), "“Œ‹ž,2");
        driver.choose("importEncoding", "Shift_JIS");
        QCOMPARE(driver.text("encodingLine"), "東京,2");
        QVERIFY(!driver.find("encodingFault")->isVisible());
        driver.click("importOpen");
        QCOMPARE(cell(driver, "town", 90'000), "東京");
    }

    void theDialogSetsQuotingAndTheCentury() {
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", "size,born\nsmall,25/03/45\n\"big,26/03/50\nsmall,27/03/55\n"));
        QVERIFY(!driver.find("importOpen")->isEnabled() && !driver.find("encodingLine")->isVisible());
        driver.choose("importQuote", "Are ordinary text");
        driver.type(driver.find("importFirstYear"), "1900");
        driver.press(Qt::Key_Tab);
        driver.click("importOpen");
        QCOMPARE(flattened(*driver.document().table()),
                 "size:c=small|\"big|small  born:d=1945-03-25|1950-03-26|1955-03-27");
    }

    void timesAreShownAndFilteredAsTimes() {
        const WindowDriver driver;
        openRows(driver, "called", [](int row) { return timeText(6 * 3600 + row * 420); });
        driver.showTab("Data");
        auto* grid = driver.find<QTableView>("dataGrid");
        driver.clickItem(grid, 1);
        QCOMPARE(grid->model()->index(1, 0).data(), "06:07");
        VERIFY_CONTAINS(driver.text("columnFacts"), "From 06:00 to 19:53");
        driver.press(&driver.window(), Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        auto* range = driver.find<RangeHistogram>("range");
        const auto at = [&](double hour) { return QPoint(qRound(range->positionOf(3600 * hour)), 50); };
        driver.drag(range, at(6), at(9.5));
        QCOMPARE(driver.find<QPlainTextEdit>("formula")->toPlainText(), "called >= '09:30'");
        driver.press(driver.find("formula"), Qt::Key_Return);
        QCOMPARE(driver.document().table()->rowCount(), 90);
    }
};

const Register<RemediesTest> remediesTest(__FILE__);

} // namespace coppice::test

#include "remedies_test.moc"
