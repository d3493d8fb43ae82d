#include "core/analysis/revisions.h"
#include "core/base/parallel.h"
#include "core/formats/project/project.h"
#include "core/metrics/chance.h"
#include "core/tree/chaid/chaid.h"
#include "core/tree/chaid/groups.h"
#include "core/tree/chaid/test_text.h"
#include "core/tree/router.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <map>
#include <numbers>
#include <set>

#include <QTemporaryDir>

namespace coppice::test {

/// Kass's method from the rows themselves, with nothing cached and every grouping counted one by one.
class SlowChaid {
public:
    using Groups = std::vector<Rows>;
    struct Result {
        Groups groups;
        double statistic = 0;
        double logP = 0;
    };

    explicit SlowChaid(const Experiment& experiment) : target_(*experiment.target), options_(experiment.growing) {}

    Result test(const Groups& groups) const {
        const int classes = std::max(1, target_.classCount());
        std::vector<double> sizes;
        std::vector<std::vector<double>> means;
        double within = 0;
        for (const Rows& group : groups) {
            double squares = 0;
            means.emplace_back(classes);
            const double weight = target_.weightOf(group);
            for (const Row row : group) {
                squares += std::pow(target_.weight(row), 2);
                for (int label = 0; label < classes; ++label)
                    means.back()[label] += target_.weight(row) * target_.gain(row, label) / weight;
            }
            sizes.push_back(weight * weight / squares);
            for (const Row row : group)
                within +=
                    sizes.back() * target_.weight(row) / weight * std::pow(target_.gain(row, 0) - means.back()[0], 2);
        }
        const double all = std::accumulate(sizes.begin(), sizes.end(), 0.0);
        double sum = 0;
        int present = 0;
        for (int label = 0; label < classes; ++label) {
            double mean = 0;
            for (std::size_t group = 0; group < groups.size(); ++group)
                mean += sizes[group] * means[group][label] / all;
            present += mean > 0 ? 1 : 0;
            for (std::size_t group = 0; group < groups.size() && mean != 0; ++group)
                sum += sizes[group] * std::pow(means[group][label] - mean, 2) / (target_.isRegression() ? 1 : mean);
        }
        const double degrees = static_cast<double>(groups.size()) - 1;
        if (!target_.isRegression())
            return {groups, sum, present < 2 ? 0 : std::log(chiSquareTail(sum, degrees * (present - 1)))};
        const double ratio = sum / degrees / (within / (all - degrees - 1));
        return {groups, ratio, all - degrees < 1.000001 ? 0 : logFTail(ratio, degrees, all - degrees - 1)};
    }

    /// For a column of categories, or of up to ten numbers.
    Result best(const Column& column, const Rows& rows) const {
        std::map<double, Rows> byValue;
        for (const Row row : rows)
            byValue[column.isMissing(row) ? HUGE_VAL
                    : column.isCategory() ? column.codes[row]
                                          : column.numbers[row]]
                .push_back(row);
        Groups groups;
        for (const auto& [value, own] : byValue)
            groups.push_back(own);
        while (groups.size() > 1 && mergeOne(groups, column)) {
        }
        if (groups.size() < 2)
            return {};
        Result result = test(groups);
        const bool floats = !column.isCategory() && byValue.contains(HUGE_VAL);
        const auto count = static_cast<int>(groups.size());
        result.logP += std::log(ways(static_cast<int>(byValue.size()), 0, count, !column.isCategory(), floats));
        return result;
    }

private:
    bool mergeOne(Groups& groups, const Column& column) const {
        const auto smallest =
            static_cast<std::size_t>(std::ranges::min_element(groups, {}, &Rows::size) - groups.begin());
        const bool lastFloats = std::ranges::all_of(groups.back(), [&](Row row) { return column.isMissing(row); });
        for (const bool forSize : {false, true}) {
            std::tuple<double, std::size_t, std::size_t> most(-HUGE_VAL, 0, 0);
            for (std::size_t one = 0; one < groups.size(); ++one)
                for (std::size_t other = one + 1; other < groups.size(); ++other)
                    if ((column.isCategory() || other == one + 1 || (lastFloats && other + 1 == groups.size())) &&
                        (!forSize || one == smallest || other == smallest))
                        if (const double logP = test({groups[one], groups[other]}).logP;
                            logP > std::get<0>(most) + 1e-11)
                            most = {logP, one, other};
            const auto [logP, one, other] = most;
            if (forSize ? std::ssize(groups[smallest]) < options_.minLeaf
                        : groups.size() > 2 && logP > std::log(options_.alpha)) {
                groups[one].insert(groups[one].end(), groups[other].begin(), groups[other].end());
                groups.erase(groups.begin() + static_cast<std::ptrdiff_t>(other));
                return true;
            }
        }
        return false;
    }

    /// Each category that is left opens a group, or joins one that it may.
    static double ways(int left, int open, int wanted, bool isOrdered, bool lastFloats) {
        if (left == 0)
            return open == wanted ? 1 : 0;
        double sum = ways(left - 1, open + 1, wanted, isOrdered, lastFloats);
        for (int group = 0; group < open; ++group)
            if (!isOrdered || group + 1 == open || (lastFloats && left == 1))
                sum += ways(left - 1, open, wanted, isOrdered, lastFloats);
        return sum;
    }

    const Target& target_;
    GrowOptions options_;
};

class ChaidTest : public QObject {
    Q_OBJECT

    /// A synthetic survey. The target is a number if `classes` is 0.
    static TablePtr survey(int classes, int seed, int rows = 700) {
        return drawnTable(
            "age,region,visits,noise,w,scaled,y", rows,
            [classes](Random& random) -> QVariantList {
                const int age = upTo(random, 8);
                const int region = upTo(random, 6);
                const int visits = upTo(random, 5);
                const double signal = 0.25 * age + 0.5 * (region % 3) + (visits == 4 ? 0.8 : 0) + random.normal() - 0.7;
                const double weight = 0.3 + 2 * random.uniform() + 0.2 * region;
                return {upTo(random, 9) == 0 ? QVariant("") : age,
                        upTo(random, 15) == 0 ? QString() : QStringLiteral("r%1").arg(region),
                        visits,
                        QStringLiteral("n%1").arg(upTo(random, 4)),
                        weight,
                        weight * 4100,
                        classes == 0 ? signal : std::clamp(std::floor(signal), 0.0, classes - 1.0)};
            },
            seed);
    }
    static Settings chaidOn(const QStringList& features, std::optional<int> minLeaf = {}) {
        Settings settings = settingsFor("y");
        settings.features = features;
        settings.holdout.fraction = 0;
        settings.tree = {.method = TreeMethod::Chaid, .minLeaf = minLeaf};
        return settings;
    }
    static Settings onSurvey() { return chaidOn({"age", "region", "visits", "noise"}, 20); }
    static Rows rowsAt(const AnalysisPtr& analysis, int id) {
        const Tree& tree = treeOf(analysis);
        return rowsOfNode(tree, id, tree.features, analysis->experiment->training->rows);
    }
    static SlowChaid::Groups branchesAt(const AnalysisPtr& analysis, int id) {
        SlowChaid::Groups groups;
        for (const int child : treeOf(analysis).children(id))
            groups.push_back(rowsAt(analysis, child));
        return groups;
    }
    static QStringList testsOf(const Tree& tree) {
        QStringList texts;
        for (const Node& node : tree.nodes)
            texts << (node.split.test ? splitTestText(*node.split.test) : rowsText(static_cast<double>(node.rows)));
        return texts;
    }

private Q_SLOTS:
    void everyNodeIsTheOracles() {
        int wide = 0;
        for (int seed = 0; seed < 12; ++seed) {
            Settings settings = onSurvey();
            settings.weights.column = seed % 2 == 0 ? "" : "w";
            settings.tree.alpha = seed < 6 ? 0.05 : 0.2;
            const AnalysisPtr analysis = analysed(survey(std::array{0, 2, 3}[seed % 3], seed), settings);
            const Tree& tree = treeOf(analysis);
            const SlowChaid slow(*analysis->experiment);
            QVERIFY(tree.depth() >= 2 && tree.depth() <= 3);
            for (int id = 0; id < tree.size(); ++id) {
                SlowChaid::Result best;
                for (const ColumnPtr& feature : tree.features)
                    best =
                        std::ranges::min(best, slow.best(*feature, rowsAt(analysis, id)), {}, &SlowChaid::Result::logP);
                const Node& node = tree.nodes[id];
                QCOMPARE(node.isLeaf(), node.depth == 3 || best.logP >= std::log(settings.tree.alpha));
                if (node.isLeaf())
                    continue;
                for (Rows& group : best.groups)
                    std::ranges::sort(group);
                QVERIFY(best.groups == branchesAt(analysis, id));
                VERIFY_NEAR(node.split.test->statistic, best.statistic, 1e-9 * best.statistic);
                VERIFY_NEAR(node.split.test->logP, best.logP, 1e-8);
                wide += node.split.branches > 2 ? 1 : 0;
            }
        }
        QVERIFY(wide > 10);
    }

    void aTwoByTwoTableHasItsTextbookTest() {
        const TablePtr table = tableOf("x,y\n" + QByteArray("a,1\n").repeated(60) + QByteArray("a,0\n").repeated(40) +
                                       QByteArray("b,1\n").repeated(40) + QByteArray("b,0\n").repeated(60));
        const SplitTest test = *treeOf(analysed(table, chaidOn({"x"}))).nodes[0].split.test;
        VERIFY_NEAR(test.pValue(), std::erfc(2.0), 1e-15);
        QCOMPARE(splitTestText(test), "χ² = 8.00, df = 1, adjusted p = 0.005");
    }

    void tailsKeepTheirLogarithmsBeyondTheRangeOfADouble() {
        // With two degrees of freedom both have closed forms.
        for (const double statistic : {0.01, 3.0, 900.0, 1400.0, 1e6}) {
            VERIFY_NEAR(logChiSquareTail(statistic, 2), -statistic / 2, 1e-9 * statistic);
            for (const double errors : {5.0, 700.0, 1e6})
                VERIFY_NEAR(logFTail(statistic, 2, errors), -errors / 2 * std::log1p(2 * statistic / errors),
                            1e-8 * statistic);
        }
        VERIFY_NEAR(logChiSquareTail(4000, 1), -2000 - std::log(2000 * std::numbers::pi) / 2, 1e-3);
    }

    void theStrongerOfTwoOverwhelmingFeaturesWins() {
        const TablePtr table = drawnTable("a,b,y", 8000, [](Random& random) -> QVariantList {
            const int y = chance(random, 0.5);
            return {y ^ chance(random, 0.1), y ^ chance(random, 0.05), y};
        });
        const AnalysisPtr analysis = analysed(table, chaidOn({"a", "b"}));
        QCOMPARE(treeOf(analysis).nodes[0].split.test->pValue(), 0.0);
        QCOMPARE(treeOf(analysis).featureOf(0).name, "b");
    }

    void noiseSplitsAboutAsRarelyAsAlphaSays() {
        constexpr int runs = 1000;
        const auto splitsOfNoise = [](int values, bool isOrdered, int classes, bool isWeighted) {
            int splits = 0;
            for (int run = 0; run < runs; ++run) {
                Random random(run, values);
                auto feature = std::make_shared<Column>();
                feature->type = isOrdered ? ColumnType::Number : ColumnType::Category;
                for (int code = 0; code < values && !isOrdered; ++code)
                    feature->categories.append(std::to_string(code));
                auto outcome = std::make_shared<Column>();
                Target target{outcome, classes > 0 ? Task::Classify : Task::Regress, QStringList(classes, "c"), {}};
                for (int row = 0; row < 600; ++row) {
                    const int value = upTo(random, values);
                    isOrdered ? feature->numbers.push_back(value) : feature->codes.push_back(value);
                    outcome->numbers.push_back(random.normal());
                    target.labels.push_back(static_cast<Label>(upTo(random, classes)));
                    if (isWeighted)
                        target.weights.push_back(std::exp(0.7 * random.normal()));
                }
                const Rows rows = allRows(600);
                const GrowOptions options{.maxDepth = 1, .minLeaf = 50, .alpha = 0.05};
                splits +=
                    Chaid({feature}, target, rows, unwatched()).grow(rows, options, unwatched()).size() > 1 ? 1 : 0;
            }
            return splits;
        };
        for (const int classes : {0, 2, 3}) {
            // Of two values the test is exact, so three standard errors bound it. Bonferroni's bound errs on the safe
            // side.
            VERIFY_NEAR(splitsOfNoise(2, false, classes, classes != 3), 50, 21);
            for (const int splits : {splitsOfNoise(5, false, classes, false), splitsOfNoise(5, true, classes, true)})
                QVERIFY2(splits > 5 && splits < 71, qPrintable(QString::number(splits)));
        }
    }

    void neitherTheWeightsScaleNorTheThreadsMatter() {
        for (const int classes : {0, 2}) {
            const TablePtr table = survey(classes, 3);
            Settings settings = onSurvey();
            settings.weights.column = "w";
            const QStringList tests = testsOf(treeOf(analysed(table, settings)));
            settings.weights.column = "scaled";
            const auto limit = limitThreads(1);
            QCOMPARE(testsOf(treeOf(analysed(table, settings))), tests);
        }
    }

    void numbersAreCutIntoTenthsThatKeepEqualValuesTogether() {
        const TablePtr table = drawnTable("even,mostly,y", 100, [next = 0](Random&) mutable -> QVariantList {
            ++next;
            return {next, std::min(next, 15), next % 2};
        });
        const Target target;
        const Rows rows = allRows(100);
        QCOMPARE(chaid::bandEdges(*table->column("even"), rows, target),
                 (std::vector{10.5, 20.5, 30.5, 40.5, 50.5, 60.5, 70.5, 80.5, 90.5}));
        QCOMPARE(chaid::bandEdges(*table->column("mostly"), rows, target), (std::vector{10.5, 14.5}));
    }

    void awkwardColumnsKeepTheirRowsAndLimits() {
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            const TablePtr table = awkwardTable(random, 900, std::array{0, 2, 4}[seed % 3]);
            Settings settings = fullyGrown(*table, "y");
            settings.tree = {.method = TreeMethod::Chaid, .minLeaf = 7, .maxLeaves = 12, .alpha = 0.6};
            const AnalysisPtr analysis = analysed(table, settings);
            const Tree& tree = treeOf(analysis);
            QVERIFY(tree.leafCount() <= 12);
            for (int id = 0; id < tree.size(); ++id)
                QVERIFY(tree.nodes[id].rows >= 7 && std::ssize(rowsAt(analysis, id)) == tree.nodes[id].rows);
        }
        const TablePtr postcodes = postcodeTable();
        Settings settings = settingsFor("bad");
        settings.tree.method = TreeMethod::Chaid;
        const AnalysisPtr analysis = analysed(postcodes, settings);
        QVERIFY(QStringList({"term", "usage"}).contains(treeOf(analysis).featureOf(0).name));
    }

    void editsAreTestedAnewAndGrowRestoresTheTree() {
        const AnalysisPtr analysis = analysed(survey(2, 1, 2000), onSurvey());
        const Experiment& experiment = *analysis->experiment;
        const AnalysisPtr bare =
            withEdit(*analysis, [](const TreeEditor& editor, Progress&) { return editor.prune(0); }, unwatched());
        QVERIFY(!treeOf(bare).nodes[0].split.test);
        const auto grow = [&](const TreeEditor& editor, Progress& progress) {
            return editor.grow(0, experiment.growing, progress);
        };
        QCOMPARE(testsOf(treeOf(withEdit(*bare, grow, unwatched()))), testsOf(treeOf(analysis)));

        Split split = treeOf(analysis).nodes[0].split;
        const auto resplit = [&](const TreeEditor& editor, Progress& progress) {
            return editor.setSplit(0, split, progress);
        };
        QCOMPARE(testsOf(treeOf(withEdit(*analysis, resplit, unwatched()))), testsOf(treeOf(analysis)));
        split.missingBranch = split.missingBranch == 0 ? 1 : 0;
        const AnalysisPtr edited = withEdit(*analysis, resplit, unwatched());
        const Tree& tree = treeOf(edited);
        QVERIFY(tree.depth() > 1 && testsOf(tree) != testsOf(treeOf(analysis)));
        for (int id = 0; id < tree.size(); ++id)
            if (!tree.nodes[id].isLeaf())
                VERIFY_NEAR(tree.nodes[id].split.test->statistic,
                            SlowChaid(experiment).test(branchesAt(edited, id)).statistic, 1e-9);
    }

    void aProjectKeepsTheTests() {
        const QTemporaryDir folder;
        Project project;
        project.analysis = analysed(survey(0, 2), onSurvey());
        project.table = project.analysis->experiment->table;
        project.setUp = onSurvey();
        saveProject(folder.filePath("p.coppice"), project, unwatched());
        const Project opened = loadProject(folder.filePath("p.coppice"), unwatched());
        QVERIFY(treeOf(opened.analysis).isChaid());
        QCOMPARE(testsOf(treeOf(opened.analysis)), testsOf(treeOf(project.analysis)));
    }

    void aTrendIsRefused() {
        Settings settings = onSurvey();
        settings.monotone = {{"age", Trend::Rising}};
        VERIFY_CONTAINS(errorOf([&] { analysed(survey(2, 0), settings); }), "CHAID cannot keep a feature monotone");
    }
};

const Register<ChaidTest> chaidTest(__FILE__);

} // namespace coppice::test

#include "chaid_test.moc"
