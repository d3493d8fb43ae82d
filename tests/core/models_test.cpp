#include "core/analysis/revisions.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/parallel.h"
#include "core/models/forest.h"
#include "core/models/svm_model.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class ModelsTest : public QObject {
    Q_OBJECT

    /// Rings around the origin, which no straight line separates, and a kind that shifts them.
    static TablePtr rings(int classes) {
        Random random(classes);
        QByteArray text = "a,b,kind,noise,y\n";
        for (int row = 0; row < 900; ++row) {
            const double a = random.normal();
            const double b = random.normal();
            const double radius = std::hypot(a, b) + 0.5 * (row % 2);
            const double y = classes == 0 ? 1000 * radius : std::min(classes - 1.0, std::floor(radius * classes / 3));
            text += QStringList{exactText(a), exactText(100 * b), row % 2 == 0 ? "even" : "odd",
                                row % 9 == 0 ? "" : exactText(random.uniform()), exactText(y)}
                        .join(',')
                        .toUtf8() +
                    '\n';
        }
        return tableOf(text);
    }
    static Settings scoring(const QString& column, bool ascending = false) {
        return asScore(settingsFor("y"), {column, ascending});
    }

private Q_SLOTS:
    void forestAndSvmLearnEveryTask() {
        for (const int classes : {0, 2, 3}) {
            Settings settings = settingsFor("y");
            settings.forest.trees = 60;
            settings.positive = classes == 3 ? "2" : "";
            const AnalysisPtr analysis = analysed(rings(classes), setUpOf(settings, {"forest", "svm"}));
            for (const ModelResult& result : analysis->models) {
                const Figures& figures = result.on(Role::Holdout)->figures;
                QVERIFY2(figures.accuracyRatio > 0.85 && (classes == 0 ? figures.rSquared : figures.accuracy) > 0.75,
                         qPrintable(result.name));
            }
            const std::vector<double> importance = analysis->models[0].model->importance();
            QVERIFY(importance[0] > 2 * importance[3]);
        }
    }

    void outOfBagFiguresDoNotFlatter() {
        Settings settings = settingsFor("Defaulted");
        settings.kind = "forest";
        settings.forest.trees = 80;
        const ModelResult forest = analysed(loans(), settings)->models[0];
        VERIFY_NEAR(forest.on(Role::Training)->figures.accuracyRatio, forest.on(Role::Holdout)->figures.accuracyRatio,
                    0.1);
        settings.forest.trees = 1;
        VERIFY_NEAR(analysed(loans(), settings)->models[0].on(Role::Training)->figures.rows, 3500 / std::exp(1.0), 80);
    }

    void theForestIsTheSameOnAnyNumberOfThreads() {
        const ExperimentPtr experiment = prepare(loans(), settingsFor("Defaulted"), unwatched());
        const auto scores = [&](std::uint64_t seed) {
            return Forest::train(*experiment->binned, experiment->training->rows, {.trees = 20, .seed = seed},
                                 unwatched())
                ->predict(*loans(), experiment->holdout->rows, 1, unwatched())
                .scores;
        };
        const Buffer<double> parallel = scores(0);
        const auto oneThread = limitThreads(1);
        QVERIFY(scores(0) == parallel);
        QVERIFY(scores(1) != parallel);
    }

    void aForestTooLargeOffersALeafSizeThatFits() {
        const ExperimentPtr experiment = prepare(loans(), settingsFor("Defaulted"), unwatched());
        ForestOptions options{.trees = 50, .memoryBudget = 300'000};
        try {
            Forest::train(*experiment->binned, experiment->training->rows, options, unwatched());
        } catch (const ForestTooLarge& error) {
            options.minLeaf = error.suggestedMinLeaf();
        }
        QVERIFY(options.minLeaf > 1);
        QCOMPARE(Forest::train(*experiment->binned, experiment->training->rows, options, unwatched())
                     ->parts()
                     .members.size(),
                 50U);
    }

    void theSvmMatchesAProblemSolvedByHand() {
        // Two points at -1 and 1 once standardised: both weights reach C = 1, so the decision is 1 - exp(-4).
        const TablePtr table = tableOf("x,y\n10,0\n30,1\n");
        Settings settings = fullyGrown(*table, "y");
        settings.kind = "svm";
        const Predictions predictions =
            analysed(table, settings)->models[0].model->predict(*table, allRows(2), 1, unwatched());
        VERIFY_NEAR(predictions.scores[1], 1 - std::exp(-4.0), 1e-6);
        QCOMPARE(predictions.labels, Buffer<Label>({0, 1}));
    }

    void aScoreColumnNeedsNoTrainingAndRunsEitherWay() {
        const TablePtr table = tableOf("s,y\n1,1\n2,1\n3,0\n4,0\n,0\n");
        const AnalysisPtr ascending = analysed(table, scoring("s", true));
        QCOMPARE(ascending->models[0].on(Role::Holdout)->figures.accuracyRatio, 1);
        VERIFY_CONTAINS(allNotes(*ascending).join('\n'), "missing in 1 row");
        VERIFY_CONTAINS(allNotes(*analysed(table, scoring("s"))).join('\n'), "below the diagonal");
        const AnalysisPtr graded = analysed(tableOf("s,y\nA10,1\nA2,0\nB1,1\nA1,0\n"), scoring("s"));
        QCOMPARE(graded->models[0].on(Role::Holdout)->figures.accuracyRatio, 1);
        VERIFY_CONTAINS(graded->experiment->notes.front().text, "A1, A2, A10 and B1");
        QByteArray names = "s,y\n";
        for (int row = 0; row < 1001; ++row)
            names += 'n' + QByteArray::number(row) + (row % 2 == 0 ? ",0\n" : ",1\n");
        VERIFY_CONTAINS(errorOf([&] { analysed(tableOf(names), scoring("s")); }), "a score must be a number");
    }

    void aSampleWithoutACapSaysWhy() {
        const TablePtr table = tableOf("x,y\n1,0\n2,0\n3,1\n4,1\n");
        Settings settings = fullyGrown(*table, "y");
        settings.holdout.file = "other.csv";
        const AnalysisPtr analysis = analyse(table, settings, unwatched(), {nullptr, {}, tableOf("x,y\n1,0\n4,0\n")});
        QVERIFY(!analysis->current().on(Role::Holdout)->ranking);
        QCOMPARE(analysis->current().on(Role::Holdout)->figures.accuracy, 0.5);
        VERIFY_CONTAINS(allNotes(*analysis).join('\n'), "only one class");
        settings = scoring("x");
        settings.task = Task::Regress;
        VERIFY_CONTAINS(allNotes(*analysed(tableOf("x,y\n1,-1\n2,5\n"), settings)).join('\n'), "negative values");
    }

    void comparesModelsInWords() {
        Settings settings = settingsFor("Defaulted");
        const AnalysisPtr analysis = analysed(loans(), setUpOf(settings, {"tree"}, {{"Age"}}));
        QCOMPARE(comparisonSentence(*analysis, analysis->comparisons.at(0)),
                 "The tree ranks better than “Age”, p < 0.001.");
    }

    void newDataIsMatchedByNameAndJudged() {
        const TablePtr table = tableOf("k,n,y\n" + QByteArray("a,1,no\nb,1,yes\nb,2,yes\n").repeated(4));
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        const AnalysisPtr judged = withNewData(*analysis, *tableOf("Y,K\nno.,a\nyes.,b\nyes.,c\n"), unwatched());
        QCOMPARE(judged->current().on(Role::NewData)->figures.accuracy, 1);
        QCOMPARE(judged->current().stability(*judged->samples.back()), 0);
        VERIFY_CONTAINS(allNotes(*judged).join('\n'), "1 category that training never saw, in 1 row");
        VERIFY_CONTAINS(errorOf([&] { withNewData(*analysis, *tableOf("n,y\n1,no\n"), unwatched()); }),
                        "lacks 1 column that the model needs: “k”");
        VERIFY_CONTAINS(errorOf([&] { withNewData(*analysis, *tableOf("k,y\na,good\n"), unwatched()); }),
                        "Make the labels match");
    }

    void newDataOutlastsTrainingOrSaysWhyNot() {
        const TablePtr table = tableOf("k,n,y\n" + QByteArray("a,1,no\nb,1,yes\nb,2,yes\n").repeated(4));
        Settings settings = fullyGrown(*table, "y");
        const AnalysisPtr judged =
            withNewData(*analysed(table, settings), *tableOf("k,y\na,no\nb,yes\nc,no\n"), unwatched());
        settings.positive = "no";
        const AnalysisPtr again = analyse(table, settings, unwatched(), {judged, {"tree"}});
        QCOMPARE(again->current().on(Role::NewData)->figures.positives, 2);
        QCOMPARE(again->current().on(Role::NewData)->figures.accuracy, 2.0 / 3);
        VERIFY_CONTAINS(allNotes(*again).join('\n'), "categories that training never saw, in 1 row");
        settings.features = QStringList{"n"};
        const AnalysisPtr without = analyse(table, settings, unwatched(), {again});
        QVERIFY(!without->sample(Role::NewData));
        VERIFY_CONTAINS(allNotes(*without).join('\n'), "no longer judged");
    }

    void aHoldoutTableOutlastsItsFile() {
        Settings settings = settingsFor("Defaulted");
        settings.holdout.file = "gone.csv";
        const QByteArrayList lines = sampleText("synthetic-loans").split('\n');
        const TablePtr table = tableOf(lines.first(4001).join('\n'));
        const TablePtr other = tableOf((lines.first(1) + lines.sliced(4001)).join('\n'));
        AnalysisPtr analysis = analyse(table, settings, unwatched(), {nullptr, {}, other});
        const double rows = analysis->current().on(Role::Holdout)->figures.rows;
        for (const int depth : {3, 2}) {
            settings.tree.maxDepth = depth;
            analysis = analysed(table, settings, analysis);
            const ModelResult& tree = analysis->current();
            QVERIFY(rows == 1000 && tree.on(Role::Holdout)->figures.rows == rows);
            QCOMPARE(allNotes(*analysis).filter("the copy in the project").size(), 1);
        }
        settings.holdout.file = "other.csv";
        VERIFY_CONTAINS(errorOf([&] { analysed(table, settings, analysis); }), "other.csv");
    }
};

const Register<ModelsTest> modelsTest(__FILE__);

} // namespace coppice::test

#include "models_test.moc"
