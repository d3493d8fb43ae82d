#include "core/validation/validation.h"
#include "core/workflow/table_order.h"
#include "tests/driver/window_driver.h"
#include "tests/support/card_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/validate/spotted_picture.h"

#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QTableView>
#include <QTreeWidget>

namespace coppice::test {

class ValidatingTest : public QObject {
    Q_OBJECT

    /// Opens a project that was trained on the first parts of the cards, at the Validate tab.
    void openCards(const Settings& settings = cardSettings(), int parts = 4) {
        const TablePtr table = tableOf(cardPart(0, parts));
        saveProject(driver_->path("cards.coppice"), {table, settings, analysed(table, settings)}, unwatched());
        driver_->drop(driver_->path("cards.coppice"));
        driver_->showTab("Validate");
    }
    void saveAndReopen() {
        driver_->press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!driver_->document().isModified());
        driver_->drop(driver_->path("cards.coppice"));
        driver_->showTab("Validate");
    }
    void showView(const QString& name) { driver_->showTab(name, "validateViews"); }
    /// Each starts with its light's word.
    QStringList findings() const {
        const auto* list = driver_->find<QListWidget>("findings");
        QStringList texts;
        for (int row = 0; list->isVisible() && row < list->count(); ++row)
            texts << list->item(row)->data(Qt::AccessibleTextRole).toString();
        return texts;
    }
    void follow(const QString& words) {
        const QStringList texts = findings();
        QVERIFY2(!texts.filter(words).isEmpty(), qPrintable(texts.join('\n')));
        driver_->clickItem(driver_->find<QListWidget>("findings"),
                           static_cast<int>(texts.indexOf(texts.filter(words).front())));
    }
    SpottedPicture& chart() const { return *driver_->find<SpottedPicture>("validationChart"); }
    QString chartTitle() const {
        chart().grab(); // it is made when it is first painted
        driver_->settle();
        return chart().isVisible() ? chart().picture().title : QString();
    }
    QStringList figures(int column = 0) const {
        const QAbstractItemModel* model = driver_->find<QTableView>("validationFigures")->model();
        QStringList cells;
        for (int row = 0; row < model->rowCount(); ++row)
            cells << model->index(row, column).data().toString();
        return cells;
    }
    QStringList history() const {
        QStringList names;
        for (const NewTablePtr& table : driver_->document().analysis()->newTables)
            names << table->name;
        return names;
    }
    void setLimit(const char* id, const QString& text) {
        driver_->type(driver_->find(id), text);
        driver_->press(driver_->find(id), Qt::Key_Return);
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() { driver_ = std::make_unique<WindowDriver>(QSize(1350, 712)); }
    void cleanup() { driver_.reset(); }

    void threeMonthsAreAddedTheDriftIsReadAndTheReportExported() {
        openCards();
        driver_->write("january.csv", cardPart(4));
        driver_->write("february.csv", cardPart(5));
        driver_->write("march.csv", driftedCardPart(6));
        driver_->click("addTablesButton");
        driver_->enter(
            QString(R"("%1" "%2" "%3")")
                .arg(driver_->path("february.csv"), driver_->path("january.csv"), driver_->path("march.csv")));
        QCOMPARE(history(), QStringList({"january.csv", "february.csv", "march.csv"}));
        QCOMPARE(driver_->window().size(), QSize(1350, 712));

        VERIFY_CONTAINS(findings().value(0), "Income has shifted in march.csv");
        QCOMPARE(findings().filter("has shifted").size(), 1);
        follow("Income has shifted");
        QCOMPARE(chartTitle(), "Income in march.csv, against training");
        QCOMPARE(figures().size(), 10);
        showView("History");
        QCOMPARE(figures(), QStringList({"holdout", "january.csv", "february.csv", "march.csv"}));

        showView("Findings");
        driver_->press(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(driver_->find<QComboBox>("exportSubject")->currentText(), "Report");
        driver_->choose("exportFormat", "HTML");
        const QString path = driver_->text("exportPath");
        driver_->click("exportSave");
        VERIFY_CONTAINS(QString(readFile(path)), "Income has shifted in march.csv");
    }

    void figuresAreMadeOnlyWhileTheyAreInView() {
        openCards();
        QVERIFY(driver_->focus().validating().made);
        driver_->showTab("Tree");
        driver_->press(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(!driver_->focus().validating().made);
        driver_->showTab("Validate");
        QCOMPARE(driver_->focus().validating().made->analysis, driver_->document().analysis());
        follow("The accuracy ratio in the holdout");
        QVERIFY(driver_->find("chart")->isVisible());
    }

    void droppedTablesAreOneStepAndABadOneStopsNoOther() {
        openCards();
        driver_->showTab("Tree");
        driver_->drop({driver_->write("b.csv", cardPart(5)), driver_->write("other.csv", "Income\n1\n2\n"),
                       driver_->write("same.csv", cardPart(0, 4)), driver_->write("a.csv", cardPart(4))});
        QCOMPARE(history(), QStringList({"a.csv", "b.csv"}));
        VERIFY_CONTAINS(driver_->banner(), "other.csv was not added");
        VERIFY_CONTAINS(driver_->banner(), "same.csv was not added");
        VERIFY_CONTAINS(driver_->text("findingsScope"), "2 new tables");
        driver_->drop(driver_->write("c.csv", driftedCardPart(6)));
        QCOMPARE(history().size(), 3);

        driver_->clickItem(driver_->find<QTreeWidget>("newTables"), 1);
        driver_->click("removeTable");
        QCOMPARE(history(), QStringList({"a.csv", "c.csv"}));
        for (const int left : {3, 2, 0}) {
            driver_->press(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(history().size(), left);
        }
    }

    void aMatchIsAskedForOnceAndRemembered() {
        openCards();
        const auto renamed = [this](const char* name, int part) {
            return driver_->write(name, cardPart(part).replace("Missed payments", "Arrears"));
        };
        driver_->drop(renamed("a.csv", 4));
        driver_->click("skipTable");
        QVERIFY(history().isEmpty());

        driver_->drop({renamed("a.csv", 4), renamed("b.csv", 5)});
        QVERIFY(!driver_->find("acceptMatches")->isEnabled());
        driver_->choose("match Missed payments", "Arrears");
        driver_->click("acceptMatches");
        QCOMPARE(history().size(), 2);
        saveAndReopen();
        driver_->drop(renamed("c.csv", 6));
        QCOMPARE(history(), QStringList({"a.csv", "b.csv", "c.csv"}));
        QCOMPARE(findings().filter("The features are stable in c.csv").size(), 1);

        driver_->press(Qt::Key_N, Qt::ControlModifier);
        driver_->enter(renamed("d.csv", 7));
        QCOMPARE(history().size(), 4);
    }

    void limitsChangeTheLightsAndAreSaved() {
        openCards();
        QCOMPARE(findings().filter("Green: The accuracy ratio").size(), 1);
        setLimit("accuracy_ratio_amber", "0.9");
        QCOMPARE(findings().filter("Amber: The accuracy ratio").size(), 1);
        setLimit("accuracy_ratio_red", "7");
        QCOMPARE(driver_->text("limitProblem"), "Type a number from 0 to 1.");
        QCOMPARE(driver_->text("accuracy_ratio_red"), "< 0.1");
        setLimit("accuracy_ratio_red", "0.95");
        QVERIFY(driver_->document().isModified());
        saveAndReopen();
        QCOMPARE(driver_->text("accuracy_ratio_amber"), "< 0.95");
        QCOMPARE(findings().filter("Red: The accuracy ratio").size(), 1);
        setLimit("leastRows", "5000");
        QCOMPARE(driver_->text("findingsHeadline"), "There is too little to judge");
        driver_->click("resetLimits");
        QCOMPARE(driver_->focus().validating().choices.limits, Limits());
    }

    void groupsAreCategoriesOrPeriods() {
        openCards();
        showView("Groups");
        VERIFY_CONTAINS(driver_->text("validationNotice"), "Choose a category");
        driver_->choose("groupBy", "Housing");
        QCOMPARE(chartTitle(), "CAP by Housing");
        QCOMPARE(figures().size(), 3);
        driver_->choose("groupBy", "Applied");
        QCOMPARE(chartTitle(), "Accuracy ratio by Applied");
        QCOMPARE(figures().size(), 4);
        driver_->choose("groupPeriod", "Month");
        QCOMPARE(figures().size(), 10);
        driver_->click("copyValidation");
        QCOMPARE(QApplication::clipboard()->text().trimmed().count('\n'), 10);

        driver_->drop({driver_->write("loans_a.csv", cardPart(4)), driver_->write("loans_b.csv", cardPart(5))});
        driver_->choose("groupPeriod", "Year");
        QCOMPARE(figures(), QStringList({"2024", "2024", "2025", "2025"}));
        QCOMPARE(chartTitle(), "Accuracy ratio by Applied");
        QVERIFY(chart().spots().at(3).tip.startsWith("2025, b\n"));
        driver_->choose("validatedSample", "loans_b.csv");
        QCOMPARE(figures(), QStringList("2025"));
        driver_->click("toggleFigures");
        QVERIFY(!driver_->find("validationFigures")->isVisible());
        driver_->press(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(driver_->find<QComboBox>("exportSubject")->currentData(), "periods");
    }

    void aBarOfTheStabilityChartOpensItsDistributions() {
        openCards();
        showView("Stability");
        driver_->click("validationRemedy");
        driver_->enter(driver_->write("new.csv", driftedCardPart(6)));
        QCOMPARE(chartTitle(), "What has shifted in new.csv");
        QCOMPARE(figures().value(0), "Income");
        const Spot bar = chart().spots().at(1);
        VERIFY_CONTAINS(bar.tip, "Red");
        driver_->click(&chart(), bar.box.center().toPoint());
        QCOMPARE(chartTitle(), "Income in new.csv, against training");
        driver_->choose("shifted", "The leaves");
        QCOMPARE(figures().size(), driver_->document().tree()->leafCount());
        driver_->choose("shifted", "The score");
        QCOMPARE(chartTitle(), "The score in new.csv, against training");
    }

    void ofManyLeavesTheChartsDrawSomeAndTheTablesListAll() {
        Settings settings = cardSettings();
        settings.tree = {.maxDepth = 0, .minLeaf = 1, .prune = false};
        openCards(settings);
        driver_->drop(driver_->write("new.csv", driftedCardPart(6)));
        showView("Stability");
        driver_->choose("shifted", "The leaves");
        for (const char* view : {"Stability", "Calibration"}) {
            showView(view);
            QVERIFY(!chartTitle().isEmpty() && figures().size() > 100);
            QCOMPARE(chart().spots().size(), 64);
            const Spot last = chart().spots().back();
            driver_->click(&chart(), last.box.center().toPoint());
            QCOMPARE(driver_->find<QTableView>("validationFigures")->currentIndex().data(),
                     last.tip.section('\n', 0, 0));
        }
    }

    void fewPositivesBringAnOfferOfFolds() {
        openCards(cardSettings(), 1);
        const TreePtr tree = driver_->document().tree();
        follow("The holdout has only");
        QCOMPARE(chartTitle(), "Cross-validated accuracy ratio");
        QCOMPARE(chart().spots().size(), 5);
        QCOMPARE(driver_->document().tree(), tree);
        showView("Findings");
        QCOMPARE(findings().filter("Cross-validated on 5 folds").size(), 1);
    }

    void aScoreFromElsewhereIsValidatedAlike() {
        openCards(asScore(settingsFor("Defaulted"), {"Grade PD"}));
        showView("Calibration");
        VERIFY_CONTAINS(driver_->text("validationCaption"), "not a probability");
        driver_->click("scoreIsProbability");
        driver_->choose("scoreGrade", "Grades: Grade");
        QCOMPARE(figures(), QStringList({"Grade A", "Grade B", "Grade C", "Grade D", "Grade E"}));
        QCOMPARE(figures(3), QStringList({"1.50%", "3.70%", "7.20%", "14.00%", "35.00%"}));
        VERIFY_CONTAINS(driver_->text("validationCaption"), "Brier score");

        driver_->drop(driver_->write("worse.csv", cardPart(4, 2).replace(",C,0.072,", ",C,0.01,")));
        showView("Findings");
        follow("Grade C has a higher rate");
        QCOMPARE(driver_->find<QComboBox>("validatedSample")->currentText(), "worse.csv");
        QCOMPARE(driver_->find<QTableView>("validationFigures")->currentIndex().data(), "Grade C");
    }

    void tablesWithoutDatesAreOrderedByTheirNames() {
        for (const QStringList& names : {QStringList{"Nov.csv", "Dec.csv", "Jan.csv"},
                                         {"march 2024.csv", "january 2025.csv", "feb 2025.csv"},
                                         {"week9.csv", "week10.csv", "week11.csv"}}) {
            std::vector<TablePtr> tables;
            for (const int index : {2, 0, 1}) {
                auto table = std::make_shared<Table>(*tableOf("a\n1\n"));
                table->path = names[index];
                tables.push_back(table);
            }
            QCOMPARE(chronologicalOrder(tables), std::vector({1, 2, 0}));
        }
    }
};

const Register<ValidatingTest> validatingTest(__FILE__);

} // namespace coppice::test

#include "validating_test.moc"
