#include "core/formats/scorecard/card_grids.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/output/exports.h"
#include "ui/scorecard/bin_view.h"
#include "ui/widgets/histogram.h"

#include <QClipboard>
#include <QTableWidget>
#include <QTreeWidget>

namespace coppice::test {

class ScorecardTabTest : public QObject {
    Q_OBJECT

    CardWords words() const { return CardWords(driver_->document().analysis()->current()); }
    const Scorecard& card() const { return *scorecardOf(driver_->document().analysis()->current()); }
    QString points() const { return plainText(cardFileGrid(words())); }
    /// Null if it is not on the card.
    const Characteristic* find(const QString& name) const {
        const Features& features = card().features();
        return card().find(static_cast<int>(std::ranges::find(features, name, &Column::name) - features.begin()));
    }
    QTreeWidget& list() const { return *driver_->find<QTreeWidget>("characteristics"); }
    QTreeWidgetItem* item(const QString& name) const { return list().findItems(name, Qt::MatchExactly).at(0); }
    void select(const QString& name) const {
        driver_->click(list().viewport(), list().visualItemRect(item(name)).center());
    }
    void enter(const char* id, const QString& text) const {
        driver_->type(driver_->find(id), text);
        driver_->press(driver_->find(id), Qt::Key_Return);
    }
    void clickBin(int bin, Qt::KeyboardModifiers modifiers = {}) const {
        auto* chart = driver_->find<SketchView>("binChart");
        chart->repaint();
        QTest::mouseClick(chart, Qt::LeftButton, modifiers, chart->spots().at(bin).box.center().toPoint());
    }
    QString cell(const char* id, int row, int column) const {
        return driver_->find<QTableView>(id)->model()->index(row, column).data().toString();
    }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() {
        driver_ = std::make_unique<WindowDriver>(QSize(1366, 708));
        driver_->click("loansSample");
        driver_->addModel("Scorecard");
        driver_->showTab("Scorecard");
    }
    void cleanup() { driver_.reset(); }

    void aCharacteristicIsTickedOutAndInAndTheRestStay() {
        const std::size_t count = card().parts().characteristics.size();
        const QString ratio = driver_->text("cardRatio");
        const QString before = points();
        QCOMPARE(list().topLevelItemCount(), card().features().size());
        select("Debt ratio");
        driver_->press(&list(), Qt::Key_Space);
        QVERIFY(!find("Debt ratio"));
        QCOMPARE(card().parts().characteristics.size(), count - 1);
        QCOMPARE(item("Debt ratio")->text(2), "would add");
        VERIFY_CONTAINS(driver_->text("characteristicRemark"), "Left out");
        QVERIFY(driver_->text("cardRatio") < ratio);
        driver_->press(&list(), Qt::Key_Space);
        QCOMPARE(points(), before);

        driver_->click("chooseCharacteristics");
        enter("mostCharacteristics", "2");
        QCOMPARE(card().parts().characteristics.size(), 2);
    }

    void edgesAreTypedMergedSplitDraggedAndUndone() {
        const auto edges = [&] { return find("Debt ratio")->binning.edges; };
        const std::vector<double> automatic = edges();
        select("Debt ratio");
        enter("binEdges", "20; 30; 40");
        QCOMPARE(edges(), std::vector<double>({20, 30, 40}));
        QCOMPARE(cell("bins", 1, 0), "over 20, up to 30");
        clickBin(0);
        clickBin(1, Qt::ShiftModifier);
        driver_->click("mergeBins");
        QCOMPARE(edges(), std::vector<double>({30, 40}));
        clickBin(2);
        driver_->click("splitBin");
        QVERIFY(edges().size() == 3 && edges().back() > 40);

        auto* histogram = driver_->find<Histogram>("binHistogram");
        const auto at = [&](double value) { return QPoint(qRound(histogram->positionOf(value)), 40); };
        driver_->drag(histogram, at(30), at(25));
        QCOMPARE(edges().front(), 25);

        clickBin(1);
        clickBin(4, Qt::ControlModifier);
        driver_->click("mergeBins");
        QCOMPARE(find("Debt ratio")->points.back(), find("Debt ratio")->points[1]);
        for (int step = 0; step < 5; ++step)
            driver_->press(&list(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(edges(), automatic);
        QVERIFY(!driver_->document().isStale());
    }

    void aTypingSlipLeavesTheCardAndTheText() {
        const QString before = points();
        select("Debt ratio");
        enter("binEdges", "20; thirty");
        QCOMPARE(points(), before);
        QCOMPARE(driver_->text("binEdges"), "20; thirty");
    }

    void editsSurviveTrainingAndSaving() {
        select("Debt ratio");
        enter("binEdges", "20; 40");
        driver_->choose("binDirection", "Rate only rises");
        select("Employment");
        driver_->click("regroupBins");
        driver_->click("branchEach");
        driver_->click("categoriesApply");
        QCOMPARE(find("Employment")->binning.valueBins(), card().columnOf(*find("Employment")).categories.size());
        enter("doubleOdds", "40");
        const QString edited = points();
        VERIFY_CONTAINS(edited, "every 40 points");

        const ModelPtr quick = driver_->document().analysis()->current().model;
        driver_->document().train(Training::Afresh);
        driver_->settle();
        QVERIFY(driver_->document().analysis()->current().model != quick);
        QCOMPARE(points(), edited);
        saveProject(driver_->path("p.coppice"), driver_->document().project(), unwatched());
        const Project read = loadProject(driver_->path("p.coppice"), unwatched());
        QVERIFY(read.setUp == driver_->document().setUp());
        QCOMPARE(plainText(cardFileGrid(CardWords(read.analysis->model("logistic")))), edited);

        driver_->click("automaticBins");
        QVERIFY(!driver_->document().settings().scorecard.bins.contains("Employment"));
    }

    void cutoffsAreSetInPointsAndKeepTheirOdds() {
        driver_->showTab("Segments");
        driver_->click("addPointCutoff");
        enter("pointCutoff1", "520");
        enter("pointDecision1", "Accept");
        QVERIFY(words().decisions() == PointDecisions({{520}, {"Decline", "Accept"}}));
        QCOMPARE(cell("bandDecisions", 0, 0), "520 or more");
        QCOMPARE(cell("scoreBands", 0, 1), "Accept");
        driver_->showTab("Scorecard");
        enter("doubleOdds", "40");
        QCOMPARE(words().decisions().cutoffs, std::vector{440});
        driver_->document().train(Training::Afresh);
        driver_->settle();
        QCOMPARE(words().decisions().cutoffs, std::vector{440});
        driver_->showTab("CAP");
        enter("cutoffScore", "440");
        const Sample& holdout = *words().experiment().holdout;
        const Buffer<int> all = card().pointsOf(card().features(), holdout.rows, unwatched());
        QCOMPARE(driver_->text("cutoffRows").toInt(), std::ranges::count_if(all, [](int each) { return each <= 440; }));
        driver_->showTab("Segments");
        driver_->showModel("Decision tree");
        QVERIFY(!driver_->find("scoreBands")->isVisible());
    }

    void scoringNewDataGivesReasonCodes() {
        const QString input =
            driver_->write("new.csv", "Amount,Purpose,Income,Debt ratio,Employment,Housing,Age,Years of credit,Late "
                                      "payments,Bureau score\n9100,Car,51000,33.3,Employed,Tenant,41,7.7,1,640\n");
        driver_->press(&list(), Qt::Key_N, Qt::ControlModifier);
        driver_->enter(input);
        driver_->enter(driver_->path("scored.csv"));
        VERIFY_CONTAINS(readFile(driver_->path("scored.csv")).left(400),
                        "score,points,reason_1,reason_2,reason_3,reason_4");
    }

    void anApplicantsPointsAddUp() {
        driver_->showTab("One applicant", "cardViews");
        enter("applicantRow", "17");
        const int lines = static_cast<int>(card().parts().characteristics.size()) + 1;
        int sum = 0;
        for (int line = 0; line < lines; ++line)
            sum += cell("applicant", line, 3).toInt();
        QCOMPARE(sum, card().pointsOf(card().features(), Rows{16}, unwatched()).front());
        QCOMPARE(cell("applicant", lines, 3).toInt(), sum);
        VERIFY_CONTAINS(driver_->text("applicantStory"), QStringLiteral("Row 17 has %1 points").arg(sum));
    }

    void theCardLeavesAsAPictureAWorkbookAndInTheReport() {
        const auto exported = [&](const char* key, const QString& format) {
            ExportRequest request;
            request.analysis = driver_->document().analysis();
            request.subject = &exportOf(key);
            request.format = format;
            saveExport(request, driver_->path("card." + format), unwatched());
            return readFile(driver_->path("card." + format));
        };
        VERIFY_CONTAINS(exported("scorecard", "svg"), "Starting points");
        const TablePtr sheet = tableIn("card.xlsx", exported("scorecard", "xlsx"));
        QCOMPARE(sheet->sheets, QStringList({"Scorecard", "Scale", "Characteristics", "Left out", "Score bands"}));
        QCOMPARE(sheet->column("Points")->numbers.front(), card().parts().startingPoints);
        VERIFY_CONTAINS(exported("report", "html"), "PSI, holdout");
    }

    void aMasterScaleIsPastedTakenFromTrainingAndUndone() {
        const auto scale = [&] { return driver_->document().settings().masterScale; };
        driver_->showTab("Validate");
        driver_->click("masterScaleButton");
        driver_->click("applyScale");
        VERIFY_CONTAINS(driver_->text("scaleProblem"), "needs a probability");
        QApplication::clipboard()->setText("Grade\tPD\nA\t4%\nB\t16%\nC\t49%\n");
        driver_->click("pasteScale");
        const QString rate = cell("masterScale", 1, 4);
        driver_->click("applyScale");
        QVERIFY(scale() == MasterScale({{{"A", 0.04}, {"B", 0.16}, {"C", 0.49}}}));
        QVERIFY(!driver_->document().isStale());

        driver_->click("masterScaleButton");
        driver_->click("scaleFromTraining");
        driver_->click("applyScale");
        QCOMPARE(percentText(scale().grades[1].probability, 2), rate);
        VERIFY_NEAR(*scale().grades[1].from, 0.08, 1e-12);
        driver_->document().undo();
        driver_->settle();
        QCOMPARE(scale().grades[1].probability, 0.16);
    }
};

const Register<ScorecardTabTest> scorecardTabTest(__FILE__);

} // namespace coppice::test

#include "scorecard_tab_test.moc"
