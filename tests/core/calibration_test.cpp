#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/study/sampling.h"
#include "core/formats/text/json.h"
#include "core/metrics/chance.h"
#include "core/validation/findings.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QJsonArray>

namespace coppice::test {

/// Calibration, groups and folds: the figures that need outcomes.
class CalibrationTest : public QObject {
    Q_OBJECT

    static Settings scoring(const ScoreChoice& score) { return asScore(settingsFor("y"), score); }
    static ValidationPtr validated(const TablePtr& table, const Settings& settings, const QString& by = {},
                                   Period period = Period::Quarter) {
        return validate(analysed(table, settings), 0, {by, period, {}}, unwatched());
    }
    static Calibration calibrated(const TablePtr& table, const Settings& settings) {
        return validated(table, settings)->reviews.front().calibration.value();
    }
    /// Grades A and C are at the 1% critical counts of the Basel Committee's Working Paper 14.
    static TablePtr gradedTable(bool asCounts = false) {
        QByteArray text = "grade,pd,y,n\n";
        for (const auto& [start, rows, bad] : {std::tuple("A,0.01", 100, 5), std::tuple("B,0.02", 1000, 19),
                                               std::tuple("C,0.05", 1000, 68), std::tuple("D,0.2", 400, 70)})
            for (const auto& [outcome, cases] : {std::pair(",1,", bad), std::pair(",0,", rows - bad)})
                text += (QByteArray(start) + outcome + QByteArray::number(cases) + '\n').repeated(asCounts ? 1 : cases);
        return tableOf(text);
    }
    /// `p` is each row's true probability. It has ties, and `g` has missing values.
    static TablePtr honestTable(int rows, std::uint64_t seed) {
        return drawnTable(
            "p,g,w,y", rows,
            [](Random& random) -> QVariantList {
                const double p = (1 + upTo(random, 60)) / 100.0;
                return {p, QStringList{"north", "south", "east", ""}[upTo(random, 4)], 1 + upTo(random, 4),
                        chance(random, p)};
            },
            seed);
    }
    /// Over all pairs of a positive and another row.
    static double ratioByPairs(const Table& table, const Rows& rows, bool isWeighted) {
        const auto& p = table.column("p")->numbers;
        const auto& w = table.column("w")->numbers;
        const auto& y = table.column("y")->numbers;
        double lead = 0;
        double pairs = 0;
        for (const Row bad : rows) {
            for (const Row good : rows) {
                const double weight = y[bad] * (1 - y[good]) * (isWeighted ? w[bad] * w[good] : 1);
                lead += p[bad] == p[good] ? 0 : std::copysign(weight, p[bad] - p[good]);
                pairs += weight;
            }
        }
        return lead / pairs;
    }

private Q_SLOTS:
    /// The figures are those of scipy.stats: beta.cdf, binom.sf, beta.ppf and chi2.sf.
    void gradesMatchSciPy() {
        for (const bool asCounts : {false, true}) {
            Settings settings = scoring({"pd", false, true, "grade"});
            if (asCounts)
                settings.weights = {"n", WeightKind::Count, {}};
            const Calibration got = calibrated(gradedTable(asCounts), settings);
            const std::vector<std::array<double, 4>> wanted = {
                {0.00138336290014, 0.00343232158775, 0.0193318119859, 0.106100073883},
                {0.575764235834, 0.620287057731, 0.0118669141274, 0.028906464642},
                {0.00616253480973, 0.00740771619919, 0.0536335974331, 0.0848616640982},
                {0.895764592563, 0.906992700778, 0.140173475681, 0.214509206488}};
            QCOMPARE(got.grades.size(), wanted.size());
            for (std::size_t index = 0; index < wanted.size(); ++index) {
                const Grade& grade = got.grades[index];
                const std::array own = {grade.jeffreysP, grade.binomialP, grade.low, grade.high};
                for (std::size_t figure = 0; figure < own.size(); ++figure)
                    VERIFY_NEAR(own[figure], wanted[index][figure], 1e-10);
            }
            VERIFY_NEAR(got.hosmerLemeshow, 24.59618920136, 1e-9);
            VERIFY_NEAR(got.hosmerLemeshowP, 6.06449713381e-05, 1e-14);
            VERIFY_NEAR(got.brier, 0.0581, 1e-12);
            VERIFY_NEAR(got.concentration, 1 + std::log(0.04 * 0.04 + 2 * 0.4 * 0.4 + 0.16 * 0.16) / std::log(4),
                        1e-12);
        }
    }

    void certainPredictionsGiveNumbers() {
        QCOMPARE(binomialP(10, 0, 0), 1);
        QCOMPARE(binomialP(10, 1, 0), 0);
        QCOMPARE(jeffreysP(10, 10, 1), 1);
        const Calibration got = calibrated(tableOf("p,y\n0,0\n0,1\n1,1\n,1\n"), scoring({"p", false, true}));
        QCOMPARE(got.unscored, 1);
        QCOMPARE(got.hosmerLemeshowP, 0);
        QCOMPARE(got.brier, 1.0 / 3);
    }

    void everyGradingAgreesWithSumsOverRows() {
        for (int seed = 0; seed < 8; ++seed) {
            const TablePtr table = honestTable(600, seed);
            Settings settings = scoring({"p", false, true, seed % 4 < 2 ? "g" : ""});
            settings.weights.column = seed % 2 == 0 ? "w" : "";
            const Calibration got = calibrated(table, settings);
            std::array<double, 4> sums{};
            for (const Row row : allRows(table->rowCount())) {
                const double w = seed % 2 == 0 ? table->column("w")->numbers[row] : 1;
                const double p = table->column("p")->numbers[row];
                const double y = table->column("y")->numbers[row];
                sums = {sums[0] + w, sums[1] + w * p, sums[2] + w * y, sums[3] + w * (p - y) * (p - y)};
            }
            std::array<double, 3> ofGrades{};
            for (const Grade& grade : got.grades)
                ofGrades = {ofGrades[0] + grade.rows, ofGrades[1] + grade.share * grade.predicted,
                            ofGrades[2] + grade.share * grade.observed};
            QCOMPARE(got.grades.size(), seed % 4 < 2 ? 4 : 10);
            QCOMPARE(ofGrades[0], 600);
            VERIFY_NEAR(ofGrades[1], sums[1] / sums[0], 1e-10);
            VERIFY_NEAR(ofGrades[2], sums[2] / sums[0], 1e-10);
            VERIFY_NEAR(got.brier, sums[3] / sums[0], 1e-10);
        }
    }

    void aTreesGradesAreItsLeaves() {
        const ValidationPtr validation = validated(loans(), settingsFor("Defaulted"));
        const Calibration& got = validation->reviews.front().calibration.value();
        const Tree& tree = treeOf(validation->analysis);
        const NodeTallies& holdout = validation->result().on(Role::Holdout)->nodes;
        QCOMPARE(std::ssize(got.grades), tree.leafCount());
        QVERIFY(std::ranges::is_sorted(got.grades, {}, &Grade::predicted));
        for (const Grade& grade : got.grades) {
            QCOMPARE(grade.key.toInt(), tree.number(grade.node));
            QCOMPARE(grade.predicted, tree.score(grade.node, validation->analysis->experiment->positive));
            QCOMPARE(grade.observed, holdout.rate(grade.node));
        }
    }

    /// A true probability should fail a test at the 5% level about one time in twenty, however uneven the weights.
    void weightedTestsKeepTheirLevel() {
        int alarms = 0;
        int tests = 0;
        for (int seed = 0; seed < 40; ++seed) {
            Settings settings = scoring({"p", false, true});
            settings.weights.column = "w";
            for (const Grade& grade : calibrated(honestTable(1000, seed), settings).grades) {
                alarms += static_cast<int>(grade.jeffreysP < 0.05);
                ++tests;
            }
        }
        VERIFY_NEAR(static_cast<double>(alarms) / tests, 0.05, 0.025);
    }

    void aPlainScoreIsNotTestedAndAFalseProbabilityIsRefused() {
        const ValidationPtr plain = validated(gradedTable(), scoring({"grade"}));
        const Calibration& got = plain->reviews.front().calibration.value();
        QVERIFY(!got.isTested && std::isnan(got.brier) && got.grading == Grading::Column);
        QCOMPARE(got.grades[2].observed, 0.068);
        VERIFY_CONTAINS(plain->notes.join(' '), "not probabilities");
        VERIFY_CONTAINS(errorOf([] { analysed(tableOf("p,y\n0.5,0\n12,1\n"), scoring({"p", false, true})); }),
                        "is 12 in row 2");
    }

    void groupsAgreeWithCountingPairs() {
        for (const bool isWeighted : {false, true}) {
            const TablePtr table = honestTable(400, 3);
            Settings settings = scoring({"p"});
            settings.weights.column = isWeighted ? "w" : "";
            const Groups got = validated(table, settings, "g")->reviews.front().groups.value();
            QCOMPARE(got.groups.size(), 4);
            QCOMPARE(got.groups.back().title, "Missing");
            for (const RankedGroup& group : got.groups) {
                Rows rows = allRows(table->rowCount());
                std::erase_if(rows, [&](Row row) { return table->column("g")->text(row) != group.key; });
                QCOMPARE(group.figures.rows, rows.size());
                VERIFY_NEAR(group.figures.accuracyRatio, ratioByPairs(*table, rows, isWeighted), 1e-10);
            }
        }
    }

    void periodsAreNamedAndInOrder() {
        const TablePtr table =
            tableOf("day,s,y\n2024-04-01,1,1\n2024-03-31,2,1\n1969-12-31,1,0\n,1,0\n2024-01-01,1,0\n");
        const auto keys = [&](Period period) {
            const ValidationPtr validation = validated(table, scoring({"s"}), "day", period);
            QStringList list;
            for (const RankedGroup& group : validation->reviews.front().groups->groups)
                list << group.key;
            return list.join(' ');
        };
        QCOMPARE(keys(Period::Month), "1969-12 2024-01 2024-03 2024-04 ");
        QCOMPARE(keys(Period::Quarter), "1969-Q4 2024-Q1 2024-Q2 ");
        QCOMPARE(keys(Period::Year), "1969 2024 ");
    }

    void findingsComeWorstFirstAndFollowTheLimits() {
        const ValidationPtr validation = validated(gradedTable(), scoring({"pd", false, true, "grade"}));
        const auto about = [&](const QString& grade, const Limits& limits) {
            const std::vector<Finding> findings = validationFindings(*validation, limits);
            const auto found = std::ranges::find(findings, grade, &Finding::subject);
            return found == findings.end() ? QString() : lights().key(found->light) + ": " + found->text;
        };
        QCOMPARE(about("C", {}),
                 "amber: Grade C has a higher rate of y = 1 than predicted in table.csv (6.8% against 5.0%).");
        QVERIFY(about("A", {}).startsWith("red") && about("B", {}).isEmpty());
        QVERIFY(std::ranges::is_sorted(validationFindings(*validation, {}), {}, &Finding::light));
        QVERIFY(about("C", {.pValue = {0.2, 0.1}}).startsWith("red"));
        QCOMPARE(about("A", {.leastRows = 101}), "");
    }

    void tooFewRowsAreSaidAndNotJudged() {
        const ValidationPtr validation = validated(honestTable(20, 1), scoring({"p", false, true}), "g");
        const std::vector<Finding> findings = validationFindings(*validation, {});
        QCOMPARE(findings.size(), 3);
        for (const Finding& finding : findings)
            QVERIFY2(finding.light == Light::TooFew, qPrintable(finding.text));
    }

    void eachFoldIsAWholeTrainingOfItsOwn() {
        const TablePtr table = honestTable(500, 5);
        Settings settings = settingsFor("y");
        settings.folds = 4;
        const AnalysisPtr analysis = analysed(table, settings);
        const CrossValidation& got = *analysis->models.front().crossValidated;
        const std::vector<std::uint8_t> folds =
            drawFolds(*analysis->experiment->target, allRows(500), 4, settings.seed);
        auto marked = std::make_shared<Table>(*table);
        marked->columns.push_back(
            std::make_shared<Column>(Column{"fold", ColumnType::Number, {folds.begin(), folds.end()}, {}, {}}));
        double sum = 0;
        for (int fold = 0; fold < 4; ++fold) {
            Settings own = settingsFor("y");
            own.ignored = {"fold"};
            own.holdout.condition = QStringLiteral("fold = %1").arg(fold);
            const double ratio = analysed(marked, own)->models.front().on(Role::Holdout)->figures.accuracyRatio;
            QCOMPARE(got.perFold.at(fold), ratio);
            sum += ratio;
        }
        QCOMPARE(got.accuracyRatio(), sum / 4);
        QCOMPARE(trainingJson(*analysis, unwatched())["models"][0]["cross_validated"]
                     .toObject()["per_fold"]
                     .toArray()
                     .size(),
                 4);
    }

    void foldsAreOfferedWhenPositivesAreFewAndKeptWhileTheyHold() {
        const auto offers = [](const AnalysisPtr& analysis) {
            return std::ranges::any_of(validationFindings(*validate(analysis, 0, {}, unwatched()), {}),
                                       &Finding::offersFolds);
        };
        const TablePtr table = honestTable(300, 1);
        Settings settings = settingsFor("y");
        const AnalysisPtr plain = analysed(table, settings);
        QVERIFY(offers(plain) && !offers(analysed(honestTable(3000, 1), settings)));
        settings.folds = usualFolds;
        const AnalysisPtr folded = analysed(table, settings, plain);
        QVERIFY(!offers(folded) && folded->tree() == plain->tree());
        QCOMPARE(analysed(table, settings, folded)->models[0].crossValidated, folded->models[0].crossValidated);
        settings.tree.maxDepth = 1;
        QVERIFY(analysed(table, settings, folded)->models[0].crossValidated != folded->models[0].crossValidated);
        settings.folds = 100;
        VERIFY_CONTAINS(errorOf([&] { analysed(honestTable(150, 1), settings); }), "Choose fewer folds");
    }
};

const Register<CalibrationTest> calibrationTest(__FILE__);

} // namespace coppice::test

#include "calibration_test.moc"
