#include "QTableView"
#include "QTreeWidget"
#include "core/tree/trends.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/chart/importance_view.h"

namespace coppice::test {

class ModellingTest : public QObject {
    Q_OBJECT

    QTreeWidget& features() const { return *driver_->find<QTreeWidget>("features"); }
    QTreeWidgetItem& feature(const QString& name) const { return *features().findItems(name, Qt::MatchExactly).at(0); }
    void inspect(const QString& name) const {
        driver_->showTab("Data");
        features().scrollToItem(&feature(name));
        driver_->click(features().viewport(), features().visualItemRect(&feature(name)).center());
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() {
        driver_ = std::make_unique<WindowDriver>();
        driver_->document().setQuickLimit(600'000);
    }
    void cleanup() { driver_.reset(); }

    void aTableStartsGuidedAndClassicIsOneChoiceAway() {
        driver_->drop(driver_->write("loans.csv", sampleText("synthetic-loans")));
        driver_->click("trainButton");
        QVERIFY(driver_->document().tree()->isGuided());
        driver_->showTab("Compare");
        VERIFY_CONTAINS(driver_->text("growthSentence"), "Guided");
        driver_->choose("method", "Classic");
        QVERIFY(!driver_->document().tree()->isGuided());
        VERIFY_CONTAINS(driver_->text("growthSentence"), "Classic CART");
    }

    void aGuidedTreeIsResizedPrunedAndGrown() {
        driver_->openLoans(TreeMethod::Guided);
        const auto leaves = [&] { return driver_->document().tree()->leafCount(); };
        const int usual = leaves();
        driver_->press(driver_->find("leaves"), Qt::Key_Left);
        QCOMPARE(leaves(), usual - 1);
        driver_->click("pruneButton");
        QCOMPARE(leaves(), 1);
        driver_->click("growButton");
        QVERIFY(leaves() > 1 && driver_->document().tree()->isGuided());
    }

    void golfStaysClassic() {
        driver_->click("golfSample");
        QVERIFY(!driver_->document().tree()->isGuided());
    }

    void compareSaysHowMuchTheTreeKeeps() {
        driver_->click("loansSample");
        driver_->addModel("Boosting");
        driver_->addModel("Scorecard");
        driver_->showModel("Decision tree");
        driver_->showTab("Compare");
        const Analysis& analysis = *driver_->document().analysis();
        const auto ratioOf = [](const ModelResult& result) { return result.on(Role::Holdout)->figures.accuracyRatio; };
        const double best = ratioOf(std::ranges::max(analysis.models, {}, ratioOf));
        VERIFY_CONTAINS(driver_->text("comparisonFinding"),
                        "keeps " + percentText(ratioOf(analysis.current()) / best, 0));
        QCOMPARE(driver_->text("comparisonSentences").split('\n').size(), 3);
        driver_->click("allPairs");
        QCOMPARE(driver_->text("comparisonSentences").split('\n').size(), 6);
    }

    void permutationImportanceComesWhenAskedFor() {
        driver_->click("loansSample");
        driver_->addModel("Boosting");
        driver_->showTab("Compare");
        driver_->showTab("Importance", "compareViews");
        const ImportanceView& view = *driver_->find<ImportanceView>("importance");
        QCOMPARE(view.chart()->points().headings.back().title, "share");
        driver_->choose("importanceMeasure", "Permutation");
        VERIFY_CONTAINS(driver_->text("importanceMeaning"), "shuffled among the rows");
        const Grid points = view.chart()->points();
        QCOMPARE(points.headings.back().title, "fall");
        QCOMPARE(points.rowCount, 2 * std::ssize(driver_->document().analysis()->experiment->features));
    }

    void featuresAreRankedByInformationValue() {
        driver_->click("loansSample");
        driver_->click("rankFeatures");
        const QStringList names = driver_->document().table()->names();
        std::vector<double> shown;
        shown.reserve(8);
        for (int place = 0; place < 8; ++place)
            shown.push_back(driver_->document().targetAdvice().informationValues.at(
                names.indexOf(features().topLevelItem(place)->text(0))));
        QVERIFY(std::ranges::is_sorted(shown, std::greater()) && shown.front() > shown.back());
        inspect(features().topLevelItem(0)->text(0));
        VERIFY_CONTAINS(driver_->text("columnStrength"), "information value " + fixedText(shown.front(), 2));
        driver_->click("rankFeatures");
        QCOMPARE(features().topLevelItem(0)->text(0), "Loan ID");
    }

    void aFeatureIsMadeMonotoneInItsInspector() {
        driver_->click("loansSample");
        inspect("Debt ratio");
        VERIFY_CONTAINS(driver_->text("trendQuestion"), "the chance of Defaulted = Yes");
        driver_->choose("columnTrend", "Only falls");
        const Experiment& experiment = *driver_->document().analysis()->experiment;
        QCOMPARE(experiment.settings.monotone.value("Debt ratio"), Trend::Falling);
        QVERIFY(trendBreaks(*driver_->document().tree(), experiment.growing.monotone).empty());
        QCOMPARE(driver_->text("monotone"), "1 feature");
        VERIFY_CONTAINS(driver_->text("growthSentence"), "never rising with “Debt ratio”");
        inspect("Purpose");
        QVERIFY(!driver_->find("columnTrend")->isVisible());
    }

    void aBenchmarkIsNoFeatureOfTheModelsThatFollow() {
        driver_->click("loansSample");
        const ModelPtr first = driver_->document().analysis()->current().model;
        driver_->addScore("Income");
        QVERIFY(driver_->document().analysis()->experiment->settings.score.ascending);
        QVERIFY(driver_->document().analysis()->model("tree").model == first);
        driver_->addModel("Decision tree");
        QVERIFY(!driver_->document().analysis()->experiment->featureNames().contains("Income"));
        driver_->clickItem(&features(), features().indexOfTopLevelItem(&feature("Income")));
        QVERIFY(driver_->document().analysis()->experiment->featureNames().contains("Income"));
    }
};

const Register<ModellingTest> modellingTest(__FILE__);

} // namespace coppice::test

#include "modelling_test.moc"
