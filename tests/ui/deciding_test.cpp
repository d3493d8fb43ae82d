#include "core/analysis/assessment/segments.h"
#include "core/metrics/edges.h"
#include "tests/driver/window_driver.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/segments/band_strip.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QSqlError>

namespace coppice::test {

class DecidingTest : public QObject {
    Q_OBJECT

    QTableView* table() const { return driver_->find<QTableView>("segments"); }
    int lastColumn() const { return table()->model()->columnCount() - 1; }
    QStringList column(int index) const {
        QStringList texts;
        for (int row = 0; row < table()->model()->rowCount(); ++row)
            texts << table()->model()->index(row, index).data().toString();
        return texts;
    }
    static QStringList textsIn(const QWidget* parent, const char* id) {
        QStringList texts;
        for (const QWidget* each : parent->findChildren<QWidget*>(id))
            texts << each->property("text").toString();
        return texts;
    }
    /// By decision: its share, rows, rate and amounts in training, and then in the holdout.
    QMap<QString, QStringList> summary() const {
        QMap<QString, QStringList> figures;
        for (const QWidget* card : driver_->window().findChildren<QWidget*>("decisionCard"))
            figures[card->accessibleName()] = textsIn(card, "trainingFigure") + textsIn(card, "holdoutFigure");
        return figures;
    }
    void enter(const char* id, const QString& text) const {
        driver_->type(driver_->find(id), text);
        driver_->press(Qt::Key_Return);
    }
    /// Into the table, and whatever editor that opens.
    void typeOn(const QString& text) const {
        for (const QChar letter : text)
            QTest::keyClicks(QApplication::focusWidget(), letter);
        driver_->press(Qt::Key_Return);
    }
    QString exported(const QString& subject, const QString& name) const {
        driver_->press(Qt::Key_E, Qt::ControlModifier);
        driver_->choose("exportSubject", subject);
        driver_->type(driver_->find("exportPath"), driver_->path(name));
        driver_->click("exportSave");
        return readFile(driver_->path(name));
    }
    /// The same figures as summary(), worked out by SQLite from the exported query.
    QMap<QString, QStringList> summaryBySql(const QString& sql) const {
        QSqlQuery query = sqliteWith(*driver_->document().table());
        QMap<QString, QStringList> figures;
        for (const Role role : {Role::Training, Role::Holdout}) {
            QStringList ids;
            for (const Row row : driver_->document().analysis()->sample(role)->rows)
                ids << '\'' + loans()->column("Loan ID")->text(row) + '\'';
            if (!query.exec(
                    "WITH data AS (SELECT * FROM \"my data\") SELECT decision, count(*), avg(Defaulted = 'Yes'), "
                    "total(Amount), total(Amount * (Defaulted = 'Yes')) FROM (" +
                    QString(sql).remove(';') + ") WHERE \"Loan ID\" IN (" + ids.join(',') + ") GROUP BY 1"))
                qWarning() << query.lastError().text();
            while (query.next())
                figures[query.value(0).toString()]
                    << percentText(query.value(1).toDouble() / static_cast<double>(ids.size()))
                    << countText(query.value(1).toDouble()) << percentText(query.value(2).toDouble())
                    << countText(query.value(3).toDouble()) << countText(query.value(4).toDouble());
        }
        return figures;
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() {
        driver_ = std::make_unique<WindowDriver>(QSize(1350, 712));
        driver_->openLoans();
        driver_->showTab("Segments");
    }
    void cleanup() { driver_.reset(); }

    void aPolicyGoesToSqlAndSurvivesReopening() {
        driver_->choose("segmentAmount", "Amount");
        driver_->click("decideByCutoffButton");
        enter("cutoff1Share", "10%");
        enter("cutoff2Rows", "1200");
        const QStringList promised = textsIn(QApplication::activeModalWidget(), "bandFigure");
        driver_->click("assignDecisions");
        QStringList order = column(lastColumn());
        order.erase(std::unique(order.begin(), order.end()), order.end());
        QCOMPARE(order, QStringList({"Decline", "Refer", "Approve"}));
        QCOMPARE(promised.first(2), QStringList({summary()["Decline"][0], summary()["Decline"][5]}));

        driver_->clickItem(table(), 0);
        driver_->press(Qt::Key_F2);
        typeOn("Serial <late> payers");
        driver_->clickItem(table(), 1);
        typeOn("ref");
        QCOMPARE(column(lastColumn()).first(2), QStringList({"Decline", "Refer"}));
        const QMap<QString, QStringList> shown = summary();
        QCOMPARE(shown.keys(), QStringList({"Approve", "Decline", "Refer"}));
        const QString sql = exported("Tree as SQL", "policy.sql");
        QCOMPARE(summaryBySql(sql), shown);

        driver_->showTab("CAP");
        driver_->click("showBand");
        enter("cutoffShare", "30");
        const double cutoff = driver_->focus().cutoff();
        const QString report = exported("Report or slide deck", "report.html");
        for (const QString& part : {QString("Serial &lt;late&gt; payers"), QString("Cut-off: Decision tree"),
                                    driver_->text("cutoffScore"), shown["Approve"][3], shown["Refer"][9]})
            QVERIFY2(report.contains(part), qPrintable(part));
        const QString picture = exported("Whole tree", "tree.svg");
        QVERIFY(picture.contains("&lt;late&gt;") && picture.contains(">Refer<"));

        driver_->press(Qt::Key_S, Qt::ControlModifier);
        driver_->enter(driver_->path("policy.coppice"));
        const QByteArray project = readFile(driver_->path("policy.coppice"));
        driver_.reset();
        driver_ = std::make_unique<WindowDriver>();
        driver_->drop(driver_->write("policy.coppice", project));
        driver_->showTab("Segments");
        QCOMPARE(summary(), shown);
        QVERIFY(column(1).front().startsWith("Serial <late> payers\n"));
        QCOMPARE(exported("Tree as SQL", "policy.sql"), sql);
        driver_->showTab("CAP");
        QCOMPARE(driver_->focus().chosenCutoff(), cutoff);
        QVERIFY(driver_->focus().chart().band && !driver_->document().isModified());
    }

    void decidesSeveralLeavesAtOnceAndUndoes() {
        driver_->clickItem(table(), 0);
        driver_->press(Qt::Key_Down, Qt::ShiftModifier);
        typeOn("Call");
        QCOMPARE(column(lastColumn()).first(3), QStringList({"Call", "Call", ""}));
        driver_->click(table()->viewport(), table()->visualRect(table()->model()->index(3, lastColumn())).center());
        auto* menu = driver_->find<QMenu>("segmentDecisions");
        driver_->click(menu, menu->actionGeometry(menu->actions().front()).center());
        QCOMPARE(column(lastColumn()).count("Call"), 3);
        driver_->click("renameDecision");
        driver_->enter("Write");
        QCOMPARE(summary().keys(), QStringList({"Undecided", "Write"}));
        driver_->press(table(), Qt::Key_Delete);
        QCOMPARE(column(lastColumn()).count("Write"), 2);
        for (int step = 0; step < 3; ++step)
            driver_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(column(lastColumn()).first(4), QStringList({"Call", "Call", "", ""}));
    }

    void decisionsAppearOnceUsed() {
        QVERIFY(table()->isColumnHidden(lastColumn()) && summary().isEmpty());
        driver_->click("decideSegments");
        auto* menu = driver_->find<QMenu>("segmentDecisions");
        driver_->click(menu, menu->actionGeometry(menu->actions().front()).center());
        QVERIFY(!table()->isColumnHidden(lastColumn()) && !column(lastColumn()).front().isEmpty());
        const int all = column(2).front().remove(',').toInt();
        driver_->choose("countedRows", "Holdout");
        const int held = column(2).front().remove(',').toInt();
        QCOMPARE(all - held, driver_->document().tree()->nodes[driver_->focus().node()].rows);
        VERIFY_CONTAINS(driver_->text("segmentFacts"), "95% range");
    }

    void aSortedTableDecidesTheLeafThatIsShown() {
        driver_->click(table()->horizontalHeader()->viewport(), {table()->columnViewportPosition(2) + 20, 8});
        driver_->clickItem(table(), 0);
        typeOn("Tiny");
        const Tree& tree = *driver_->document().tree();
        QCOMPARE(tree.nodes[tree.idOf(column(0).front().toInt())].decision, "Tiny");
        driver_->click("copySegments");
        QCOMPARE(cellsOf(*tableOf(QApplication::clipboard()->text().toUtf8()), "decision").front(), "Tiny");
        QVERIFY(exported("Segments", "s.csv").startsWith("leaf,segment,decision,rule,"));
        driver_->press(Qt::Key_E, Qt::ControlModifier);
        driver_->choose("exportFormat", "XLSX");
        QVERIFY(driver_->find("textPreview")->property("plainText").toString().startsWith("leaf,"));
        QVERIFY(driver_->find("exportCopy")->isEnabled()); // as cells
        const QString path = driver_->text("exportPath");
        driver_->click("exportSave");
        QVERIFY(readFile(path).startsWith("PK"));
    }

    void cutoffsAreDraggedAddedAndRemoved() {
        driver_->click("decideByCutoffButton");
        auto* strip = driver_->find<BandStrip>("bandStrip");
        driver_->drag(strip, QPoint(8, 40), QPoint(strip->width() - 2, 40));
        QCOMPARE(driver_->text("cutoff2Share"), "100%"); // pushed along
        driver_->click("removeCutoff");
        enter("cutoff1Score", "50%");
        driver_->click("addCutoff");
        QTest::keyClicks(QApplication::focusWidget(), "Reward");
        driver_->click("assignDecisions");
        const Tree& tree = *driver_->document().tree();
        const int positive = driver_->document().analysis()->experiment->positive;
        for (const int leaf : leavesByScore(tree, positive))
            QCOMPARE(tree.nodes[leaf].decision == "Decline", tree.score(leaf, positive) >= 0.5);
        QCOMPARE(column(lastColumn()).back(), "Reward");
    }

    void aTypedCutoffSnapsToLeavesUnlessToldNotTo() {
        driver_->showTab("CAP");
        const std::shared_ptr<const Ranking> ranking = driver_->focus().ranking();
        enter("cutoffShare", "70%");
        const double edge = driver_->focus().cutoff();
        QVERIFY(edge != 0.7 && !cutoffAt(*ranking, edge).splitsTie);
        const QString score = driver_->text("cutoffScore");
        driver_->click("snapCutoff");
        QCOMPARE(driver_->text("cutoffRows"), "1050");
        driver_->click("snapCutoff");
        QCOMPARE(driver_->focus().cutoff(), edge);
        enter("cutoffRows", "1");
        QCOMPARE(driver_->focus().cutoff(), ranking->point(1).x);
        driver_->press(Qt::Key_Up);
        QCOMPARE(driver_->focus().cutoff(), ranking->point(2).x);
        enter("cutoffScore", score);
        for (const char* nonsense : {"many", "-5", "120%"})
            enter("cutoffShare", nonsense);
        QCOMPARE(driver_->focus().cutoff(), edge);

        driver_->showModel("Bureau score");
        enter("cutoffScore", "600");
        const Sample& holdout = driver_->document().analysis()->judgedSample();
        QCOMPARE(driver_->text("cutoffRows").toInt(), std::ranges::count_if(holdout.rows, [](Row row) {
                     return loans()->column("Bureau score")->numbers[row] <= 600;
                 }));
    }

    void aNewAmountKeepsTheDecisionsAndNeedsNoTraining() {
        driver_->document().setQuickLimit(0);
        driver_->clickItem(table(), 0);
        typeOn("Call");
        driver_->choose("segmentAmount", "Income");
        QVERIFY(!driver_->document().isStale());
        QCOMPARE(summary()["Call"].size(), 10);
        driver_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(summary()["Call"].size(), 6);
    }
};

const Register<DecidingTest> decidingTest(__FILE__);

} // namespace coppice::test

#include "deciding_test.moc"
