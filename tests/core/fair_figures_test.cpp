#include "core/analysis/assessment/profit.h"
#include "core/analysis/assessment/segments.h"
#include "core/analysis/assessment/steadiness.h"
#include "core/analysis/revisions.h"
#include "core/base/language.h"
#include "core/base/names.h"
#include "core/formats/grids/segment_grids.h"
#include "core/formats/grids/validation_grids.h"
#include "core/tree/best_bands.h"
#include "core/tree/conditions.h"
#include "core/tree/firmness.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

/// Figures and words that once misled.
class FairFiguresTest : public QObject {
    Q_OBJECT

    /// A value of x for each count, with so many positives among 1,000 rows.
    static TablePtr bookOf(const std::vector<int>& positives) {
        QByteArray text = "x,y\n";
        for (int x = 0; x < std::ssize(positives); ++x)
            text += (QByteArray::number(x) + ",1\n").repeated(positives[x]) +
                    (QByteArray::number(x) + ",0\n").repeated(1000 - positives[x]);
        return tableOf(text);
    }
    static AnalysisPtr grown(const TablePtr& table) { return analysed(table, fullyGrown(*table, "y")); }
    /// Of each leaf, from the lowest score up: d for drifted, r for reversed, or a dash.
    static QString doubtsIn(const std::vector<int>& positives) {
        const AnalysisPtr analysis =
            withNewData(*grown(bookOf({100, 200, 300, 400, 500})), *bookOf(positives), unwatched());
        const std::vector<LeafDoubt> doubts =
            leafDoubts(treeOf(analysis), 1, analysis->models[0].on(Role::NewData)->nodes);
        QString marks;
        for (const int leaf : leavesByScore(treeOf(analysis), 1))
            marks.prepend(doubts[leaf].reversedWith >= 0 ? 'r' : doubts[leaf].hasDrifted ? 'd' : '-');
        return marks;
    }
    static std::vector<Finding> findingsOn(const AnalysisPtr& analysis) {
        return validationFindings(*validate(analysis, 0, {}, unwatched()), {});
    }
    static Finding findingWith(const AnalysisPtr& analysis, const QString& words) {
        for (const Finding& finding : findingsOn(analysis))
            if (finding.text.contains(words))
                return finding;
        return {.light = Light::Unjudged, .text = "none"};
    }

private Q_SLOTS:
    void leavesAreJudgedAgainstTheMoveOfAllRows() {
        QCOMPARE(doubtsIn({110, 190, 310, 390, 510}), "-----");
        QCOMPARE(doubtsIn({53, 111, 176, 250, 333}), "-----"); // the odds have halved
        QCOMPARE(doubtsIn({100, 200, 300, 400, 700}), "----d");
        QCOMPARE(doubtsIn({100, 300, 200, 400, 500}), "-rr--");
    }

    void decisionsInTheWrongOrderAreAFinding() {
        const AnalysisPtr decided = withEdit(
            *grown(bookOf({100, 200})),
            [](const TreeEditor& editor, Progress&) {
                return editor.label(std::array{NodeLabel{1, {}, "Approve"}, NodeLabel{2, {}, "Refer"}});
            },
            unwatched());
        const Finding finding = findingWith(withNewData(*decided, *bookOf({150, 90}), unwatched()), "wrong order");
        VERIFY_CONTAINS(finding.text, "9.0% for “Refer”, but 15.0% for “Approve”");
        QCOMPARE(finding.light, Light::Red);
        QCOMPARE(findingWith(withNewData(*decided, *bookOf({50, 90}), unwatched()), "wrong order").text, "none");
    }

    void eachLightShowsItsRule() {
        QCOMPARE(rulingOn({}, &Limits::ratio, 0.29998).rule, "accuracy ratio 0.29998 < 0.3");
        QCOMPARE(rulingOn({}, &Limits::psi, 0.312).rule, "PSI 0.312 > 0.25");
        const AnalysisPtr analysis = withNewData(*grown(bookOf({100, 500})), *bookOf({100, 300}), unwatched());
        const ValidationPtr validation = validate(analysis, 0, {}, unwatched());
        const Calibration& calibration = *validation->reviews.back().calibration;
        const Ruling ruling = rulingOn(calibration, calibration.grades.back(), {});
        QCOMPARE(ruling.light, Light::Amber);
        QCOMPARE(ruling.rule, "relative gap 0.400 > 0.1 and p < 0.001 (safe side)");
        QVERIFY(!plainText(gradeGrid(*analysis->experiment, calibration, {})).contains("1.0000"));
        for (const Finding& finding : findingsOn(analysis))
            QVERIFY2(finding.light == Light::Unjudged || !finding.rule.isEmpty(), qPrintable(finding.text));
    }

    void aGroupKeepsToTheSameLimitAsASample() {
        const Figures weak{.rows = 900, .positives = 300, .accuracyRatio = 0.285, .aucError = 0.02};
        Review review;
        review.figures = weak;
        review.groups = Groups{"g", false, {{"a", "a", weak, {}}}};
        QCOMPARE(rulingOn(review, review.groups->groups[0], {}).light, Light::Amber);
    }

    void aShiftIsBlamedOnTheBandThatAddsMost() {
        const auto tableWith = [](int north, int south, int isles) {
            return tableOf("x,y\n" + QByteArray("north,0\nnorth,1\n").repeated(north) +
                           QByteArray("south,0\nsouth,1\n").repeated(south) +
                           QByteArray("isles,0\nisles,1\n").repeated(isles));
        };
        const AnalysisPtr analysis = withNewData(*grown(tableWith(500, 495, 5)), *tableWith(380, 535, 85), unwatched());
        VERIFY_CONTAINS(findingWith(analysis, "x has shifted").text, "“isles” went from 0.5% to 8.5%");
    }

    void aHoldoutByConditionHasItsStabilityJudged() {
        const TablePtr table = drawnTable("late,usage,y", 3000, [](Random& random) -> QVariantList {
            const int late = chance(random, 0.3);
            const int usage = upTo(random, 60) + 40 * late;
            return {late, usage, chance(random, usage / 100.0)};
        });
        Settings settings = settingsFor("y");
        settings.features = {"usage"};
        QCOMPARE(findingWith(analysed(table, settings), "PSI").text, "none");
        settings.holdout.condition = "late = 1";
        const AnalysisPtr analysis = analysed(table, settings);
        QCOMPARE(findingWith(analysis, "usage has shifted in the holdout").light, Light::Red);
        QCOMPARE(findingWith(analysis, "scores have shifted in the holdout").light, Light::Red);
    }

    void aScoreStaysNearItsLeafsMean() {
        const TablePtr table = drawnTable("kind,size,y", 1500, [](Random& random) -> QVariantList {
            const int kind = upTo(random, 6);
            const int size = upTo(random, 100);
            return {kind, size, std::exp(kind + size / 50.0 + random.normal())};
        });
        Settings settings = settingsFor("y");
        settings.tree.method = TreeMethod::Guided;
        settings.tree.maxLeaves = 16;
        const AnalysisPtr analysis = analysed(table, settings);
        const Tree& tree = treeOf(analysis);
        for (int id = 0; id < tree.size(); ++id) {
            const double score = tree.score(id, 0);
            VERIFY_NEAR(score, tree.nodes[id].mean, 1.000001 * tree.nodes[id].meanError());
            const auto [low, high] =
                std::ranges::minmax(tree.pathTo(id), {}, [&](int above) { return tree.nodes[above].mean; });
            QVERIFY(tree.nodes[low].mean <= score && score <= tree.nodes[high].mean);
        }
    }

    void theBestGroupsAreNoWorseThanTheListedSplit() {
        for (int seed = 0; seed < 20; ++seed) {
            const TablePtr table = drawnTable(
                "age,y", 600,
                [seed](Random& random) -> QVariantList {
                    const int age = upTo(random, 7);
                    const auto liked = Random(seed, age).below(5);
                    return {QStringLiteral("group %1").arg(age),
                            QStringLiteral("c%1").arg(chance(random, 0.4) ? liked : random.below(5))};
                },
                seed);
            const ExperimentPtr experiment = prepare(table, fullyGrown(*table, "y"), unwatched());
            const Rows& rows = experiment->training->rows;
            const Candidate listed = bestSplits(*experiment->binned, rows, experiment->growing, unwatched()).front();
            const auto offers = bestBands(*experiment->features[0], rows, *experiment->target, experiment->positive,
                                          listed.split, experiment->growing, unwatched());
            VERIFY_NEAR(offers.front()->impurity, listed.impurity, 1e-12);
        }
    }

    void theBestCutoffIsChosenInTraining() {
        const AnalysisPtr analysis =
            withNewData(*grown(bookOf({100, 400, 600})), *bookOf({350, 250, 600}), unwatched());
        const ProfitableCutoff best = profitableCutoff(analysis->models[0], *analysis->sample(Role::NewData), {10, 3});
        QVERIFY(best.isChosenInTraining);
        VERIFY_NEAR(best.share, 2.0 / 3, 1e-12);
        VERIFY_NEAR(best.profit, 850 * 10 - 2000 * 3, 1e-9);
    }

    void aSplitIsFirmOnlyIfItsFeatureStandsOut() {
        const auto winsOfFirst = [](double lead) {
            const TablePtr table = drawnTable("a,b,y", 2000, [lead](Random& random) -> QVariantList {
                const int a = upTo(random, 2);
                const int b = chance(random, 0.97) ? a : 1 - a;
                return {a, lead > 0 ? upTo(random, 2) : b, chance(random, 0.3 + 0.1 * (a + b))};
            });
            const ExperimentPtr experiment = prepare(table, fullyGrown(*table, "y"), unwatched());
            const Firmness firmness = firmnessOf(*experiment->binned, experiment->training->rows, {}, 1, unwatched());
            return firmness.wins[0] / static_cast<double>(firmness.resamples);
        };
        QCOMPARE(winsOfFirst(1), 1);
        QVERIFY(winsOfFirst(0) < 0.95);
    }

    void segmentsCountTheChosenRows() {
        Settings settings = settingsFor("Defaulted");
        settings.amount = "Amount";
        const AnalysisPtr analysis = analysed(loans(), settings);
        const auto totalOf = [&](Counted counted, const QString& title) {
            const Grid grid = segmentGrid(segmentationOf(analysis->experiment, analysis->models[0]), {}, counted);
            const auto column = std::ranges::find(grid.headings, title, &Grid::Heading::title) - grid.headings.begin();
            double sum = 0;
            for (int row = 0; row < grid.rowCount; ++row)
                sum += grid.cell(row, static_cast<int>(column)).value;
            return sum;
        };
        QCOMPARE(totalOf(Counted::All, "Rows"), 5000);
        QCOMPARE(totalOf(Counted::Holdout, "Rows"), 1500);
        const Buffer<double>& amounts = loans()->column("Amount")->numbers;
        QCOMPARE(totalOf(Counted::All, "Amount"), std::accumulate(amounts.begin(), amounts.end(), 0.0));
    }

    void mostLeavesBoundsATreeThatIsNotPruned() {
        for (const TreeMethod method : {TreeMethod::Cart, TreeMethod::Guided}) {
            Settings settings = settingsFor("Defaulted");
            settings.tree = {.method = method, .minLeaf = 5, .prune = false, .maxLeaves = 10};
            const int leaves = treeOf(analysed(loans(), settings)).leafCount();
            QVERIFY(leaves > 5 && leaves <= 10);
        }
    }

    void theTrainingRowsAreNoHoldout() {
        Settings settings = settingsFor("Defaulted");
        settings.holdout.file = "copy.csv";
        VERIFY_CONTAINS(errorOf([&] { analyse(loans(), settings, unwatched(), {nullptr, {}, loans()}); }),
                        "cannot be the holdout");
    }

    void rareRatesAreToldApart() {
        QStringList texts;
        for (const double rate : {0.0, 0.00003, 0.000412, 0.0014, 0.005, 0.00999, 0.123, 0.99997, 1.0})
            texts << percentText(rate);
        QCOMPARE(texts.join(' '), "0.0% 0.003% 0.041% 0.14% 0.5% 1.0% 12.3% 99.997% 100.0%");
    }

    void rightToLeftNamesKeepToThemselves() {
        const AnalysisPtr analysis = grown(tableOf("יתרה,y\n-7.5,a\n-2.5,b\n"));
        QCOMPARE(branchText(treeOf(analysis), 1), QString(u"\u200e\u200fיתרה\u200f\u200e ≤ -5"_qs));
        QCOMPARE(branchText(treeOf(analysis), 1, {.exact = true}), "יתרה <= -5");
        const ForMachines plain;
        QCOMPARE(quoted(QStringLiteral("יתרה")), "“יתרה”");
    }

    void longNamesAreToldApart() {
        const QString start = "How satisfied were you on your last visit with the ";
        const QString end = " of the staff at the counter of our branch";
        const QStringList told = toldApart({start + "speed" + end, "Age", start + "skill" + end}, 28);
        QVERIFY(told[0].left(14) != told[2].left(14) && told[0].contains("speed") && told[1] == "Age");
        QVERIFY(quoted(start + start + "2023") != quoted(start + start + "2024"));
    }

    void theShortSideOfAListIsNamed() {
        const AnalysisPtr analysis = grown(tableOf("item,y\nArt,a\nBinders,a\nChairs,a\nCopiers,b\nCopiers,b\n"));
        const QStringList texts = {branchText(treeOf(analysis), 1), branchText(treeOf(analysis), 2)};
        QVERIFY2(texts.contains("item: not Copiers") && texts.contains("item: Copiers"), qPrintable(texts.join('|')));
    }

    void aNegatedListSaysWhenItBarsBlanks() {
        const AnalysisPtr analysis = grown(tableOf("item,y\nArt,a\nBinders,a\nChairs,a\nCopiers,b\nCopiers,b\n,b\n"));
        const QStringList texts = {branchText(treeOf(analysis), 1), branchText(treeOf(analysis), 2)};
        QVERIFY2(texts.contains("item: known, but not Copiers"), qPrintable(texts.join('|')));
    }

    void listsInARuleAreBracketed() {
        const AnalysisPtr analysis = grown(
            tableOf("Line,Support,y\nDSL,No,b\nNo,No,b\nDSL,Yes,a\nNo,Yes,a\nFibre,No,a\nFibre,No,a\nFibre,No,a\n"));
        VERIFY_CONTAINS(ruleText(treeOf(analysis), leavesByScore(treeOf(analysis), 1).front()), "(Line: DSL, No)");
    }
};

const Register<FairFiguresTest> fairFiguresTest(__FILE__);

} // namespace coppice::test

#include "fair_figures_test.moc"
