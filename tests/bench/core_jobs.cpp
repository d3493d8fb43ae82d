#include "core/analysis/profile/profile.h"
#include "core/analysis/revisions.h"
#include "core/formats/scoring/score_file.h"
#include "core/sources/open_table.h"
#include "core/strategy/best_decisions.h"
#include "core/validation/findings.h"
#include "tests/bench/bench.h"
#include "tests/support/tables.h"

#include <future>

#include <QFile>

namespace coppice::bench {

using test::unwatched;

void timeScoring(const QString& path) {
    const AnalysisPtr analysis = test::analysed(openTable(path, {}, unwatched()), test::settingsFor("bad"));
    report("read", secondsFor([&] { openTable(path, {}, unwatched()); }));
    report("score",
           secondsFor([&] { scoreFile(path, {}, *analysis, analysis->models[0], path + ".scored", unwatched()); }));
    QFile::remove(path + ".scored");
}

void timeCap() {
    Random random(0);
    std::vector<double> scores, gains;
    for (int row = 0; row < 1'000'000; ++row) {
        scores.push_back(random.uniform());
        gains.push_back(random.uniform() < scores.back() ? 1 : 0);
    }
    report("cap", secondsFor([&] {
               const Ranking ranking = Ranking::fromRows(scores, gains);
               Figures figures;
               measureCurve(ranking, perfectRanking(ranking.rows(), ranking.gain()), true, figures);
           }));
}

void timeValidation(const QString& path) {
    const TablePtr table = openTable(path, {}, unwatched());
    AnalysisPtr tree;
    report("train", secondsFor([&] { tree = test::analysed(table, test::settingsFor("bad")); }));
    const auto timeFigures = [](const QString& name, const AnalysisPtr& analysis, const QString& by) {
        const ValidationChoices choices{by, Period::Quarter, {}};
        report(name, secondsFor([&] { validationFindings(*validate(analysis, 0, choices, unwatched()), {}); }));
    };
    timeFigures("a tree's holdout, in 12 groups", tree, "x16");
    const AnalysisPtr monitored = withNewData(*tree, *table, unwatched());
    timeFigures("with a new table of a million rows, without groups", monitored, {});
    timeFigures("with that table, and both in 12 groups", monitored, "x16");
    const Settings score = test::asScore(test::settingsFor("bad"), {"x0"});
    timeFigures("a score column on all rows, in 12 groups", test::analysed(table, score), "x16");
}

void timeDeciding(const QString& path) {
    Settings settings = test::settingsFor("bad");
    settings.tree.method = TreeMethod::Guided;
    AnalysisPtr analysis = test::analysed(openTable(path, {}, unwatched()), settings);
    const SegmentChoice node{.node = analysis->tree()->number(1)};
    report("profile of a node", secondsFor([&] { profileOf(*analysis, analysis->current(), node, unwatched()); }));
    Strategy strategy;
    strategy.values = {{"Approve", "CASE WHEN bad = 1 THEN -0.6 * x13 ELSE 0.1 * x13 END"}, {"Decline", "0"}};
    strategy.champion = championFormula({"Decline", "x0 > 0"}, "Approve");
    report("best decisions",
           secondsFor([&] { analysis = withBestDecisions(withStrategy(*analysis, strategy), unwatched()); }));
    const AppraisalPtr earlier = appraise(analysis, unwatched());
    strategy.values.front().formula.replace("0.6", "0.5");
    report("change a value",
           secondsFor([&] { appraise(withStrategy(*analysis, strategy), unwatched(), earlier.get()); }));
}

void timeCancel(const QString& path) {
    const TablePtr table = openTable(path, {}, unwatched());
    Settings forest = test::settingsFor("bad");
    forest.kind = "forest";
    const QList<std::pair<QString, std::function<void(Progress&)>>> jobs = {
        {"reading", [&](Progress& progress) { openTable(path, {}, progress); }},
        {"tree", [&](Progress& progress) { analyse(table, test::fullyGrown(*table, "bad"), progress); }},
        {"forest", [&](Progress& progress) { analyse(table, forest, progress); }}};
    for (const auto& [name, job] : jobs) {
        double slowest = 0;
        for (int delay = 10; delay < 1000; delay = delay * 3 / 2) {
            Progress progress;
            const std::future<void> running = std::async(std::launch::async, job, std::ref(progress));
            running.wait_for(std::chrono::milliseconds(delay));
            progress.cancel();
            slowest = std::max(slowest, secondsFor([&] { running.wait(); }));
        }
        report(name, slowest);
    }
}

} // namespace coppice::bench
