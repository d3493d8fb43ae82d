#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QAction>

namespace coppice::test {

class SeveralTablesTest : public QObject {
    Q_OBJECT

    static void addFrom(const WindowDriver& driver, const char* command, const QString& path) {
        driver.window().findChild<QAction*>(command)->trigger();
        driver.settle();
        driver.enter(path);
    }
    static QString cells(const WindowDriver& driver, const QString& column) {
        return cellsOf(*driver.document().table(), column).join('|');
    }
    static void openCustomers(const WindowDriver& driver) {
        driver.drop(driver.write("customers.csv", "id,age,bad\n001,30,0\n002,40,1\n003,50,0\n004,60,1\n"));
    }

private Q_SLOTS:
    void columnsAreAddedOnTheProposedKeyAndTakenBack() {
        const WindowDriver driver;
        openCustomers(driver);
        addFrom(driver, "joinTable", driver.write("bureau.csv", "customer,debt\n4,0.5\n1,0.25\n2,0.75\n"));
        QCOMPARE(driver.find<QComboBox>("theirKey1")->currentText(), "customer");
        VERIFY_CONTAINS(driver.text("stepOutcome"), "3 of 4 rows find a match (75.0%). The others, such as “003”");
        QCOMPARE(driver.document().table()->columnCount(), 3);
        driver.click("applyStep");
        QCOMPARE(cells(driver, "debt"), "0.25|0.75||0.5");
        QVERIFY(driver.document().features().contains("debt"));
        driver.showTab("Data");
        QCOMPARE(driver.text("editStep"), "Columns from bureau.csv");
        driver.click("removeStep");
        QCOMPARE(driver.document().table()->columnCount(), 3);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(cells(driver, "debt"), "0.25|0.75||0.5");
    }

    void anAddedOutcomeIsPointedOut() {
        const WindowDriver driver;
        openCustomers(driver);
        addFrom(driver, "joinTable", driver.write("later.csv", "id,churned\n1,no\n2,no\n3,yes\n4,yes\n"));
        driver.click("applyStep");
        QCOMPARE(driver.document().settings().target, "bad");
        driver.answer("Make it the target");
        QCOMPARE(driver.document().settings().target, "churned");
    }

    void aNewTableIsScoredWithTheNewerFileOfItsJoin() {
        const WindowDriver driver;
        const auto written = [&](const QString& name, const QByteArray& heading, int firstId, int shift) {
            QByteArray text = heading + '\n';
            for (int id = firstId; id < firstId + 40; ++id)
                text += QByteArray::number(id) + ',' + QByteArray::number(shift + id % 2) + '\n';
            return driver.write(name, text);
        };
        driver.drop(written("may.csv", "id,bad", 1, 0));
        addFrom(driver, "joinTable", written("bureau.csv", "id,debt", 1, 5));
        driver.click("applyStep");
        driver.press(Qt::Key_F5);
        addFrom(driver, "scoreTable", written("june.csv", "id,bad", 101, 0));
        driver.answer("Choose the newer file…");
        driver.enter(written("bureau of june.csv", "id,debt", 101, 5));
        QCOMPARE(driver.document().analysis()->current().on(Role::NewData)->figures.accuracyRatio, 1);
    }

    void aKeyThatRepeatsMustBeSummarised() {
        const WindowDriver driver;
        openCustomers(driver);
        addFrom(driver, "joinTable", driver.write("sales.csv", "id,paid\n1,0.5\n1,2\n2,4\n"));
        VERIFY_CONTAINS(driver.text("repeatedKey"), "“1”");
        QVERIFY(!driver.find("applyStep")->isEnabled());
        driver.click(driver.find("sumSummary"), {6, driver.find("sumSummary")->height() / 2});
        driver.click("applyStep");
        QCOMPARE(cells(driver, "paid sum"), "2.5|4||");
    }

    void rowsAreAddedWithTheNameOfTheirFile() {
        const WindowDriver driver;
        openCustomers(driver);
        addFrom(driver, "stackTables", driver.write("later.csv", "bad,age,id\n1,70,005\n"));
        QCOMPARE(driver.text("stepOutcome"), "The table will have 5 rows and 4 columns.");
        driver.click("applyStep");
        QCOMPARE(cells(driver, "age"), "30|40|50|60|70");
        QVERIFY(cells(driver, "Source file").endsWith("customers.csv|later.csv"));
        QVERIFY(!driver.document().features().contains("Source file"));
    }
};

const Register<SeveralTablesTest> severalTablesTest(__FILE__);

} // namespace coppice::test

#include "several_tables_test.moc"
