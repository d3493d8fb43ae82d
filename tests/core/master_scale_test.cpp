#include "core/analysis/settings/setting_table.h"
#include "core/analysis/wording/score_words.h"
#include "core/metrics/edges.h"
#include "core/validation/findings.h"
#include "core/validation/validation.h"
#include "core/workflow/grading.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class MasterScaleTest : public QObject {
    Q_OBJECT

    /// A tree, and beside it the grade as the current model.
    static AnalysisPtr graded(const MasterScale& scale) {
        const TablePtr table = drawnTable("grade,x,bad", 3000, [](Random& random) -> QVariantList {
            const int rank = upTo(random, 3);
            return {QString(QChar('A' + rank)), upTo(random, 9), chance(random, 0.05 + 0.1 * rank)};
        });
        SetUp setUp = setUpOf(settingsFor("bad"), {"tree"}, {{"grade"}});
        setUp.models[1].settings.masterScale = scale;
        setUp.current = 1;
        return analysed(table, setUp);
    }
    static ValidationPtr validated(const AnalysisPtr& analysis) {
        return validate(analysis, analysis->currentIndex, {}, unwatched());
    }
    static QString pasted(const QString& text) {
        QStringList items;
        for (const MasterScale::Grade& grade : readMasterGrades(text.split('\n')))
            items << grade.name + '=' + exactText(grade.probability);
        return items.join(' ');
    }

private Q_SLOTS:
    void aGradeIsTestedAgainstItsScaleOnAllRows() {
        const ValidationPtr validation = validated(graded({{{"a", 0.05}, {"B", 0.15}, {"C", 0.1}}}));
        const Review& review = validation->reviews.front();
        QCOMPARE(review.key, "all rows");
        QCOMPARE(review.calibration->whole.rows, 3000);
        for (const Finding& finding : validationFindings(*validation, {}))
            QVERIFY2(!finding.text.contains("holdout"), qPrintable(finding.text));
        const std::vector<Grade>& grades = review.calibration->grades;
        VERIFY_NEAR(grades[0].predicted, 0.05, 1e-12);
        QVERIFY(grades[1].jeffreysP > 0.01 && grades[2].jeffreysP < 1e-9);
    }

    void ratesFromTrainingAreTestedOnTheHoldoutAlone() {
        const ValidationPtr validation = validated(graded({{{"A", 0.05}, {"B", 0.15}}, true}));
        QCOMPARE(validation->reviews.front().rows, 900);
        QCOMPARE(validation->reviews.front().calibration->grades.size(), 2);
        VERIFY_CONTAINS(validation->notes.join(' '), "no probability for “C”");
    }

    void aProbabilityFallsIntoTheNearestGrade() {
        Settings settings = settingsFor("Defaulted");
        settings.kind = "logistic";
        settings.masterScale = {{{"Low", 0.04}, {"Middle", 0.16}, {"High", 0.49}}};
        const AnalysisPtr analysis = analysed(loans(), settings);
        const Buffer<double>& scores = analysis->current().on(Role::Holdout)->rowScores;
        const std::vector<Grade> grades = validated(analysis)->reviews.front().calibration->grades;
        QCOMPARE(grades[0].rows, std::ranges::count_if(scores, [](double score) { return score < 0.08; }));
        QCOMPARE(grades[2].rows, std::ranges::count_if(scores, [](double score) { return score >= 0.28; }));
        QCOMPARE(grades[2].key, "High");
        VERIFY_NEAR(grades[2].predicted, 0.49, 1e-12);
    }

    void anyScoreStartsFromItsTenths() {
        const AnalysisPtr analysis = analysed(loans(), asScore(settingsFor("Defaulted"), {"Bureau score", true}));
        MasterScale scale = startingScale(*analysis);
        for (MasterScale::Grade& grade : scale.grades)
            grade.probability = 0.1;
        const std::vector<Grade> grades = gradesInTraining(*analysis, scale, unwatched());
        QCOMPARE(grades.size(), 10);
        for (const Grade& grade : grades)
            VERIFY_NEAR(grade.share, 0.1, 0.01);
        QVERIFY(grades.front().observed < grades.back().observed);
        scale.grades[3].from.reset();
        VERIFY_CONTAINS(errorOf([&] { gradesInTraining(*analysis, scale, unwatched()); }), "where grade “4” starts");
    }

    void aScaleIsReadAsSpreadsheetsCopyIt() {
        QCOMPARE(pasted("Grade\tPD\r\nAA+\t0.07%\r\nB 1\t2,5 %\r\n"), "AA+=" + exactText(0.0007) + " B 1=0.025");
        QCOMPARE(pasted("1;0.01\n2;0.2"), "1=0.01 2=0.2");
        QCOMPARE(pasted("A,0.5\nB,4"), "A=0.005 B=0.04");
        QCOMPARE(pasted("0,5%\n12%"), "=0.005 =0.12");
        VERIFY_CONTAINS(errorOf([] { pasted("A\t1%\nB\thigh"); }), "B high");
    }

    void flagsGiveBackTheSettingsThatTheyCameFrom() {
        Settings settings;
        settings.masterScale = {{{"A, or=so", 0.01}, {"B", 0.025, -640}}};
        settings.scorecard.bins = {{"a=b", {{"x,y", "p|q"}, {"back\\"}}}, {"none", {}}};
        settings.scorecard.characteristics = {"a=b", "c, d"};
        settings.scorecard.missingWith = {{"c, d", 2}};
        Settings parsed;
        for (const Setting& setting : settingTable())
            if (setting.learners == QStringList("logistic") || setting.key == QString("master_scale"))
                for (const QString& word : setting.value.words(settings))
                    setting.value.parse(word, parsed);
        QVERIFY(parsed == settings);
    }

    void aCutoffReadsInTheModelsOwnTerms() {
        const AnalysisPtr analysis = graded({});
        const ScoreWords words(analysis->current());
        const Ranking& ranking = *analysis->current().on(Role::Holdout)->ranking;
        QCOMPARE(words.cutoff(ranking, 0.5), "B or worse");
        QCOMPARE(words.cutoff(ranking, shareScoring(ranking, *words.scoreOfGrade("c"))), "C or worse");
    }
};

const Register<MasterScaleTest> masterScaleTest(__FILE__);

} // namespace coppice::test

#include "master_scale_test.moc"
