#include "core/analysis/assessment/amounts.h"
#include "core/analysis/revisions.h"
#include "core/formats/grids/segment_grids.h"
#include "core/formats/text/segment_files.h"
#include "core/formats/text/tree_text.h"
#include "core/metrics/edges.h"
#include "core/tree/router.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QBuffer>

namespace coppice::test {

class SegmentsTest : public QObject {
    Q_OBJECT

    /// With a weight, and an amount that can be negative or missing. `classes` is 0 for a number as the target.
    static TablePtr book(int seed, int classes) {
        Random random(seed);
        QString text = "x,z,w,money,y\n";
        for (int row = 0; row < 600; ++row) {
            const double x = random.below(40);
            const double z = random.below(5);
            const double signal = x / 40 + z / 10 + 0.3 * random.normal();
            text += QStringList{exactText(x), exactText(z), QString::number(1 + random.below(4)),
                                random.below(20) == 0 ? QString() : exactText((random.below(90'000) - 9000.0) / 100),
                                classes == 0
                                    ? exactText(std::round(100 * signal) + 200)
                                    : QChar('a' + std::clamp(static_cast<int>(signal * classes / 1.4), 0, classes - 1))}
                        .join(',') +
                    '\n';
        }
        return tableOf(text.toUtf8());
    }
    static Settings bookSettings() {
        Settings settings = settingsFor("y");
        settings.features = {"x", "z"};
        settings.amount = "money";
        settings.holdout.fraction = 0.3;
        settings.tree = {.maxDepth = 3, .minLeaf = 10, .prune = false};
        return settings;
    }
    static SegmentationPtr segmentsOf(const AnalysisPtr& analysis) {
        return segmentationOf(analysis->experiment, analysis->current());
    }
    static TablePtr recordsOf(const AnalysisPtr& analysis) {
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        writeCsv(file, segmentRecords(segmentsOf(analysis)), unwatched());
        return tableOf(file.data());
    }
    /// The sums over the sample's rows whose leaf is wanted, straight from the table.
    static SegmentFigures byRows(const Analysis& analysis, Role role, const std::function<bool(int)>& wanted) {
        const Sample& sample = *analysis.sample(role);
        const bool sampled = !sample.weights.empty();
        const Buffer<std::uint32_t> leaves = leavesOf(*analysis.tree(), analysis.tree()->features, sample.rows);
        SegmentFigures sum;
        for (std::size_t index = 0; index < leaves.size(); ++index) {
            const Row row = sample.rows[index];
            const double weight = sampled ? sample.table->column("w")->numbers[row] : 1;
            const double gain = sample.target->gain(row, sample.positive);
            const double money = sample.table->column("money")->numbers[row];
            const double amount = std::isnan(money) ? 0 : weight * money;
            if (wanted(static_cast<int>(leaves[index])))
                sum += {1, gain, weight, weight * gain, amount, amount * gain};
        }
        return sum;
    }
    static void compare(const SegmentFigures& got, const SegmentFigures& wanted, bool regression) {
        QCOMPARE(got.rows, wanted.rows);
        if (wanted.rows > 0)
            VERIFY_NEAR(got.rate(), wanted.rate(), 1e-7);
        VERIFY_NEAR(got.amount, wanted.amount, 1e-3);
        if (regression)
            return;
        QCOMPARE(got.positives, wanted.positives);
        VERIFY_NEAR(got.positiveAmount, wanted.positiveAmount, 1e-3);
    }

private Q_SLOTS:
    void figuresAreThoseOfTheRows_data() {
        QTest::addColumn<int>("classes");
        QTest::addColumn<int>("weighing");
        for (const int classes : {0, 2, 3})
            for (const int weighing : {0, 1, 2})
                QTest::addRow("%d classes, weighing %d", classes, weighing) << classes << weighing;
    }
    void figuresAreThoseOfTheRows() {
        QFETCH(int, classes);
        QFETCH(int, weighing);
        Settings settings = bookSettings();
        settings.weights.column = weighing > 0 ? "w" : "";
        settings.weights.kind = weighing == 2 ? WeightKind::Count : WeightKind::Sampling;
        settings.tree.method = weighing == 1 ? TreeMethod::Guided : TreeMethod::Cart;
        AnalysisPtr analysis = analysed(book(classes + weighing, classes), settings);
        std::vector<NodeLabel> labels;
        for (const Segment& segment : std::vector(segmentsOf(analysis)->segments))
            labels.push_back({.id = segment.node, .decision = QStringList{"Yes", "No", ""}[std::ssize(labels) % 3]});
        analysis = withLabels(*analysis, labels, unwatched());
        const Tree& tree = treeOf(analysis);
        const SegmentationPtr all = segmentsOf(analysis);
        QCOMPARE(std::ssize(all->segments), tree.leafCount());
        QVERIFY(tree.leafCount() > 2 && std::ranges::is_sorted(all->segments, std::greater(), &Segment::score));

        const auto check = [&](const SegmentSums& sums, const std::function<bool(int)>& wanted) {
            compare(sums.training, byRows(*analysis, Role::Training, wanted), classes == 0);
            compare(sums.holdout, byRows(*analysis, Role::Holdout, wanted), classes == 0);
        };
        QSet<int> soFar;
        for (const Segment& segment : all->segments) {
            soFar << segment.node;
            check(segment.own, [&](int id) { return id == segment.node; });
            check(segment.running, [&](int id) { return soFar.contains(id); });
            const RateInterval interval = all->intervalOf(segment);
            QVERIFY(interval.low <= segment.own.training.rate() && segment.own.training.rate() <= interval.high);
        }
        const std::vector<DecisionSummary> summaries = summariseDecisions(*all);
        QVERIFY(summaries.size() == 3 && summaries.back().decision.isEmpty());
        for (const DecisionSummary& summary : summaries)
            check(summary.sums, [&](int id) { return tree.nodes[id].decision == summary.decision; });

        const TablePtr records = recordsOf(analysis);
        const SegmentFigures first =
            byRows(*analysis, Role::Training, [&](int id) { return id == all->segments[0].node; });
        QCOMPARE(records->column("leaf")->numbers[0], all->segments[0].node);
        QCOMPARE(records->column("rows")->numbers[0], first.rows);
        VERIFY_NEAR(records->column("rate")->numbers[0], first.rate(), 1e-7);
        VERIFY_NEAR(records->column("amount")->numbers[0], first.amount, 1e-3);
        QCOMPARE(records->column("running_share")->numbers.back(), 1);
    }

    void intervalsMatchPublishedValues() {
        // Newcombe's example of 81 in 263, and none in 20.
        const RateInterval some = wilsonInterval(81.0 / 263, 263, {{182, 81}, {182, 81}});
        VERIFY_NEAR(some.low, 0.2553, 5e-5);
        VERIFY_NEAR(some.high, 0.3662, 5e-5);
        const RateInterval none = wilsonInterval(0, 20, {{20, 0}, {20, 0}});
        QCOMPARE(none.low, 0);
        VERIFY_NEAR(none.high, 0.1611, 5e-5);
        // Weights that are all alike change nothing.
        VERIFY_NEAR(wilsonInterval(81.0 / 263, 3 * 263, {{182, 81}, {9 * 182, 9 * 81}}).low, some.low, 1e-12);
        // The numbers 1 to 5.
        VERIFY_NEAR(studentInterval(3, 2, 5, {{5, 0}, {5, 0}}).high, 4.963243, 1e-6);
        QVERIFY(std::isnan(studentInterval(3, 0, 1, {{1, 0}, {1, 0}}).low));
    }

    void cutoffsSnapToEdges() {
        const Ranking ranking = Ranking::fromGroups({{0.9, 10, 9}, {0.5, 30, 15}, {0.1, 60, 6}});
        for (const auto& [share, edge] :
             {std::pair(0.0, 0.0), {0.01, 0.1}, {0.24, 0.1}, {0.26, 0.4}, {0.4, 0.4}, {0.8, 1.0}})
            QCOMPARE(nearestEdge(ranking, share), edge);
        for (const auto& [score, share] : {std::pair(1.0, 0.0), {0.9, 0.1}, {0.5, 0.4}, {0.2, 0.4}, {-1.0, 1.0}})
            QCOMPARE(shareScoring(ranking, score), share);
        QCOMPARE(nextEdge(ranking, 0.1, true), 0.4);
        QCOMPARE(nextEdge(ranking, 0.1, false), 0);
        QCOMPARE(nextEdge(ranking, 1, true), 1);
    }

    void theAmountChangesNoModelAndMustBeANumber() {
        Settings settings = bookSettings();
        const TablePtr table = book(1, 2);
        const AnalysisPtr with = analysed(table, settings);
        settings.amount.clear();
        const AnalysisPtr without = analysed(table, settings);
        QCOMPARE(describe(treeOf(with)), describe(treeOf(without)));
        QVERIFY(!recordsOf(without)->names().contains("amount"));
        settings.amount = "y";
        VERIFY_CONTAINS(errorOf([&] { analysed(table, settings); }), "“y” cannot be the amount");
        QCOMPARE(amountText(12'345'678, 5e7, 1e7), "12.35M");
        QCOMPARE(amountText(12'345'678, 5e7, 1e9), "12,345,678");
    }

    void namesDecisionsAndNumbersReachTheTextsAsText() {
        AnalysisPtr analysis = withEdit(
            *analysed(book(1, 2), bookSettings()), [](const TreeEditor& editor, Progress&) { return editor.prune(1); },
            unwatched());
        const int leaf = treeOf(analysis).size() - 1;
        const QString number = QString::number(treeOf(analysis).number(leaf));
        QVERIFY(number.toInt() != leaf);
        analysis = withLabels(*analysis, std::vector<NodeLabel>{{leaf, "=A1 \"x\"", "<b>Call, now"}}, unwatched());
        const QString rules = rulesText(*analysis, analysis->current());
        VERIFY_CONTAINS(rules, "Leaf " + number + ": =A1 \"x\"\n");
        QCOMPARE(rules.count("decision: <b>Call, now\n"), 1);
        VERIFY_CONTAINS(rules, "Undecided");
        VERIFY_CONTAINS(dotText(*analysis, analysis->current()),
                        "node " + number + ": =A1 \\\"x\\\"\\ndecision: <b>Call, now\"");
        const TablePtr records = recordsOf(analysis);
        const qsizetype row = cellsOf(*records, "leaf").indexOf(number);
        QCOMPARE(cellsOf(*records, "segment").value(row), "'=A1 \"x\"");
        QCOMPARE(cellsOf(*records, "decision").value(row), "<b>Call, now");
        const std::vector<Sheet> sheets = segmentSheets(segmentsOf(analysis));
        QVERIFY(sheets.size() == 2 && sheets[0].rowCount == records->rowCount() && sheets[1].rowCount == 2);
    }
};

const Register<SegmentsTest> segmentsTest(__FILE__);

} // namespace coppice::test

#include "segments_test.moc"
