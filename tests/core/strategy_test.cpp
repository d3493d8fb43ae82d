#include "core/analysis/revisions.h"
#include "core/formats/project/project.h"
#include "core/formats/scoring/scored_rows.h"
#include "core/formats/sql/sql.h"
#include "core/formats/strategy/strategy_text.h"
#include "core/strategy/allocation.h"
#include "core/strategy/best_decisions.h"
#include "core/strategy/swap_set.h"
#include "core/strategy/value_schemes.h"
#include "core/workflow/model_file.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QSqlError>
#include <QTemporaryDir>

namespace coppice::test {

class StrategyTest : public QObject {
    Q_OBJECT

    /// Synthetic loans whose risk rises with x and the grade. Those of the last two months cannot have gone bad yet.
    static QByteArray book(int rows, int seed) {
        Random random(seed);
        QByteArray text = "x,grade,amount,w,day,bad\n";
        for (int row = 0; row < rows; ++row) {
            const auto x = static_cast<int>(random.below(50));
            const auto grade = static_cast<int>(random.below(4));
            const int month = 1 + row % 12;
            const bool isBad = static_cast<int>(random.below(200)) < x + 10 * grade && month <= 10;
            text += QString("%1,%2,%3,%4,2024-%5-15,%6\n")
                        .arg(x)
                        .arg(QChar('A' + grade))
                        .arg(100 + random.below(900))
                        .arg(1 + random.below(4))
                        .arg(month, 2, 10, QChar('0'))
                        .arg(isBad ? 1 : 0)
                        .toUtf8();
        }
        return text;
    }
    static AnalysisPtr lending(const QString& kind, const std::function<void(Strategy&)>& change = {},
                               const QString& weight = {}) {
        Settings settings = settingsFor("bad");
        settings.kind = kind;
        settings.features = QStringList{"grade", "x"};
        settings.weights.column = weight;
        settings.tree.method = TreeMethod::Cart;
        settings.tree.maxDepth = 4;
        settings.tree.prune = false;
        settings.forest.trees = 10;
        const AnalysisPtr analysis = analysed(tableOf(book(3000, 1)), settings);
        Strategy strategy = valuedBy({}, valueSchemes().front(), {"amount", "15%", "0.6"}, *analysis->experiment);
        if (change)
            change(strategy);
        return withStrategy(*analysis, strategy);
    }
    static AnalysisPtr reopened(const Project& project) {
        const QTemporaryDir folder;
        saveProject(folder.filePath("p.coppice"), project, unwatched());
        return loadProject(folder.filePath("p.coppice"), unwatched()).analysis;
    }
    static AnalysisPtr reopened(const AnalysisPtr& analysis) {
        return reopened(Project{analysis->experiment->table, analysis->experiment->settings, analysis});
    }
    static Allocation randomProblem(Random& random, bool isRagged) {
        Allocation problem;
        problem.options.resize(1 + random.below(7));
        problem.budgets.resize(random.below(3));
        const std::size_t usual = 2 + random.below(2);
        const auto any = [&](int least, int most) {
            return least + static_cast<double>(random.below(most - least + 1));
        };
        for (std::vector<Allocation::Option>& options : problem.options) {
            options.resize(isRagged ? 1 + random.below(3) : usual);
            for (Allocation::Option& option : options) {
                option.value = any(-20, 20);
                for (std::size_t limit = 0; limit < problem.budgets.size(); ++limit)
                    option.costs.push_back(any(-3, 9));
            }
        }
        for (double& budget : problem.budgets)
            budget = any(0, 20);
        return problem;
    }
    /// Minus infinity if the choices break a budget, or with `inRuns`, return to an option.
    static double worthOf(const Allocation& problem, const std::vector<int>& choices, bool inRuns) {
        double value = 0;
        std::vector<double> room = problem.budgets;
        std::set<int> used;
        for (std::size_t unit = 0; unit < choices.size(); ++unit) {
            if (!used.insert(choices[unit]).second && inRuns && choices[unit] != choices[unit - 1])
                return -HUGE_VAL;
            value += problem.options[unit][choices[unit]].value;
            std::ranges::transform(room, problem.options[unit][choices[unit]].costs, room.begin(), std::minus());
        }
        return std::ranges::any_of(room, [](double left) { return left < 0; }) ? -HUGE_VAL : value;
    }

    static constexpr auto byGrade = "CASE WHEN grade = 'D' THEN 'Decline' ELSE 'approve' END";

private Q_SLOTS:
    void theOptimisersAgreeWithBruteForce() {
        for (int seed = 0; seed < 600; ++seed) {
            Random random(seed);
            const bool inRuns = seed % 2 == 0;
            const Allocation problem = randomProblem(random, !inRuns);
            double best = -HUGE_VAL;
            std::vector<int> choices(problem.options.size());
            for (std::size_t unit = 0; unit < choices.size();) {
                best = std::max(best, worthOf(problem, choices, inRuns));
                for (unit = 0; unit < choices.size() && ++choices[unit] == std::ssize(problem.options[unit]); ++unit)
                    choices[unit] = 0;
            }
            const auto found = inRuns ? bestRuns(problem, unwatched()) : bestAllocation(problem, unwatched());
            QCOMPARE(found ? worthOf(problem, *found, inRuns) : -HUGE_VAL, best);
        }
    }

    void figuresAreSumsOverTheScoredRows_data() {
        QTest::addColumn<QString>("weight");
        QTest::newRow("tree") << "";
        QTest::newRow("logistic") << "w";
        QTest::newRow("forest") << "";
    }
    void figuresAreSumsOverTheScoredRows() {
        QFETCH(const QString, weight);
        const auto change = [](Strategy& strategy) {
            strategy.champion = byGrade;
            strategy.firstRules = {{"Decline", "amount > 950"}};
        };
        const AnalysisPtr analysis =
            reopened(withBestDecisions(lending(QTest::currentDataTag(), change, weight), unwatched()));
        const Table& table = *analysis->experiment->table;
        const ScoredRows scored(*analysis, analysis->current(), table, unwatched());
        double value = 0, total = 0, gain = 0, swapped = 0;
        std::vector<std::pair<double, double>> gains;
        for (const Row row : analysis->experiment->holdout->rows) {
            const double amount = table.column("amount")->numbers[row];
            const double worth = amount * (table.column("bad")->numbers[row] == 1 ? -0.6 : 0.15);
            const double own = weight.isEmpty() ? 1 : table.column(weight)->numbers[row];
            const bool ours = scored.decision(row) == "Approve";
            const bool theirs = table.column("grade")->text(row) != "D";
            QVERIFY(amount <= 950 || !ours);
            value += ours ? own * worth : 0;
            gains.emplace_back(own, (ours ? worth : 0) - (theirs ? worth : 0));
            gain += own * gains.back().second;
            total += own;
            swapped += ours && !theirs ? 1 : 0;
        }
        double squares = 0;
        for (const auto& [own, difference] : gains)
            squares += std::pow(own * (difference - gain / total), 2);
        const auto count = static_cast<double>(gains.size());
        const AppraisalPtr appraisal = appraise(analysis, unwatched());
        const SampleAppraisal& judged = appraisal->judged();
        VERIFY_NEAR(judged.all.value, value, 1e-4);
        VERIFY_NEAR(judged.gain(), gain, 1e-4);
        VERIFY_NEAR(judged.gainHigh - gain, 1.959963984540054 * std::sqrt(squares * count / (count - 1)), 1e-4);
        QCOMPARE(judged.swaps[1][0].rows, swapped);
        QCOMPARE(std::ssize(swapSetOf(*appraisal, 1, 0, {}, unwatched()).rows), static_cast<std::ptrdiff_t>(swapped));
        const std::vector<ValuePoint> curve = valueCurve(*appraisal, appraisal->samples.front());
        VERIFY_NEAR(std::ranges::max(curve, {}, &ValuePoint::value).value, appraisal->samples.front().all.value,
                    analysis->tree() ? 0.1 * appraisal->samples.front().all.value : 1e-4);
    }

    void limitsAndPinsHold() {
        for (const char* kind : {"tree", "logistic"}) {
            const auto chosen = [&](const DecisionLimit& limit) {
                return appraise(withBestDecisions(lending(kind, [&](Strategy& strategy) { strategy.limits = {limit}; }),
                                                  unwatched()),
                                unwatched());
            };
            const AppraisalPtr few = chosen({DecisionLimit::Kind::AtMost, "decline", 0.1});
            QVERIFY(few->samples[0].byDecision[1].rows <= 210 && few->samples[0].byDecision[1].rows > 100);
            const AppraisalPtr safe = chosen({DecisionLimit::Kind::RateAtMost, "Approve", 0.07});
            QVERIFY(safe->samples[0].byDecision[0].rate() <= 0.07 && safe->samples[0].all.value > 0);
        }
        const auto impossible = [](Strategy& strategy) {
            strategy.limits = {{DecisionLimit::Kind::AtLeast, "Approve", 0.8},
                               {DecisionLimit::Kind::AtLeast, "Decline", 0.3}};
        };
        VERIFY_CONTAINS(errorOf([&] { withBestDecisions(lending("tree", impossible), unwatched()); }),
                        "Approve at least 80%; Decline at least 30%");

        AnalysisPtr analysis = lending("tree");
        const int leaf = treeOf(analysis).size() - 1;
        analysis = withLabels(*analysis, std::vector<NodeLabel>{{.id = leaf, .decision = "Refer"}}, unwatched());
        analysis = withBestDecisions(reopened(withDecisions(*analysis, {{}, {}, {leaf}})), unwatched());
        QCOMPARE(treeOf(analysis).nodes[leaf].decision, "Refer");
        VERIFY_CONTAINS(appraise(analysis, unwatched())->notes.join(' '), "“Refer” has no value");
    }

    void theChampionsRateIsMatchedAndTheSwapsAreDescribed() {
        const AnalysisPtr analysis =
            withMatchedRate(lending("logistic", [](Strategy& strategy) { strategy.champion = byGrade; }), unwatched());
        const AppraisalPtr appraisal = appraise(analysis, unwatched());
        const SampleAppraisal& training = appraisal->samples.front();
        double nearest = HUGE_VAL;
        for (const ValuePoint& point : valueCurve(*appraisal, training))
            nearest = std::min(nearest, std::abs(point.share * training.all.rows - training.byChampion[0].rows));
        VERIFY_NEAR(std::abs(training.byDecision[0].rows - training.byChampion[0].rows), nearest, 1e-6);
        QVERIFY(training.byDecision[0].rate() < training.byChampion[0].rate());
        const QString who = swapSetOf(*appraisal, 1, 0, {}, unwatched()).description;
        QVERIFY2(who.contains("grade is D") && who.contains("x ≤ ") && who.contains("true of 100% of them"),
                 qPrintable(who));
    }

    void aTreeMatchesTheRateThoughItsLeavesAreLarge() {
        const AnalysisPtr analysis = lending("tree", [](Strategy& strategy) { strategy.champion = byGrade; });
        const AppraisalPtr appraisal = appraise(withMatchedRate(analysis, unwatched()), unwatched());
        const SampleAppraisal& training = appraisal->samples.front();
        VERIFY_NEAR(training.byDecision[0].rows, training.byChampion[0].rows, 0.0025 * training.all.rows);
        QVERIFY(training.gain() > 0);
        const Tree& tree = *appraisal->analysis->tree();
        QCOMPARE(tree.leafCount(), analysis->tree()->leafCount() + 1);
        // No leaf is approved while a better one is declined.
        QVERIFY(std::ranges::is_sorted(appraisal->rankedUnits(training), {},
                                       [&](int leaf) { return tree.nodes[leaf].decision; }));
    }

    void valuesForAnotherPositiveClassAreRefused() {
        const AnalysisPtr analysis = lending("tree");
        Settings settings = analysis->experiment->settings;
        settings.positive = "0";
        VERIFY_CONTAINS(
            errorOf([&] { appraise(analysed(analysis->experiment->table, settings, analysis), unwatched()); }),
            "another target or positive class");
    }

    void aChallengerThatIsNoBetterIsCalledSo() {
        const auto findingAgainst = [](const char* champion) {
            return strategyFinding(
                *appraise(withBestDecisions(lending("tree", [&](Strategy& strategy) { strategy.champion = champion; }),
                                            unwatched()),
                          unwatched()));
        };
        VERIFY_CONTAINS(findingAgainst("'Decline'"), " gains ");
        VERIFY_CONTAINS(findingAgainst("CASE WHEN bad = 1 THEN 'Decline' ELSE 'Approve' END"), "is worse than");

        // Another model as the champion, which differs only where the two decisions are worth about the same.
        const AppraisalPtr best = appraise(withBestDecisions(lending("tree"), unwatched()), unwatched());
        const int leaf = std::ranges::min(best->rankedUnits(best->judged()), {},
                                          [&](int id) { return std::abs(best->judged().units[id].values[0]); });
        Analysis both = *best->analysis;
        both.models.push_back(both.current());
        both.models.back().name = "old";
        Strategy strategy = best->strategy();
        strategy.champion = "old";
        const AnalysisPtr same = withStrategy(both, strategy);
        VERIFY_CONTAINS(strategyFinding(*appraise(same, unwatched())), "worth the same");
        const std::vector<NodeLabel> other = {
            {.id = leaf, .decision = treeOf(same).nodes[leaf].decision == "Approve" ? "Decline" : "Approve"}};
        VERIFY_CONTAINS(strategyFinding(*appraise(withLabels(*same, other, unwatched()), unwatched())),
                        "is not clearly better");
    }

    void theOtherModelsAreValuedBesideTheCurrentOne() {
        const AnalysisPtr best = withBestDecisions(lending("tree"), unwatched());
        QVERIFY(rivalsText(*appraise(best, unwatched())).isEmpty());
        Analysis both = *best;
        both.models.push_back(both.current());
        both.models.back().name = "kept";
        const AppraisalPtr before = appraise(best, unwatched());
        const int leaf = before->rankedUnits(before->judged()).front();
        const std::vector<NodeLabel> worse = {{.id = leaf, .decision = "Decline"}};
        const AppraisalPtr after = appraise(withLabels(both, worse, unwatched()), unwatched());
        QCOMPARE(after->rivals.size(), 1U);
        QCOMPARE(after->rivals[0].value, before->judged().all.value);
        QVERIFY(after->judged().all.value != after->rivals[0].value);
        VERIFY_CONTAINS(rivalsText(*after), "kept is worth " + moneyText(before->judged().all.value));
    }

    void aFormulaWithoutAValueNamesItsRows() {
        const auto problemWith = [](const char* formula) {
            return errorOf([&] {
                appraise(lending("tree",
                                 [&](Strategy& strategy) {
                                     strategy.scheme.clear();
                                     strategy.values[1].formula = formula;
                                 }),
                         unwatched());
            });
        };
        VERIFY_CONTAINS(problemWith("1 / (x - 3)"), " rows of table.csv, such as ");
        VERIFY_CONTAINS(problemWith("amont"), "no column named “amont”");
        VERIFY_CONTAINS(problemWith("grade"), "must be a number");
    }

    void groupsShowTheirSharesAndImmatureMonths() {
        const AppraisalPtr appraisal = appraise(withBestDecisions(lending("tree"), unwatched()), unwatched());
        QStringList immature;
        for (const DecisionGroups::Group& month : decisionsBy(*appraisal, "day").groups)
            immature << (month.isImmature ? "i" : "-");
        QCOMPARE(immature.join(""), "----------ii");
        const DecisionGroups grades = decisionsBy(*appraisal, "grade");
        const auto approved = [&](int grade) {
            return grades.groups[grade].weights[0] / grades.groups[grade].all.weight;
        };
        QCOMPARE(grades.lowestToHighest(0), approved(3) / approved(0));
    }

    void rulesAndTheFallbackDecideAlikeInFilesAndSql() {
        const auto change = [](Strategy& strategy) {
            strategy.firstRules = {{"Staff", "grade = 'A' and amount < 200"}, {"Decline", "amount < 300"}};
            strategy.fallback = "Refer";
        };
        const AnalysisPtr whole = withBestDecisions(lending("tree", change), unwatched());
        const AnalysisPtr analysis = reopened(modelFileOf(whole, {}));
        const TablePtr table = newData(*analysis, book(200, 2) + "1,a,100,1,,\n,A,250,1,,\n,A,500,1,,\n");
        const ScoredRows scored(*analysis, analysis->current(), *table, unwatched());
        QCOMPARE(QStringList({scored.decision(200), scored.decision(201), scored.decision(202)}),
                 QStringList({"Staff", "Decline", "Refer"}));
        QSqlQuery query = sqliteWith(*table);
        QVERIFY2(query.exec(treeSql(treeOf(analysis), *analysis->experiment, "my data", SqlDialect::Ansi, nullptr,
                                    strategyOf(*analysis))),
                 qPrintable(query.lastError().text()));
        for (Row row = 0; row < table->rowCount(); ++row) {
            QVERIFY(query.next());
            QCOMPARE(query.value("decision").toString(), scored.decision(row));
        }
    }
};

const Register<StrategyTest> strategySuite(__FILE__);

} // namespace coppice::test

#include "strategy_test.moc"
