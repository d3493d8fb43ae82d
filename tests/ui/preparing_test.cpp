#include "core/recipe/preparation.h"
#include "tests/driver/window_driver.h"
#include "tests/support/loan_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/data/recipe/range_histogram.h"

#include <QApplication>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTableView>
#include <QTreeWidget>

namespace coppice::test {

class PreparingTest : public QObject {
    Q_OBJECT

    /// Results do not follow the steps by themselves, as with a large table.
    static void openBook(const WindowDriver& driver) {
        driver.document().setQuickLimit(0);
        driver.drop(driver.write("book.csv", loanBook(3000, 1)));
        driver.showTab("Data");
        driver.choose("target", "status");
    }
    /// Right-clicks the column's header, and clicks through the menus.
    static void fromHeader(const WindowDriver& driver, const QString& column, const QStringList& items) {
        QHeaderView* header = driver.find<QTableView>("dataGrid")->horizontalHeader();
        const QPoint place(header->sectionViewportPosition(matchName(driver.document().table()->names(), column)) + 20,
                           8);
        QContextMenuEvent event(QContextMenuEvent::Mouse, place, header->mapToGlobal(place));
        QApplication::sendEvent(header->viewport(), &event);
        QMenu* menu = nullptr;
        for (const QString& item : items) {
            QTRY_VERIFY(qobject_cast<QMenu*>(QApplication::activePopupWidget()) &&
                        QApplication::activePopupWidget() != menu);
            menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            const QList<QAction*> actions = menu->actions();
            const auto found = std::ranges::find_if(
                actions, [&](QAction* action) { return action->text().remove('&').startsWith(item); });
            QVERIFY2(found != actions.end() && (*found)->isEnabled(), qPrintable(item));
            driver.click(menu, menu->actionGeometry(*found).center());
        }
    }
    static QStringList steps(const WindowDriver& driver) {
        QStringList texts;
        for (const Step& step : recipeOf(*driver.document().table()))
            texts << stepText(step);
        return texts;
    }
    static void clickChip(const WindowDriver& driver, const QString& start, const char* part) {
        for (const QFrame* chip : driver.window().findChildren<QFrame*>("chip")) {
            if (chip->isVisible() && chip->findChild<QPushButton*>("editStep")->text().startsWith(start)) {
                driver.click(chip->findChild<QPushButton*>(part));
                return;
            }
        }
        QFAIL(qPrintable("No chip starts with " + start));
    }
    static void tick(const WindowDriver& driver, const QString& value) {
        auto* list = driver.find<QTreeWidget>("values");
        driver.clickItem(list, list->indexOfTopLevelItem(list->findItems(value, Qt::MatchExactly).value(0)));
    }
    static QString formula(const WindowDriver& driver) { return driver.find<QPlainTextEdit>("formula")->toPlainText(); }
    static void derive(const WindowDriver& driver, const QString& text) {
        fromHeader(driver, "issued", {"Add a column"});
        driver.type(driver.find("formula"), text);
        driver.press(Qt::Key_Return);
    }
    static void undo(const WindowDriver& driver) { driver.press(&driver.window(), Qt::Key_Z, Qt::ControlModifier); }
    static void redo(const WindowDriver& driver) { driver.press(&driver.window(), Qt::Key_Y, Qt::ControlModifier); }

    static void prepareBook(const WindowDriver& driver) {
        openBook(driver);
        QVERIFY(!driver.find("recipeBar")->isVisible());
        fromHeader(driver, "status", {"Filter rows"});
        tick(driver, "Current");
        driver.click("applyStep");
        driver.choose("positive", "Group");
        driver.click("positive0");
        driver.click("positive2");
        driver.click("applyStep");
        derive(driver, "loan / income");
        fromHeader(driver, "grade", {"Put in order"});
        driver.click("applyStep");
        driver.choose("holdout", "By date");
        driver.click("last6Months");
        driver.click("applyStep");
        driver.addScore("grade");
        driver.showModel("Decision tree");
        driver.click("trainButton");
    }

private Q_SLOTS:
    void aLoanBookIsPreparedWithOneFormulaTyped() {
        const WindowDriver driver({1366, 768});
        prepareBook(driver);
        QCOMPARE(steps(driver),
                 QStringList({"grade in order: A, B, C, D and E", "New column loan / income", "status <> 'Current'",
                              "status: Charged Off and Default against the rest"}));
        std::array<int, 2> rows{};
        int lateBad = 0;
        for (const QByteArray& line : loanBook(3000, 1).split('\n').mid(1, 3000)) {
            const bool late = line >= "2024-07-01";
            rows[late ? 1 : 0] += line.endsWith("Current") ? 0 : 1;
            lateBad += late && (line.endsWith("Charged Off") || line.endsWith("Default")) ? 1 : 0;
        }
        const Analysis& analysis = *driver.document().analysis();
        QVERIFY(!driver.document().isStale());
        QCOMPARE(analysis.experiment->training->rows.size(), rows[0]);
        QCOMPARE(analysis.experiment->holdout->rows.size(), rows[1]);
        QCOMPARE(analysis.experiment->holdout->totalGain, lateBad);
        QCOMPARE(analysis.experiment->featureNames(), QStringList({"term", "loan", "income", "loan / income"}));
        QCOMPARE(std::ranges::count(analysis.model("tree").model->requiredFeatures(), "loan / income", &Column::name),
                 1);
        const Sample& holdout = *analysis.experiment->holdout;
        for (const char* name : {"tree", "grade"}) {
            const ModelResult& result = analysis.model(name);
            const Buffer<double> scores =
                result.model->predict(*holdout.table, holdout.rows, holdout.positive, unwatched()).scores;
            double lead = 0; // the pairs of a bad and a good loan that are ranked rightly, less those ranked wrongly
            for (std::size_t bad = 0; bad < scores.size(); ++bad)
                for (std::size_t good = 0; good < scores.size(); ++good)
                    if (holdout.gains[bad] > holdout.gains[good] && scores[bad] != scores[good])
                        lead += scores[bad] > scores[good] ? 1 : -1;
            QVERIFY2(lead > 0.1 * lateBad * (rows[1] - lateBad), name);
            VERIFY_NEAR(result.on(Role::Holdout)->figures.accuracyRatio, lead / lateBad / (rows[1] - lateBad), 1e-12);
        }
        driver.showTab("Data");
        QVERIFY(driver.find("recipeBar")->isVisible() && driver.find("recipeBar")->height() < 80);
        QCOMPARE(driver.text("rowsKept"), countText(rows[0] + rows[1]) + " of 3,000 rows");
        QCOMPARE(readFile(driver.path("book.csv")), loanBook(3000, 1));
    }

    void everyStepIsUndoneAndRedone() {
        const WindowDriver driver;
        prepareBook(driver);
        const Project done = driver.document().project();
        int count = 0;
        for (; driver.document().history().index() > 0; ++count)
            undo(driver);
        QCOMPARE(count, 7); // five steps of preparing, the score, and the training
        QVERIFY(steps(driver).isEmpty() && !driver.find("recipeBar")->isVisible());
        QCOMPARE(driver.document().table()->rowCount(), 3000);
        QVERIFY(driver.document().settings().holdout.condition.isEmpty());
        for (; count > 0; --count)
            redo(driver);
        QVERIFY(driver.document().table() == done.table && driver.document().analysis() == done.analysis);
        QVERIFY(driver.document().settings() == done.settings());
    }

    void undoGoesBackToBeforeTheFirstTraining() {
        const WindowDriver driver;
        driver.drop(driver.write("book.csv", loanBook(45, 1)));
        derive(driver, "loan * 2");
        QVERIFY(!driver.document().analysis());
        driver.click("trainButton");
        const AnalysisPtr trained = driver.document().analysis();
        undo(driver);
        QVERIFY(trained && !driver.document().analysis() && driver.find("dataGrid")->isVisible());
        undo(driver);
        QVERIFY(steps(driver).isEmpty());
        redo(driver);
        redo(driver);
        QVERIFY(driver.document().analysis() == trained && !driver.document().isStale());
    }

    void aStepAndTheTrainingThatFollowsAreUndoneTogether() {
        const WindowDriver driver;
        driver.openLoans();
        driver.showTab("Data");
        const AnalysisPtr before = driver.document().analysis();
        fromHeader(driver, "Age", {"Filter rows"});
        auto* range = driver.find<RangeHistogram>("range");
        const auto at = [&](double age) { return QPoint(static_cast<int>(std::round(range->positionOf(age))), 50); };
        driver.drag(range, at(0), at(30));
        driver.drag(range, at(200), at(50));
        QCOMPARE(formula(driver), "Age >= 30 AND Age <= 50");
        driver.click("applyStep");
        const Experiment& experiment = *driver.document().analysis()->experiment;
        QVERIFY(experiment.table == driver.document().table() && filteredRows(*experiment.table) > 0);
        undo(driver);
        QVERIFY(driver.document().analysis() == before && steps(driver).isEmpty() && !driver.document().isStale());
    }

    void editsAreNotDroppedByAStep() {
        const WindowDriver driver;
        driver.openLoans();
        driver.document().editTree("Prune", 1,
                                   [](const TreeEditor& editor, int id, Progress&) { return editor.prune(id); });
        driver.showTab("Data");
        fromHeader(driver, "Age", {"Filter rows"});
        driver.type(driver.find("formula"), "Age > 60");
        driver.click("applyStep");
        QVERIFY(driver.document().analysis()->tree()->hasEdits() && driver.document().isStale());
        for (const char* tab : {"Tree", "CAP", "Compare"})
            driver.showTab(tab);
        Q_EMIT driver.focus().rowsRequested(0);
        driver.settle();
        QCOMPARE(driver.find<QTableView>("dataGrid")->model()->rowCount(), 5000);
    }

    void aFormulaIsCompletedCheckedAndPreviewed() {
        const WindowDriver driver;
        openBook(driver);
        fromHeader(driver, "loan", {"Add a column"});
        auto* field = driver.find<QPlainTextEdit>("formula");
        driver.type(field, "2 * incme + 1");
        QCOMPARE(field->extraSelections().value(0).cursor.selectedText(), "incme");
        VERIFY_CONTAINS(driver.text("stepOutcome"), "Did you mean income?");
        QVERIFY(!driver.find("applyStep")->isEnabled());
        driver.type(field, "2 * lo");
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        driver.settle();
        QCOMPARE(formula(driver), "2 * loan");
        const QAbstractItemModel& preview = *driver.find<QTableView>("derivePreview")->model();
        QCOMPARE(preview.index(0, 0).data().toDouble(), 2 * driver.document().table()->column("loan")->numbers[0]);
    }

    void aRenameCarriesTheStepsAndSettings() {
        const WindowDriver driver;
        prepareBook(driver);
        driver.showTab("Data");
        for (const QString& column : {QString("loan"), QString("issued"), QString("status")}) {
            fromHeader(driver, column, {"Rename"});
            driver.enter("my " + column);
        }
        const Settings& settings = driver.document().settings();
        QCOMPARE(settings.target, "my status");
        QCOMPARE(settings.positive, "Charged Off or Default");
        QCOMPARE(settings.holdout.condition, "\"my issued\" >= '2024-07-01'");
        QCOMPARE(driver.document().features(), QStringList({"term", "my loan", "income", "loan / income"}));
        clickChip(driver, "loan →", "removeStep");
        QVERIFY(steps(driver).contains("New column loan / income") && driver.document().features().contains("loan"));
    }

    void chipsChangeAndRemoveTheirSteps() {
        const WindowDriver driver;
        openBook(driver);
        fromHeader(driver, "income", {"Missing codes"});
        driver.enter("-1");
        fromHeader(driver, "term", {"Change type", "Category"});
        QVERIFY(driver.document().table()->column("term")->isCategory());
        QVERIFY(summarise(*driver.document().table()->column("income")).min > 0);
        derive(driver, "loan * 2");
        derive(driver, "\"loan * 2\" + 1");
        clickChip(driver, "New column loan * 2", "removeStep");
        VERIFY_CONTAINS(driver.banner(), "Remove that step first");
        clickChip(driver, "loan * 2 + 1", "removeStep");
        QVERIFY(!driver.document().features().contains("loan * 2 + 1"));
        fromHeader(driver, "grade", {"Put in order"});
        driver.click("moveDown");
        driver.click("applyStep");
        clickChip(driver, "grade", "editStep");
        driver.click("reverseOrder");
        driver.click("applyStep");
        QVERIFY(steps(driver).contains("grade in order: E, D, C, A and B"));
    }

    void aFlagChoosesTheHoldout() {
        const WindowDriver driver;
        openBook(driver);
        driver.choose("holdout", "By flag");
        driver.choose("conditionColumn", "term");
        tick(driver, "60");
        driver.click("applyStep");
        driver.click("trainButton");
        QCOMPARE(driver.document().analysis()->experiment->holdout->rows.size(),
                 std::ranges::count(driver.document().table()->column("term")->numbers, 60));
    }

    void aRefreshKeepsTheTreeOrTrainsAgain() {
        const WindowDriver driver;
        prepareBook(driver);
        const Project before = driver.document().project();
        const auto refresh = [&](const QByteArray& text, const char* answer) {
            driver.window().findChild<QAction*>("refreshTable")->trigger();
            driver.settle();
            driver.enter(driver.write("next.csv", text));
            driver.answer(answer);
        };
        refresh(loanBook(2500, 2).replace("income", "pay"), "Train again");
        VERIFY_CONTAINS(driver.banner(), "income");
        QVERIFY(driver.document().table() == before.table);
        for (const bool keep : {true, false}) {
            refresh(loanBook(2500, 2), keep ? "Keep the tree" : "Train again");
            const Analysis& analysis = *driver.document().analysis();
            QVERIFY(recipeOf(*analysis.experiment->table) == recipeOf(*before.table) && !driver.document().isStale());
            QCOMPARE(analysis.experiment->table->source->rowCount(), 2500);
            QCOMPARE(analysis.tree()->nodes[0].rows, std::ssize(analysis.experiment->training->rows));
            QCOMPARE(analysis.tree()->nodes[0].split.threshold == before.analysis->tree()->nodes[0].split.threshold,
                     keep);
            undo(driver);
            QVERIFY(driver.document().table() == before.table && driver.document().analysis() == before.analysis);
        }
    }

    void newDataIsPreparedInTheWindow() {
        const WindowDriver driver;
        prepareBook(driver);
        driver.press(&driver.window(), Qt::Key_N, Qt::ControlModifier);
        driver.enter(driver.write("next.csv", loanBook(500, 2)));
        QCOMPARE(driver.document().analysis()->sample(Role::NewData)->filtered, loanBook(500, 2).count("Current"));
    }
};

const Register<PreparingTest> preparingTest(__FILE__);

} // namespace coppice::test

#include "preparing_test.moc"
