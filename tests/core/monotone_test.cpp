#include "core/analysis/revisions.h"
#include "core/analysis/wording/narrative.h"
#include "core/tree/trends.h"
#include "tests/core/synthetic.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class MonotoneTest : public QObject {
    Q_OBJECT

    static constexpr int rungs = 12;

    /// The target waves with `up` and `down`, so a free model would follow neither one way.
    static TablePtr wavyTable(int classes, int seed) {
        return drawnTable(
            "up,down,kind,y", 900,
            [classes](Random& random) -> QVariantList {
                const int up = upTo(random, rungs);
                const int down = upTo(random, rungs);
                const int kind = upTo(random, 3);
                const double signal =
                    0.2 * (up - down) + std::sin(up * (kind + 1)) + std::cos(2 * down) + kind + random.normal();
                return {upTo(random, 10) == 0 ? QVariant("") : up, down, QStringLiteral("k%1").arg(kind),
                        classes == 0 ? signal : std::clamp(std::floor(signal), 0.0, classes - 1.0)};
            },
            seed);
    }
    static Settings restrained(int classes) {
        Settings settings = settingsFor("y");
        settings.positive = classes == 0 ? QString() : QString::number(classes - 1);
        settings.monotone = {{"up", Trend::Rising}, {"down", Trend::Falling}};
        return settings;
    }
    /// Scores every combination of values, and gives the least and greatest step in the direction of a trend.
    static std::pair<double, double> stepsOf(const Model& model, const Analysis& analysis) {
        QByteArray text = "up,down,kind\n";
        for (int row = 0; row < 3 * (rungs + 1) * rungs; ++row) {
            const int up = row / rungs % (rungs + 1);
            text += QStringLiteral("%1,%2,k%3\n")
                        .arg(up == rungs ? QString() : QString::number(up))
                        .arg(row % rungs)
                        .arg(row / rungs / (rungs + 1))
                        .toUtf8();
        }
        const TablePtr ladder = newData(analysis, text);
        const Buffer<double> scores =
            model.predict(*ladder, allRows(ladder->rowCount()), analysis.experiment->positive, unwatched()).scores;
        std::vector<double> steps;
        for (std::size_t row = 0; row < scores.size(); ++row) {
            if (row % rungs > 0)
                steps.push_back(scores[row - 1] - scores[row]);
            if (const std::size_t up = row / rungs % (rungs + 1); up > 0 && up < rungs)
                steps.push_back(scores[row] - scores[row - rungs]);
        }
        return {std::ranges::min(steps), std::ranges::max(steps)};
    }
    static bool keepsTrends(const Analysis& analysis) {
        return stepsOf(*analysis.models[0].model, analysis).first >= -1e-12;
    }

private Q_SLOTS:
    void treesKeepToTrendsAtEverySizeAndWhenGrown() {
        for (int seed = 0; seed < 9; ++seed) {
            const int classes = std::array{0, 2, 3}[seed % 3];
            Settings settings = restrained(classes);
            settings.tree = {.method = seed < 3 ? TreeMethod::Guided : TreeMethod::Cart,
                             .multiway = seed >= 6,
                             .minLeaf = 4,
                             .prune = false};
            const AnalysisPtr analysis = analysed(wavyTable(classes, seed), settings);
            QVERIFY(stepsOf(*analysis->models[0].model, *analysis).second > 0);
            const auto steps = static_cast<int>(analysis->models[0].asTree()->path()->steps.size());
            for (int step = 0; step < steps; ++step)
                QVERIFY(keepsTrends(*withPruningStep(*analysis, step, unwatched())));
            AnalysisPtr grown = withPruningStep(*analysis, steps - 3, unwatched());
            for (const int id : {treeOf(grown).size() - 1, 1}) {
                const auto grow = [&](const TreeEditor& editor, Progress& progress) {
                    return editor.grow(id, analysis->experiment->growing, progress);
                };
                errorOf([&] { grown = withEdit(*grown, grow, unwatched()); });
                QVERIFY(keepsTrends(*grown));
            }
            QVERIFY(grown->tree()->hasEdits());
        }
    }

    void boostingKeepsToTrends() {
        for (int seed = 0; seed < 4; ++seed) {
            const int classes = std::array{0, 2, 3, 2}[seed];
            Settings settings = restrained(classes);
            settings.kind = "boosting";
            if (seed == 3) { // the other class is positive, so its score runs the other way
                settings.positive = "0";
                settings.monotone = {{"up", Trend::Falling}, {"down", Trend::Rising}};
            }
            const TablePtr table = wavyTable(classes, seed);
            const AnalysisPtr analysis = analysed(table, settings);
            const auto stepsAlong = [&](const Analysis& of) {
                const auto [least, greatest] = stepsOf(*of.models[0].model, of);
                return seed == 3 ? std::pair(-greatest, -least) : std::pair(least, greatest);
            };
            QVERIFY(stepsAlong(*analysis).first >= -1e-12);
            QVERIFY(stepsAlong(*analysis).second > 0.01);
            settings.monotone.clear();
            QVERIFY(stepsAlong(*analysed(table, settings)).first < -1e-12);
        }
    }

    void breaksAreFoundExactlyWhereScoresGoTheWrongWay() {
        int broken = 0;
        for (int seed = 0; seed < 40; ++seed) {
            const TablePtr table = wavyTable(2, seed);
            Settings settings = restrained(2);
            const Monotone monotone = prepare(table, settings, unwatched())->growing.monotone;
            settings.monotone.clear();
            settings.tree = {.maxDepth = 2 + seed % 2, .minLeaf = 20, .prune = false};
            const AnalysisPtr analysis = analysed(table, settings);
            QCOMPARE(trendBreaks(treeOf(analysis), monotone).empty(), keepsTrends(*analysis));
            broken += keepsTrends(*analysis) ? 0 : 1;
        }
        QVERIFY(broken > 3 && broken < 37);
    }

    void anEditThatBreaksATrendIsFlagged() {
        const TablePtr table = tableOf("x,y\n" + QByteArray("1,1\n2,0\n3,0\n4,1\n5,1\n").repeated(4));
        Settings settings = settingsFor("y");
        settings.monotone = {{"x", Trend::Rising}};
        const AnalysisPtr analysis = analysed(table, settings);
        Split split = treeOf(analysis).nodes[0].split;
        QCOMPARE(split.threshold, 3.5);
        QCOMPARE(treeOf(analysis).leafCount(), 2);
        split.threshold = 1.5;
        const AnalysisPtr edited = withEdit(
            *analysis,
            [&](const TreeEditor& editor, Progress& progress) { return editor.setSplit(0, split, progress); },
            unwatched());
        VERIFY_CONTAINS(allNotes(*edited).join('\n'), "“x” should be monotone");
    }

    void aCategoryCannotHaveATrend() {
        Settings settings = settingsFor("y");
        settings.monotone = {{"kind", Trend::Rising}};
        VERIFY_CONTAINS(errorOf([&] { analysed(wavyTable(2, 0), settings); }), "cannot be monotone");
    }
};

const Register<MonotoneTest> monotoneTest(__FILE__);

} // namespace coppice::test

#include "monotone_test.moc"
