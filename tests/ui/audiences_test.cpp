#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/tree/tree_view.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QListWidget>
#include <QTreeWidget>

namespace coppice::test {

class AudiencesTest : public QObject {
    Q_OBJECT

    /// Synthetic. Students and the retired buy alike, and more often than workers.
    static QByteArray customers(int first, bool withOutcomes) {
        QByteArray text = withOutcomes ? "id,job,value,bought\n" : "id,job,value\n";
        for (int row = 0; row < 900; ++row) {
            const bool bought = row / 3 % 10 < (row % 3 == 2 ? 1 : 5);
            text += QStringLiteral("%1,%2,%3")
                        .arg(first + row)
                        .arg(QStringList{"retired", "student", "worker"}[row % 3])
                        .arg(row / 30)
                        .toUtf8() +
                    (!withOutcomes ? "\n"
                     : bought      ? ",yes\n"
                                   : ",no\n");
        }
        return text;
    }
    void train(const QString& method) const {
        driver_->drop(driver_->write("customers.csv", customers(1, true)));
        driver_->choose("target", "bought");
        driver_->choose("method", method);
        driver_->choose("holdout", "None");
        driver_->click("trainButton");
    }
    const Tree& tree() const { return *driver_->document().tree(); }
    void tickColumn(const QString& name) const {
        auto* list = driver_->find<QListWidget>("listColumns");
        driver_->clickItem(list, list->row(list->findItems(name, Qt::MatchExactly).front()));
        driver_->press(list, Qt::Key_Space);
    }
    TablePtr saveList(const QString& name) const {
        driver_->click("saveRowsNow");
        driver_->enter(driver_->path(name));
        return tableOf(readFile(driver_->path(name)));
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() { driver_ = std::make_unique<WindowDriver>(QSize(1366, 740)); }
    void cleanup() { driver_.reset(); }

    void aChaidTreeShowsItsTests() {
        train("CHAID");
        QCOMPARE(tree().size(), 3);
        VERIFY_CONTAINS(driver_->text("nodeFacts"), "χ² = 137.80, df = 1, adjusted p < 0.001");
        const Card& root = *driver_->treeView().diagram()->cardOf(0);
        VERIFY_CONTAINS(root.details.join(' ').simplified(), "χ² = 137.80, df = 1 adjusted p < 0.001");
        QCOMPARE(driver_->find<QComboBox>("splitKind")->currentText(), "CHAID’s groups");
        QCOMPARE(driver_->find<QListWidget>("candidates")->item(0)->data(Qt::UserRole).toString(), "p < 0.001");
    }

    void anyTreeCanTakeChaidsGrouping() {
        QByteArray text = "grade,y\n";
        for (int row = 0; row < 1200; ++row)
            text += QByteArray(1, "abcd"[row % 4]) + (row / 4 % 10 < std::array{1, 5, 5, 9}[row % 4] ? ",1\n" : ",0\n");
        driver_->drop(driver_->write("grades.csv", text));
        driver_->choose("target", "y");
        driver_->choose("method", "Classic");
        driver_->click("trainButton");
        driver_->click("pruneButton");
        driver_->choose("splitKind", "CHAID");
        driver_->click("splitButton");
        QCOMPARE(tree().nodes[0].split.categories, (std::vector<CategoryRoute>{{0, 0}, {1, 1}, {2, 1}, {3, 2}}));
        QVERIFY(!tree().nodes[0].split.test);
    }

    void aSegmentIsProfiledNamedCopiedAndExported() {
        train("CHAID");
        driver_->showTab("Profile", "sideTabs");
        driver_->click(&driver_->treeView(), driver_->cardCentre(2));
        QCOMPARE(driver_->text("profileSize"), "300 rows, 33.3% of all");
        VERIFY_CONTAINS(driver_->find<QListWidget>("profile")->item(2)->text(),
                        "worker: 100.0% here, and 33.3% in all rows");
        QCOMPARE(driver_->text("suggestedName"), "Suggested name: Worker");
        driver_->click("useSuggestedName");
        QCOMPARE(tree().nodes[2].name, "Worker");
        driver_->click("copyProfile");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "bought\tyes\t10.0%\t36.7%\t27\t");

        driver_->showTab("CAP");
        QCOMPARE(driver_->text("profileSize"), "600 rows, 66.7% of all");
        driver_->click("exportProfile");
        driver_->type(driver_->find("exportPath"), driver_->path("top.csv"));
        driver_->click("exportSave");
        VERIFY_CONTAINS(readFile(driver_->path("top.csv")), "job,worker,0,0.3333333333333333,0,");

        driver_->document().labelNodes("Decide", {{.id = 2, .decision = "Skip"}});
        driver_->showTab("Segments");
        driver_->showTab("Decisions", "sideTabs");
        driver_->click("profileDecision");
        QCOMPARE(driver_->find<QComboBox>("profiledSegment")->currentText(), "Decision: Skip");
        QCOMPARE(driver_->text("profileSize"), "300 rows, 33.3% of all");
        driver_->click("exportProfiles");
        driver_->type(driver_->find("exportPath"), driver_->path("all.csv"));
        driver_->click("exportSave");
        QVERIFY(readFile(driver_->path("all.csv")).startsWith("column,value,overall,leaf_1,leaf_2\n"));
    }

    void aListsChoicesServeNextMonthsTable() {
        train("CHAID");
        const AnalysisPtr trained = driver_->document().analysis();
        driver_->press(Qt::Key_L, Qt::ControlModifier);
        QVERIFY(driver_->find<QCheckBox>("withoutPositives")->isChecked());
        QCOMPARE(driver_->text("withoutPositives"), "Leave out the 330 with bought = yes");
        driver_->type(driver_->find("rowAmount"), "50");
        driver_->type(driver_->find("listCondition"), "jbo <> 'retired'");
        QVERIFY(!driver_->find("saveRowsNow")->isEnabled() && driver_->text("rowDetails").contains("“jbo”"));
        driver_->type(driver_->find("listCondition"), "job <> 'retired'");
        driver_->choose("listTieBreak", "Highest value");
        driver_->type(driver_->find("listControl"), "10\t");
        driver_->click("noListColumns");
        tickColumn("id");
        tickColumn("value");
        QCOMPARE(driver_->text("rowCount"), "50 of 420 rows will be written (11.9%).");
        const TablePtr list = saveList("calls.csv");
        const QStringList names = {"rank", "row", "group", "id", "value", "score", "leaf", "reason"};
        QCOMPARE(list->names(), names);
        QCOMPARE(cellsOf(*list, "id").first(2), (QStringList{"887", "890"}));
        QCOMPARE(cellsOf(*list, "group").count("control"), 5);
        QCOMPARE(driver_->document().analysis(), trained);

        driver_->press(Qt::Key_S, Qt::ControlModifier);
        driver_->enter(driver_->path("calls.coppice"));
        driver_->drop(driver_->write("other.csv", "x,y\n1,a\n2,b\n"));
        driver_->drop(driver_->path("calls.coppice"));
        driver_->press(Qt::Key_L, Qt::ControlModifier);
        driver_->choose("rowSource", "Another");
        driver_->enter(driver_->write("next.csv", customers(5001, false)));
        QVERIFY(!driver_->find("withoutPositives")->isVisible());
        const TablePtr next = saveList("next-calls.csv");
        QCOMPARE(next->names(), names);
        QCOMPARE(next->rowCount(), 50);
        QCOMPARE(cellsOf(*next, "id").front(), "5872");
        QCOMPARE(cellsOf(*next, "group").count("control"), 5);
    }

    void theFeatureListShowsAndSearchesLabels() {
        train("CHAID");
        Style style = driver_->focus().style();
        style.columnNames = {{"job", "What do you do for a living?"}};
        driver_->focus().setStyle(style);
        auto* features = driver_->find<QTreeWidget>("features");
        QCOMPARE(features->topLevelItem(1)->text(0), "What do you do for a living?");
        driver_->find<QLineEdit>("featureSearch")->setText("living"); // so short a list hides it
        QVERIFY(!features->topLevelItem(1)->isHidden() && features->topLevelItem(2)->isHidden());
        driver_->click("tickAll");
        QCOMPARE(driver_->document().features(), QStringList{"value"});
        driver_->click("tickAll");
        QCOMPARE(driver_->document().features(), (QStringList{"job", "value"}));
    }
};

const Register<AudiencesTest> audiencesTest(__FILE__);

} // namespace coppice::test

#include "audiences_test.moc"
