#include "core/analysis/revisions.h"
#include "core/base/files.h"
#include "core/base/sums.h"
#include "core/base/worker.h"
#include "core/data/matching.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/sources/open_table.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QDir>
#include <QTemporaryDir>

#include <thread>

namespace coppice::test {

const WorkerTask echoTask("echo", [] {
    for (QByteArray message = receiveFromParent(); message != "die"; message = receiveFromParent()) {
        if (message == "hang")
            std::this_thread::sleep_for(std::chrono::hours(1));
        sendToParent(message.toStdString());
    }
    std::_Exit(1);
});

class GuardsTest : public QObject {
    Q_OBJECT

    static Ranking scoresOf(const std::vector<std::pair<double, int>>& runs, bool distinct = false) {
        std::vector<ScoreGroup> groups;
        for (const auto& [score, rows] : runs)
            for (int row = 0; row < rows; ++row)
                groups.push_back({score + (distinct && score != 0 ? row / 1e4 : 0), 1, 0});
        return Ranking::fromGroups(groups);
    }
    static double shiftOf(double from, double to) { return (to - from) * std::log(to / from); }

    QTemporaryDir folder_;

private Q_SLOTS:
    void oneColumnNeverStandsInForTwo() {
        QCOMPARE(matchNames({"x", "n"}, {"X", "x", "N"}), std::vector({-1, 0, 1}));
        QCOMPARE(matchNames({"ab"}, {"AB", "Ab"}), std::vector({-1, -1}));
        QCOMPARE(matchNames({"AGE", "age"}, {"Age"}), std::vector({-1}));
        const TablePtr table = tableOf("x,X,y,Y\n" + QByteArray("1,1,0,0\n1,2,1,1\n2,1,1,1\n2,2,0,0\n").repeated(5));
        Settings settings = fullyGrown(*table, "y");
        settings.features = {"x", "X"};
        const AnalysisPtr analysis = analysed(table, settings);
        const auto problem = [&](const char* text) {
            return errorOf([&] { withNewData(*analysis, *newData(*analysis, text), unwatched()); });
        };
        VERIFY_CONTAINS(problem("x,y\n1,1\n"), "lacks 1 column that the model needs: “X”");
        const AnalysisPtr unjudged = withNewData(*analysis, *newData(*analysis, "x,X,Y\n1,1,1\n"), unwatched());
        QVERIFY(!unjudged->sample(Role::NewData));
        VERIFY_CONTAINS(unjudged->newTables.back()->notes.at(0).text, "no column named “y”");
    }

    void aScoredFileReadsAsItsSourceDid() {
        const QByteArray text = "=g,-y\n" + QByteArray("+a,+ve\n@b,-ve\n--,+ve\n@b,-ve\n@b,-ve\n").repeated(4);
        const TablePtr table = tableOf(text, {{}, {"--"}, {}, false});
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "-y"));
        writeScoredCsv(folder_.filePath("s.csv"), *analysis, analysis->models[0], *newData(*analysis, text),
                       unwatched());
        const QByteArray scored = readFile(folder_.filePath("s.csv"));
        QVERIFY(scored.startsWith("'=g,'-y,prediction,score,leaf\n'+a,'+ve,"));
        const AnalysisPtr again = withNewData(*analysis, *newData(*analysis, scored), unwatched());
        QCOMPARE(again->current().on(Role::NewData)->figures.accuracy, 1);
        QCOMPARE(again->samples.back()->notes.size(), 1);
        VERIFY_CONTAINS(again->samples.back()->notes.front().text, "holds the same rows");
    }

    void aTableWithoutItsTextIsScoredFromItsValues() {
        const TablePtr table = tableOf("x,y\n1.50,a\nNA,b\n3,b\n");
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        writeScoredCsv(folder_.filePath("s.csv"), *analysis, analysis->models[0], *table, unwatched());
        QCOMPARE(readFile(folder_.filePath("s.csv")), "x,y,prediction,score,leaf\n1.5,a,a,1,1\n,b,b,0,2\n3,b,b,0,2\n");
    }

    void aSourceKeepsItsBytesWhateverHappensToTheFile() {
        const QString path = folder_.filePath("t.csv");
        writeAtomically(path, "x,y\n" + QByteArray("1,a\n").repeated(50'000));
        const Source source = Source::fromFile(path, unwatched());
        QVERIFY(!source.fileHasChanged() && QFile::resize(path, 0) && source.fileHasChanged());
        QCOMPARE(openTable(source, {}, unwatched())->rowCount(), 50'000);
    }

    void rowsThatLeaveATiedScoreAreAShift() {
        const Ranking before = scoresOf({{0, 950}, {5, 50}}, true);
        const double wanted = shiftOf(0.95, 0.3) + shiftOf(0.05, 0.7);
        for (const double elsewhere : {9.0, 1.0}) // beyond the other scores, and between them and the tie
            VERIFY_NEAR(stabilityIndex(before, scoresOf({{0, 300}, {elsewhere, 700}}, true)), wanted, 1e-12);
        QVERIFY(stabilityIndex(before, scoresOf({{0, 300}, {-1, 650}, {5, 50}}, true)) > 1);
        QCOMPARE(stabilityIndex(before, before), 0);
    }

    void modelsNeverShareANameOrATitle() {
        const TablePtr table = tableOf("tree,Decision tree,y\n1,1,a\n2,2,b\n");
        Settings settings = fullyGrown(*table, "y");
        QStringList names;
        for (const AnalysisPtr analysis =
                 analysed(table, setUpOf(settings, {"tree"}, {{"tree"}, {"Decision tree"}, {"tree", true}}));
             const ModelResult& result : analysis->models)
            names << result.name + '=' + result.title();
        QCOMPARE(names.join(';'),
                 "tree=Decision tree;tree (2)=tree (2);Decision tree=“Decision tree”;tree (3)=tree (3)");
    }

    void aContainersLimitIsTheTightestAboveIt() {
        const auto write = [&](const QString& name, const QByteArray& text) {
            QDir(folder_.path()).mkpath(QFileInfo(name).path());
            writeAtomically(folder_.filePath(name), text);
        };
        const auto limit = [&](const QByteArray& membership) {
            write("cgroup", membership);
            return containerMemoryLimit(folder_.filePath("cgroup"), folder_.filePath("groups"));
        };
        write("groups/a/memory.max", "5000\n");
        write("groups/a/b/memory.max", "max\n");
        write("groups/memory/memory.limit_in_bytes", "7000\n");
        write("groups/a/loose/memory.max", "9000\n");
        QCOMPARE(limit("0::/a/b\n"), 5000);
        QCOMPARE(limit("0::/a/loose\n"), 5000);
        QCOMPARE(limit("4:cpu:/a\n3:memory:/unmounted/here\n"), 7000);
        QCOMPARE(limit("0::/free\n"), std::numeric_limits<std::int64_t>::max());
    }

    void aWorkerAnswersUntilItDies() {
        Worker worker(echoTask, unwatched());
        for (const int size : {0, 1, 5'000'000}) {
            worker.send(std::string(size, 'x'));
            QCOMPARE(worker.receive(), QByteArray(size, 'x'));
        }
        worker.send("die");
        QVERIFY_THROWS_EXCEPTION(WorkerDied, worker.receive());
        QVERIFY_THROWS_EXCEPTION(WorkerDied, worker.send("more"));
    }

    void cancellingEndsAWorkerThatNeverAnswers() {
        Progress progress;
        Worker worker(echoTask, progress);
        worker.send("hang");
        const std::jthread canceller([&] { progress.cancel(); });
        QVERIFY_THROWS_EXCEPTION(Cancelled, worker.receive());
    }

    void meansLoseNothingToRoundingOrSize() {
        QCOMPARE(preciseMean(std::vector{1e100, 3.0, missingNumber, -1e100}), 1.0);
        for (const double value : {0.1, 1.7e308, -3e-310})
            QVERIFY(preciseMean(std::vector(100'003, value)) == value);
    }
};

const Register<GuardsTest> guardsTest(__FILE__);

} // namespace coppice::test

#include "guards_test.moc"
