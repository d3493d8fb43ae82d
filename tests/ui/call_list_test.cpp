#include "core/tree/conditions.h"
#include "core/tree/router.h"
#include "tests/driver/window_driver.h"
#include "tests/support/loan_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/data/row_search.h"

#include <QApplication>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>

#include <algorithm>

namespace coppice::test {

class CallListTest : public QObject {
    Q_OBJECT

    const Tree& tree() const { return *driver_->document().tree(); }
    int leafOf(Row row) const {
        return static_cast<int>(leavesOf(tree(), tree().features, std::span(&row, 1)).front());
    }
    double scoreOf(Row row) const {
        return tree().score(leafOf(row), driver_->document().analysis()->experiment->positive);
    }
    /// The numbers of the open table's rows that end in such a leaf, highest score first.
    QStringList rankedRows(const std::function<bool(int)>& takes) const {
        std::vector<std::pair<double, Row>> rows;
        for (Row row = 0; row < driver_->document().table()->rowCount(); ++row)
            if (takes(leafOf(row)))
                rows.emplace_back(-scoreOf(row), row);
        std::ranges::sort(rows);
        QStringList numbers;
        for (const auto& each : rows)
            numbers << QString::number(each.second + 1);
        return numbers;
    }
    void chooseInMenus(const char* id) const {
        for (QMenu* menu : driver_->window().findChildren<QMenu*>()) {
            for (QAction* action : menu->actions()) {
                if (action->objectName() == id) {
                    menu->popup({});
                    driver_->click(menu, menu->actionGeometry(action).center());
                    return;
                }
            }
        }
        QFAIL(id);
    }
    /// In the open dialog. The project remembers it.
    void keepPositives() const { driver_->press(driver_->find("withoutPositives"), Qt::Key_Space); }
    /// From the open dialog.
    QByteArray save(const QString& name) const {
        driver_->click("saveRowsNow");
        driver_->enter(driver_->path(name));
        return readFile(driver_->path(name));
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() { driver_ = std::make_unique<WindowDriver>(QSize(1366, 740)); }
    void cleanup() { driver_.reset(); }

    void aListKeepsTheCodesThatTheModelReadsAsMissing() {
        QByteArray text = "days,bought\n";
        for (int row = 0; row < 600; ++row)
            text += QByteArray::number(row % 3 == 0 ? 5 + row % 97 : -999) + (row % 6 == 0 ? ",yes\n" : ",no\n");
        driver_->drop(driver_->write("calls.csv", text));
        driver_->click("trainButton");
        QVERIFY(driver_->document().table()->column("days")->isMissing(1));
        driver_->press(Qt::Key_L, Qt::ControlModifier);
        driver_->type(driver_->find("rowAmount"), "100%");
        const QStringList days = cellsOf(*tableOf(save("list.csv")), "days");
        QCOMPARE(days.count("-999"), 400);
    }

    void theTopCustomersBecomeACallListThatAReopenedProjectRepeats() {
        driver_->drop(driver_->write("customers.csv", sampleText("synthetic-loans")));
        driver_->choose("target", "Defaulted");
        driver_->click("trainButton");
        const QStringList wanted = rankedRows([](int) { return true; }).first(750);
        const int top = leafOf(wanted.front().toUInt() - 1);
        driver_->document().labelNodes("Name", {{.id = top, .name = "Call first"}});
        driver_->settle();
        driver_->showTab("CAP");
        driver_->type(driver_->find("cutoffShare"), "15%");
        driver_->press(Qt::Key_Return);
        driver_->click("snapCutoff");
        driver_->click("saveTopRowsButton");
        keepPositives();
        QCOMPARE(driver_->text("rowCount"), "750 of 5,000 rows will be written (15.0%).");
        VERIFY_CONTAINS(driver_->text("rowDetails"), "the table that the models were made from");
        QVERIFY(!driver_->text("rowDetails").contains("would be positive"));
        const QByteArray text = save("calls.csv");
        VERIFY_CONTAINS(driver_->banner(), "Saved 750 rows");
        QVERIFY(text.startsWith("\xEF\xBB\xBFrank,row,Loan ID,"));
        const TablePtr list = tableOf(text);
        QCOMPARE(cellsOf(*list, "row"), wanted);
        QCOMPARE(cellsOf(*list, "segment").front(), "Call first");
        for (Row line = 0; line < list->rowCount(); ++line) {
            const Row row = wanted[line].toUInt() - 1;
            QCOMPARE(list->column("rank")->numbers[line], line + 1);
            QCOMPARE(list->column("Loan ID")->text(line), "L" + QString::number(100'001 + row));
            QCOMPARE(list->column("score")->numbers[line], scoreOf(row));
            QCOMPARE(list->column("rule")->text(line), ruleText(tree(), leafOf(row), {.exact = true}));
            std::map<int, double> pushes = pushesToward(tree(), leafOf(row), 1);
            std::erase_if(pushes, [](const auto& each) { return each.second <= 0; });
            const int strongest = std::ranges::max_element(pushes, {}, &std::pair<const int, double>::second)->first;
            const QStringList reasons = list->column("reason")->text(line).split("; ");
            QVERIFY(reasons.front().startsWith(tree().features[strongest]->name + " is "));
            QCOMPARE(reasons.size(), std::min<qsizetype>(3, std::ssize(pushes)));
        }

        driver_->press(Qt::Key_S, Qt::ControlModifier);
        driver_->enter(driver_->path("calls.coppice"));
        driver_->drop(driver_->write("other.csv", "x,y\n1,a\n2,b\n"));
        QVERIFY(QFile::remove(driver_->path("customers.csv")) && !driver_->focus().chosenCutoff());
        driver_->drop(driver_->path("calls.coppice"));
        QCOMPARE(driver_->focus().chosenCutoff(), 0.15);
        driver_->press(Qt::Key_L, Qt::ControlModifier);
        QCOMPARE(save("again.csv"), text);
        QVERIFY(!driver_->document().isModified());
    }

    void aWorkbookIsOfferedFirstAndNoInputIsReplaced() {
        const QString input = driver_->write("book.csv", loanBook(300, 1));
        driver_->drop(input);
        driver_->choose("target", "status");
        driver_->click("trainButton");
        driver_->press(Qt::Key_L, Qt::ControlModifier);
        driver_->type(driver_->find("rowAmount"), "lots");
        QVERIFY(!driver_->find("saveRowsNow")->isEnabled() && driver_->text("rowDetails").contains("“lots”"));
        driver_->type(driver_->find("rowAmount"), "10");
        driver_->click("saveRowsNow");
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        QCOMPARE(driver_->text("fileNameEdit"), "book-top.xlsx");
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        driver_->enter(input);
        driver_->answer("Choose another name…");
        driver_->enter(driver_->path("ten"));
        QVERIFY(readFile(driver_->path("ten.xlsx")).startsWith("PK"));
        QCOMPARE(readFile(input), loanBook(300, 1));
    }

    void equalScoresAreTakenWhollyOnRequest() {
        driver_->openLoans();
        const double highest = scoreOf(rankedRows([](int) { return true; }).front().toUInt() - 1);
        driver_->press(Qt::Key_L, Qt::ControlModifier);
        keepPositives();
        driver_->type(driver_->find("rowAmount"), "2");
        driver_->choose("rowTies", "Take none");
        QVERIFY(!driver_->find("saveRowsNow")->isEnabled());
        driver_->choose("rowTies", "Take all");
        const int positive = driver_->document().analysis()->experiment->positive;
        QCOMPARE(cellsOf(*tableOf(save("tied.csv")), "row"),
                 rankedRows([&](int leaf) { return tree().score(leaf, positive) == highest; }));
    }

    void savesTheRowsOfACutoffANodeAndADecision() {
        driver_->openLoans();
        const int last = tree().children(0).back();
        driver_->document().labelNodes("Decide", {{.id = 1, .decision = "approve"}, {.id = last, .decision = "refer"}});
        driver_->settle();
        driver_->press(&driver_->treeView(), Qt::Key_Down);
        driver_->press(Qt::Key_Down);
        const int node = driver_->focus().node();
        chooseInMenus("saveNodeRows");
        keepPositives();
        QCOMPARE(cellsOf(*tableOf(save("node.csv")), "row"),
                 rankedRows([&](int leaf) { return tree().contains(node, leaf); }));

        driver_->showTab("Segments");
        driver_->click("saveDecisionRowsButton");
        const TablePtr referred = tableOf(save("decision.csv"));
        const QString decision = referred->column("decision")->text(0);
        QCOMPARE(cellsOf(*referred, "row"),
                 rankedRows([&](int leaf) { return tree().nodes[leaf].decision == decision; }));

        driver_->showTab("CAP");
        driver_->press(driver_->find("chart"), Qt::Key_Right, Qt::ShiftModifier);
        const std::vector<int> lit = driver_->focus().leavesUpTo(driver_->focus().cutoff());
        driver_->click("saveTopRowsButton");
        QCOMPARE(cellsOf(*tableOf(save("above.csv")), "row"),
                 rankedRows([&](int leaf) { return std::ranges::count(lit, leaf) > 0; }));
    }

    void takesTheRowsFromAnotherTable() {
        driver_->drop(driver_->write("book.csv", "x,y\n" + QByteArray("1,no\n2,no\n8,yes\n9,yes\n").repeated(30)));
        driver_->choose("target", "y");
        driver_->choose("method", "Classic");
        driver_->click("trainButton");
        driver_->press(Qt::Key_L, Qt::ControlModifier);
        driver_->type(driver_->find("rowAmount"), "50%");
        driver_->choose("rowSource", "Another");
        driver_->enter(driver_->write("wrong.csv", "z\n1\n"));
        QVERIFY(!driver_->find("saveRowsNow")->isEnabled() && driver_->text("rowDetails").contains("“x”"));
        driver_->choose("rowSource", "Another");
        driver_->enter(driver_->write("new.csv", "name,code,x\nAnn,01,1\nZoë,02,9\n"));
        QCOMPARE(QString(save("new-calls.csv").split('\n').at(1)),
                 R"(1,2,Zoë,"=""02""",9,1,2,x > 5,x is 9 (6 or more))");
    }

    void aListFollowsAFilterThatWasSetAfterTraining() {
        QByteArray text = "x,state,y\n";
        for (int row = 0; row < 120; ++row)
            text +=
                QByteArray::number(row % 10) + (row < 114 ? ",gone" : ",here") + (row % 10 < 7 ? ",no\n" : ",yes\n");
        driver_->drop(driver_->write("book.csv", text));
        driver_->choose("target", "y");
        driver_->choose("method", "Classic");
        driver_->click("trainButton");
        driver_->document().changeRecipe(
            "Filter", [](const Table&) { return Recipe{{Step::Kind::Filter, {}, "state = 'here'"}}; });
        driver_->settle();
        driver_->press(Qt::Key_L, Qt::ControlModifier);
        keepPositives();
        driver_->type(driver_->find("rowAmount"), "50%");
        QCOMPARE(cellsOf(*tableOf(save("calls.csv")), "row"), QStringList({"118", "119", "120"}));
    }

    void aTableInOtherUnitsIsScoredOnlyOnRequest() {
        driver_->drop(driver_->write("book.csv", "x,y\n" + QByteArray("1,no\n2,no\n8,yes\n9,yes\n").repeated(30)));
        driver_->choose("target", "y");
        driver_->click("trainButton");
        const QString input = driver_->write("new.csv", "x\n" + QByteArray("1000\n9000\n").repeated(10));
        driver_->press(Qt::Key_N, Qt::ControlModifier);
        driver_->enter(input);
        driver_->enter(driver_->path("scored.csv"));
        VERIFY_CONTAINS(driver_->banner(), "it holds 1,000 to 9,000, where training had 1 to 9");
        QVERIFY(!QFile::exists(driver_->path("scored.csv")));
        driver_->click("remedy");
        QCOMPARE(tableOf(readFile(driver_->path("scored.csv")))->rowCount(), 20);

        driver_->press(Qt::Key_L, Qt::ControlModifier);
        driver_->choose("rowSource", "Another");
        driver_->enter(input);
        QCOMPARE(driver_->text("saveRowsNow"), "Save anyway…");
        VERIFY_CONTAINS(driver_->text("rowDetails"), "other units");
    }

    void noExportReplacesTheTrainingTable() {
        const QString input = driver_->write("book.csv", loanBook(300, 1));
        driver_->drop(input);
        driver_->choose("target", "status");
        driver_->click("trainButton");
        driver_->showTab("CAP");
        driver_->press(Qt::Key_E, Qt::ControlModifier);
        driver_->type(driver_->find("exportPath"), input);
        driver_->click("exportSave");
        driver_->answer("Choose another name…");
        QCOMPARE(readFile(input), loanBook(300, 1));
    }

    void theTrainingFileIsNotJudgedAsNewData() {
        driver_->openLoans();
        const AnalysisPtr before = driver_->document().analysis();
        driver_->press(Qt::Key_N, Qt::ControlModifier);
        driver_->enter(driver_->write("copy.csv", sampleText("synthetic-loans")));
        VERIFY_CONTAINS(driver_->banner(), "so it is not new data");
        QCOMPARE(driver_->document().analysis(), before);
        driver_->click("remedy");
        driver_->enter(driver_->path("scored.csv"));
        QVERIFY(readFile(driver_->path("scored.csv")).startsWith("\xEF\xBB\xBFLoan ID,"));

        const QByteArray text = sampleText("synthetic-loans");
        driver_->press(Qt::Key_N, Qt::ControlModifier);
        driver_->enter(driver_->write("part.csv", text.left(text.indexOf("L101001"))));
        QCOMPARE(driver_->document().analysis(), before);
        const QList<QPushButton*> remedies = driver_->window().findChildren<QPushButton*>("remedy");
        QCOMPARE(remedies.back()->text(), "Judge on it anyway");
        driver_->click(remedies.back());
        QVERIFY(driver_->document().analysis()->sample(Role::NewData));
        VERIFY_CONTAINS(driver_->banner(), "part.csv is not new data");
    }

    void aRowIsFoundToldAndLit() {
        driver_->openLoans();
        driver_->showTab("Data");
        auto* grid = driver_->find<QTableView>("dataGrid");
        driver_->click(grid->horizontalHeader()->viewport(), {grid->columnViewportPosition(2) + 20, 8});
        driver_->press(Qt::Key_F, Qt::ControlModifier);
        driver_->type(QApplication::focusWidget(), "l10432");
        QCOMPARE(driver_->text("rowsFound"), "1 of 10 rows");
        driver_->press(Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(driver_->text("rowsFound"), "10 of 10 rows");
        driver_->press(Qt::Key_F3);
        QCOMPARE(driver_->text("rowsFound"), "1 of 10 rows");
        driver_->type(driver_->find("findRow"), "nobody");
        QCOMPARE(driver_->text("rowsFound"), "No row has that");
        driver_->type(driver_->find("findRow"), "L104321");
        const int leaf = leafOf(4320);
        const QString story = driver_->text("rowStory");
        VERIFY_CONTAINS(story, QString("Row 4321 ends in leaf %1 because ").arg(tree().number(leaf)));

        driver_->click("showRowInTree");
        const TreeView& view = driver_->treeView();
        QVERIFY(view.isVisible() && view.diagram()->cardOf(leaf) && driver_->text("rowStory") == story);
        for (int id = 0; id < tree().size(); ++id)
            QCOMPARE(view.marks().lit[id], tree().contains(id, leaf));
        driver_->press(&driver_->treeView(), Qt::Key_Escape);
        QVERIFY(view.marks().lit.empty() && !driver_->find("rowStory")->isVisible());
    }

    void theSearchTakesPartsOfTextAndWholeNumbers() {
        const TablePtr table = tableOf("name;sum;day\nZoë Ash;12,5;2024-03-01\nBob;125;2023-03-12\nashley;;\n");
        const auto found = [&](const QString& text, const Rows* rows = nullptr) {
            QString positions;
            for (const FoundRow& row : findRows(*table, rows, text, unwatched()))
                positions += QString::number(row.position);
            return positions;
        };
        for (const auto& [text, wanted] : {std::pair("ASH", "02"),
                                           {"ash ZOË", "0"},
                                           {"12,5", "0"},
                                           {"12.5", "0"},
                                           {"12", ""},
                                           {"2023", "1"},
                                           {"03-", "01"},
                                           {" ", ""}})
            QCOMPARE(found(text), wanted);
        const Rows some = {2, 1};
        QCOMPARE(found("bob", &some), "1");
    }
};

const Register<CallListTest> callListTest(__FILE__);

} // namespace coppice::test

#include "call_list_test.moc"
