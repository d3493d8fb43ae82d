#include "core/formats/project/project.h"
#include "tests/driver/window_driver.h"
#include "tests/support/database_servers.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QAction>
#include <QSettings>
#include <QTableView>

namespace coppice::test {

class DatabaseWindowTest : public QObject {
    Q_OBJECT

    static void command(const WindowDriver& driver, const char* id) {
        driver.window().findChild<QAction*>(id)->trigger();
        driver.settle();
    }

private Q_SLOTS:
    void aServersTableIsOpenedModelledRefreshedAndJudged() {
        const PrivatePostgresql server;
        const QString rows =
            "SELECT n % 50 AS age, (n % 50 < 10 AND n % 7 > 1)::int AS bad FROM generate_series(1, 700) n";
        QCOMPARE(server.run("CREATE TABLE loans AS " + rows), "");
        const WindowDriver driver;
        driver.click("welcomeDatabase");
        driver.type(driver.find("databaseHost"), server.socketFolder());
        driver.type(driver.find("databaseName"), "postgres");
        driver.type(driver.find("databaseUser"), "analyst");
        driver.type(driver.find("databasePassword"), "mistyped");
        driver.click("databaseConnect");
        VERIFY_CONTAINS(driver.text("databaseOutcome"), "did not accept the user or the password");
        driver.type(driver.find("databasePassword"), PrivatePostgresql::password);
        driver.click("databaseConnect");
        QCOMPARE(driver.find<QComboBox>("databaseTable")->currentText(), "loans");
        QCOMPARE(driver.find<QTableView>("databaseRows")->model()->rowCount(), 200);
        driver.click("databaseOpen");
        QCOMPARE(driver.document().table()->rowCount(), 700);
        QVERIFY(driver.document().tree());

        saveProject(driver.path("p.coppice"), driver.document().project(), unwatched());
        QSettings().sync();
        for (const QString& file : {driver.path("p.coppice"), QSettings().fileName()})
            QVERIFY(!readFile(file).contains(PrivatePostgresql::password));

        QCOMPARE(server.run("INSERT INTO loans " + rows), "");
        command(driver, "judgeInPlace");
        driver.answer("Connect to a database…");
        driver.click("databaseOpen");
        VERIFY_CONTAINS(driver.text("countedSummary"),
                        "judged on 1,400 rows of loans. Those include the rows that it learned from");
        driver.click("closeCounts");

        command(driver, "refreshTable");
        QCOMPARE(driver.text("databaseHost"), server.socketFolder());
        QCOMPARE(driver.document().table()->rowCount(), 700);
        driver.click("databaseOpen");
        driver.answer("Train again");
        QCOMPARE(driver.document().table()->rowCount(), 1400);
    }
};

const Register<DatabaseWindowTest> databaseWindowTest(__FILE__);

} // namespace coppice::test

#include "database_window_test.moc"
