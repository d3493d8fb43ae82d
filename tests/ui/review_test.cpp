#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/synthetic_text.h"
#include "tests/support/tables.h"

namespace coppice::test {

class ReviewTest : public QObject {
    Q_OBJECT

    /// Synthetic, with a leak, a date of issue in SAS's days, a telling category and codes for missing.
    static QByteArray rawLoans() {
        return syntheticText("income,issue_date,state,collector,default", 600, [](int row, Random& random) {
            const int income = 20 + static_cast<int>(random.below(60));
            const bool bad = random.below(200) < 100U - income;
            const QString collector = bad && random.below(2) == 0 ? "agency" : "branch";
            return QStringLiteral("%1,%2,%3,%4,%5")
                .arg(row % 10 == 0 ? -999 : income)
                .arg(19'000 + row / 2)
                .arg(bad ? "closed" : "running", collector)
                .arg(bad ? 1 : 0);
        });
    }
    static void clickCorrection(const WindowDriver& driver, const QString& key) {
        driver.review();
        for (QPushButton* link : driver.find("review")->findChildren<QPushButton*>("correction"))
            if (link->isVisible() && link->accessibleDescription() == key) {
                driver.click(link);
                return;
            }
        QFAIL(qPrintable("no correction " + key));
    }
    static QStringList learnedFrom(const WindowDriver& driver) {
        if (driver.document().isStale())
            driver.click("trainButton");
        return driver.document().analysis()->experiment->featureNames();
    }

private Q_SLOTS:
    void opensOnceAndOneClickPutsAColumnBack() {
        const WindowDriver driver;
        driver.drop(driver.write("loans.csv", rawLoans()));
        QTRY_VERIFY(driver.find("review")->isVisible());
        VERIFY_CONTAINS(driver.text("openReview"), "3 corrections · 2 questions");
        QCOMPARE(learnedFrom(driver), QStringList({"income", "collector"}));

        clickCorrection(driver, "restates_outcome=state");
        QCOMPARE(learnedFrom(driver), QStringList({"income", "state", "collector"}));
        VERIFY_CONTAINS(driver.review(), "The model uses it anyway.");
        VERIFY_CONTAINS(driver.text("openReview"), "1 feature gives the outcome away");
        driver.click("closeReview");
        while (driver.document().features().contains("state"))
            driver.press(&driver.window(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(learnedFrom(driver), QStringList({"income", "collector"}));
        QVERIFY(!driver.find("review")->isVisible());
    }

    void aCorrectionOfValuesIsTakenBackAndUndoMakesItAgain() {
        const WindowDriver driver;
        driver.drop(driver.write("loans.csv", rawLoans()));
        const auto first = [&] { return driver.document().table()->column("income")->text(0); };
        QCOMPARE(first(), "");
        clickCorrection(driver, "missing_codes=income");
        QCOMPARE(first(), "-999");
        for (int step = 0; step < 2 && !first().isEmpty(); ++step)
            driver.press(&driver.window(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(first(), "");
    }

    void questionsStayUntilTheyAreAnswered() {
        const WindowDriver driver;
        driver.drop(driver.write("loans.csv", rawLoans()));
        driver.followInReview("Why?");
        VERIFY_CONTAINS(driver.review(), "of that class");
        driver.followInReview("SAS or Stata:\n2012-01-08 to 2012-11-02");
        QCOMPARE(driver.document().table()->column("issue_date")->text(0), "2012-01-08");
        driver.followInReview("Yes: keep it");
        QVERIFY(!driver.text("openReview").contains("question"));
        driver.followInReview("Ask again");
        driver.followInReview("No: leave it out");
        driver.followInReview("Test on the latest rows");
        QCOMPARE(learnedFrom(driver), QStringList("income"));
        QCOMPARE(driver.document().analysis()->experiment->holdout->rows.front(), 420U);
    }

    void theFeaturesFollowTheTarget() {
        const WindowDriver driver;
        driver.drop(driver.write("loans.csv", rawLoans()));
        driver.choose("target", "income");
        QCOMPARE(driver.document().features(), QStringList({"state", "collector", "default"}));
    }

    void withoutAnEvidentTargetItAsks() {
        const WindowDriver driver;
        driver.drop(driver.write("t.csv", syntheticText("a,b", 80, [](int row, Random& random) {
                                     return QStringLiteral("%1,%2").arg(random.normal()).arg(row * 7 % 31);
                                 })));
        QCOMPARE(driver.text("openReview"), "Review the data");
        QCOMPARE(driver.document().settings().target, "");
        driver.click("trainButton");
        VERIFY_CONTAINS(driver.banner(), "Choose the target first");
        driver.choose("target", "b");
        driver.click("trainButton");
        QVERIFY(driver.document().tree()->isGuided());
    }

    void anOldProjectIsCorrectedOnlyOnRequest() {
        const WindowDriver driver;
        driver.drop(QString(COPPICE_FIXTURES "/version-2/regression.coppice"));
        QVERIFY(!driver.document().table()->isCorrected && !driver.document().isStale());
        driver.followInReview("Look for corrections");
        QVERIFY(driver.document().table()->isCorrected);
    }
};

const Register<ReviewTest> reviewTest(__FILE__);

} // namespace coppice::test

#include "review_test.moc"
