#include "core/strategy/appraisal.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include "ui/widgets/grid_view.h"

#include <QLineEdit>

namespace coppice::test {

class StrategyViewTest : public QObject {
    Q_OBJECT

    void fill(const char* id, const QString& text) const {
        driver_->type(driver_->find(id), text);
        driver_->press(driver_->find(id), Qt::Key_Return);
    }
    const Strategy& strategy() const { return strategyOf(*driver_->document().analysis()); }
    AppraisalPtr appraisal() const { return appraise(driver_->document().analysis(), unwatched()); }
    int rowsOf(const char* id) const { return driver_->find<GridView>(id)->model()->rowCount(); }

    std::unique_ptr<WindowDriver> driver_;

private Q_SLOTS:
    void init() {
        driver_ = std::make_unique<WindowDriver>(QSize(1366, 740));
        driver_->openLoans();
        driver_->showTab("Compare");
        driver_->showTab("Decisions", "compareViews");
        fill("valueTerm1Text", "Amount");
        fill("valueTerm2Text", "10%");
        fill("valueTerm3Text", "60%");
    }
    void cleanup() { driver_.reset(); }

    void aRuleInForceIsComparedAtItsApprovalRateAndPutOnASlide() {
        QCOMPARE(strategy().values.front().formula,
                 "CASE WHEN Defaulted = 'Yes' THEN -0.6 * Amount ELSE 0.1 * Amount END");
        driver_->choose("champion", "A rule");
        driver_->type(driver_->find("championRule"), "where \"Bureau score\" < 620"); // without Enter
        driver_->click("matchRate");
        const AppraisalPtr made = appraisal();
        VERIFY_NEAR(made->samples[0].byDecision[0].rows, made->samples[0].byChampion[0].rows,
                    0.01 * made->samples[0].all.rows);
        QVERIFY(driver_->find("matchNote")->isVisible());
        VERIFY_CONTAINS(driver_->text("strategyFinding"), "95% interval");
        VERIFY_CONTAINS(driver_->text("strategyRemarks"), "only for those who were accepted");
        VERIFY_CONTAINS(driver_->text("swapText"), "Bureau score");
        driver_->click("showSwapRows");
        QCOMPARE(static_cast<double>(rowsOf("swapRows")), made->judged().swaps[0][1].rows);
        driver_->click("closeSwapRows");

        driver_->press(Qt::Key_E, Qt::ControlModifier);
        driver_->type(driver_->find("exportPath"), driver_->path("gain.svg"));
        driver_->click("exportSave");
        VERIFY_CONTAINS(readFile(driver_->path("gain.svg")), "Who is treated differently");
    }

    void bestDecisionsKeepALimitAndAPinAndCanBeUndone() {
        fill("decisionLimit1", "10");
        driver_->click("bestDecisions");
        const AppraisalPtr limited = appraisal();
        QVERIFY(limited->samples[0].byDecision[1].rows > 0 &&
                limited->samples[0].byDecision[1].rows <= 0.1 * limited->samples[0].all.rows);
        driver_->choose("strategyView", "By segment");
        driver_->clickItem(driver_->find<GridView>("segmentValues"), 0);
        driver_->click("pinSegment");
        const int pinned = *decisionsOf(driver_->document().analysis()->current()).pinned.begin();
        driver_->choose("decisionLimit1Choice", "Decline at least");
        fill("decisionLimit1", "100");
        driver_->click("bestDecisions");
        VERIFY_CONTAINS(driver_->banner(), "unpin a segment");
        QCOMPARE(driver_->document().tree()->nodes[pinned].decision, "Approve");
        while (!strategy().limits.empty()) {
            driver_->document().undo();
            driver_->settle();
        }
        QVERIFY(driver_->text("decisionLimit1").isEmpty() && driver_->document().tree()->decisions().isEmpty());
    }

    void aWrongFormulaIsNamedAndCanBeMended() {
        driver_->click("bestDecisions");
        fill("valueTerm1Text", "Income");
        VERIFY_CONTAINS(driver_->text("strategyRemarks"), "“Approve” is missing in ");
        fill("valueTerm1Text", "1000");
        VERIFY_CONTAINS(driver_->text("strategyFinding"), "are worth");
    }

    void rulesGroupsAndTheCutoffAreSetHere() {
        driver_->click("bestDecisions");
        fill("firstRule1ChoiceText", "Refer");
        fill("firstRule1", "Age < 25");
        fill("fallbackText", "Refer");
        VERIFY_CONTAINS(driver_->text("strategyRemarks"),
                        "First, Refer where Age < 25. A row with an unknown value gets Refer.");
        driver_->click("valueChart");
        QVERIFY(driver_->focus().chosenCutoff() > 0.4 && driver_->focus().chosenCutoff() < 0.6);
        driver_->choose("strategyView", "By group");
        driver_->choose("decisionsBy", "Housing");
        VERIFY_CONTAINS(driver_->text("decisionGroupsText"), "the lowest share over the highest");
        QCOMPARE(rowsOf("decisionGroups"), driver_->document().table()->column("Housing")->categories.size());
    }
};

const Register<StrategyViewTest> strategyViewSuite(__FILE__);

} // namespace coppice::test

#include "strategy_view_test.moc"
