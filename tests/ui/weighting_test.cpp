#include "core/formats/text/command_line.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/data/table_view.h"

#include <QApplication>
#include <QHeaderView>
#include <QMenu>

namespace coppice::test {

class WeightingTest : public QObject {
    Q_OBJECT

    /// Synthetic: half of its 120 rows are bad, and a quarter of its weight.
    void openSurvey(const QByteArray& lastWeight = "1") const {
        QByteArray text = "age,stands for,bad\n";
        for (int row = 0; row < 120; ++row)
            text += QByteArray::number(20 + row % 40 + row % 2 * 15) + ',' +
                    (row == 119     ? lastWeight
                     : row % 2 == 0 ? "3"
                                    : "1") +
                    ',' + QByteArray::number(row % 2) + '\n';
        driver_->drop(driver_->write("survey.csv", text));
        driver_->choose("holdout", "None");
        driver_->choose("method", "Guided");
        driver_->click("trainButton");
        driver_->click("advanced");
    }
    void typeRate(const QString& text) const {
        driver_->type(driver_->find("populationRate"), text);
        driver_->press(driver_->find("populationRate"), Qt::Key_Return);
    }
    const Tree& tree() const { return *driver_->document().tree(); }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() {
        driver_ = std::make_unique<WindowDriver>();
        driver_->document().setQuickLimit(600'000);
    }
    void cleanup() { driver_.reset(); }

    void aWeightChangesRatesAndACountChangesSizesToo() {
        openSurvey();
        QCOMPARE(tree().rate(0, 1), 0.5);
        QVERIFY(!driver_->find("weightKind")->isVisible());
        driver_->choose("weight", "stands for");
        QVERIFY(tree().isGuided());
        QCOMPARE(driver_->document().features(), QStringList{"age"});
        VERIFY_CONTAINS(driver_->text("rowCounts"), "weighted by stands for");
        driver_->showTab("Data"); // a change of tab closes Review, which stands in the inspector's place
        driver_->showTab("Tree");
        VERIFY_CONTAINS(driver_->text("nodeFacts"), "rate 25.0% in 120 rows");

        driver_->choose("weightKind", "Count");
        VERIFY_CONTAINS(driver_->text("nodeFacts"), "rate 25.0%, or 60 of 240 rows");
        VERIFY_CONTAINS(commandLineOf(*driver_->document().analysis()), "--weight 'stands for' --weight-kind count");
        driver_->choose("weight", "None");
        QCOMPARE(tree().rate(0, 1), 0.5);
    }

    void aHeadingsMenuSetsTheWeight() {
        openSurvey();
        driver_->showTab("Data");
        QHeaderView* header = driver_->window().findChild<TableView*>()->horizontalHeader();
        const QPoint place(header->sectionViewportPosition(1) + 10, 10);
        QContextMenuEvent event(QContextMenuEvent::Mouse, place, header->mapToGlobal(place));
        QApplication::sendEvent(header->viewport(), &event);
        auto* menu = driver_->find<QMenu>("columnMenu");
        QTRY_VERIFY(menu->isVisible());
        driver_->click(menu, menu->actionGeometry(driver_->window().findChild<QAction*>("weightColumn")).center());
        QCOMPARE(driver_->find<QComboBox>("weight")->currentText(), "stands for");
        VERIFY_NEAR(tree().rate(0, 1), 0.25, 1e-12);
    }

    void aPopulationRateIsTypedAsAPercentage() {
        openSurvey();
        typeRate("2.5");
        QCOMPARE(driver_->text("populationRate"), "2.5%");
        VERIFY_NEAR(tree().rate(0, 1), 0.025, 1e-12);
        typeRate("150");
        QCOMPARE(driver_->text("populationRate"), "2.5%");
        typeRate(" ");
        QCOMPARE(tree().rate(0, 1), 0.5);
    }

    void aBadWeightIsNamedAndTheResultsGoStale() {
        openSurvey("-1");
        driver_->choose("weight", "stands for");
        VERIFY_CONTAINS(driver_->banner(), "negative in row 120");
        QVERIFY(driver_->document().isStale());
    }
};

const Register<WeightingTest> weightingTest(__FILE__);

} // namespace coppice::test

#include "weighting_test.moc"
