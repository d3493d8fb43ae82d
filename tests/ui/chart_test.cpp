#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QApplication>
#include <QClipboard>

namespace coppice::test {

class ChartTest : public QObject {
    Q_OBJECT

    ChartView& view() const { return *driver_->find<ChartView>("chart"); }
    const CurveChart& chart() const { return *view().chart(); }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() {
        driver_ = std::make_unique<WindowDriver>();
        driver_->openLoans();
        driver_->showTab("CAP");
    }
    void cleanup() { driver_.reset(); }

    void theCutoffMovesByDragAndKeysAndReadsAsASentence() {
        driver_->showModel("Bureau score");
        driver_->drag(&view(), chart().positionAt(0.2).toPoint(), chart().positionAt(0.6).toPoint());
        VERIFY_NEAR(driver_->focus().cutoff(), 0.6, 0.011);
        driver_->press(&view(), Qt::Key_Home);
        driver_->press(Qt::Key_Right);
        VERIFY_CONTAINS(driver_->text("cutoffSentence"), "The top 1% of rows capture");
        VERIFY_CONTAINS(driver_->text("cutoffFacts"), "15 rows, score ≤");
        VERIFY_CONTAINS(driver_->text("cutoffFacts"), "(holdout)");
        driver_->press(Qt::Key_End);
        QCOMPARE(driver_->text("truePositives"), countText(driver_->focus().ranking()->gain()));
        QCOMPARE(driver_->text("trueNegatives"), "0");
    }

    void zoomsByRubberBandAndHidesByLegend() {
        driver_->drag(&view(), chart().plot().positionOf({0.3, 0.9}).toPoint(),
                      chart().plot().positionOf({0.6, 0.4}).toPoint());
        VERIFY_NEAR(chart().content().view().left(), 0.3, 0.01);
        VERIFY_NEAR(chart().content().view().height(), 0.5, 0.01);
        driver_->click("resetZoom");
        QCOMPARE(chart().content().view(), QRectF(0, 0, 1, 1));
        driver_->click(&view(), chart().legendBoxes()[2].center().toPoint());
        QVERIFY(chart().content().curves()[2].hidden);
        driver_->click("showTraining");
        QCOMPARE(chart().content().curves().size(), 4U);
    }

    void showsBandCountsLiftRocAndDeciles() {
        driver_->click("showBand");
        const CurvePoint low = driver_->focus().chart().band->lower[100];
        QVERIFY(low.y < driver_->focus().ranking()->capturedAt(low.x));
        driver_->choose("chartUnits", "Counts");
        QCOMPARE(chart().content().units().x(), 1500);
        driver_->choose("chartKind", "Lift");
        QCOMPARE(chart().content().pointAt(*driver_->focus().ranking(), 1), QPointF(1, 1));
        driver_->choose("chartKind", "ROC");
        VERIFY_CONTAINS(chart().content().selected().label, "AUC");
        driver_->choose("chartKind", "Deciles");
        driver_->click("copyDeciles");
        QCOMPARE(QApplication::clipboard()->text().count('\n'), 11);
        QVERIFY(QApplication::clipboard()->text().endsWith("100.0%\t1.00\n"));
    }

    void marksTheMostProfitableCutoff() {
        QVERIFY(!driver_->find("gain")->isVisible());
        driver_->document().setStakes({5, 1}); // as a project of an earlier release has them
        driver_->type(driver_->find("gain"), "1,000");
        driver_->type(driver_->find("cost"), "300");
        driver_->click("toBestCutoff");
        const Ranking& training = *driver_->document().analysis()->current().on(Role::Training)->ranking;
        QCOMPARE(cutoffAt(*driver_->focus().ranking(), driver_->focus().cutoff()).threshold,
                 cutoffAt(training, mostProfitableShare(training, {1000, 300})).threshold);
        VERIFY_CONTAINS(driver_->text("profit"), "best cut-off of the training rows");
        QVERIFY(driver_->focus().cutoff() > 0 && driver_->focus().cutoff() < 1);
    }

    void comparesNamedModels() {
        driver_->showTab("Compare");
        driver_->press(Qt::Key_K, Qt::ControlModifier);
        driver_->click("advanced");
        driver_->type(driver_->find("maxLeaves"), "2");
        driver_->press(Qt::Key_Return);
        driver_->addScore("Age");
        driver_->addModel("SVM");
        driver_->showModel("Decision tree 2");
        const QAbstractItemModel* models = driver_->find<QTableView>("comparison")->model();
        QCOMPARE(models->rowCount(), 5);
        VERIFY_CONTAINS(models->headerData(1, Qt::Horizontal, Qt::ToolTipRole).toString(), "guessing");
        VERIFY_CONTAINS(driver_->text("comparisonSentences"), "“Decision tree” ranks better than “Decision tree 2”");
        driver_->window().findChild<QAction*>("removeModel")->trigger();
        driver_->settle();
        QCOMPARE(models->rowCount(), 4);
    }

    void judgesAndScoresNewData() {
        const QByteArray text = sampleText("synthetic-loans").replace(",202", ",203"); // ten years on
        driver_->press(Qt::Key_N, Qt::ControlModifier);
        driver_->enter(driver_->write("later.csv", text.left(text.indexOf("L101001"))));
        QCOMPARE(driver_->find<QTableView>("newDataComparison")->model()->headerData(9, Qt::Horizontal), "PSI");
        QCOMPARE(std::ranges::count(chart().content().curves(), driver_->document().analysis()->samples.back().get(),
                                    &Curve::sample),
                 2);
        driver_->click("remedy");
        driver_->enter(driver_->path("scored.csv"));
        QCOMPARE(readFile(driver_->path("scored.csv")).count('\n'), 1001);
        driver_->click("scoreTableButton");
        driver_->enter(driver_->write("bare.csv", "Age\n30\n"));
        VERIFY_CONTAINS(driver_->banner(), "“Debt ratio”");
    }
};

const Register<ChartTest> chartTest(__FILE__);

} // namespace coppice::test

#include "chart_test.moc"
