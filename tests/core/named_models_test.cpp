#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/assessment/effects.h"
#include "core/analysis/editing/carried_tree.h"
#include "core/analysis/revisions.h"
#include "core/analysis/study/sampling.h"
#include "core/data/summary.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/formats/scoring/scored_rows.h"
#include "core/formats/sql/sql.h"
#include "core/formats/text/command_line.h"
#include "core/workflow/model_file.h"
#include "core/workflow/named_models.h"
#include "core/workflow/reviewing.h"
#include "core/workflow/setting_up.h"
#include "core/workflow/training.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QBuffer>
#include <QTemporaryDir>

namespace coppice::test {

class NamedModelsTest : public QObject {
    Q_OBJECT

    static Project caughtUp(const Project& project) { return trained(project, Training::CatchUp, unwatched()); }
    static Project oneTree() { return caughtUp({loans(), settingsFor("Defaulted"), nullptr}); }
    static Project pruned(Project project) {
        project.analysis = withEdit(
            *project.currentAnalysis(), [](const TreeEditor& editor, Progress&) { return editor.prune(1); },
            unwatched());
        return project;
    }
    static ModelSettings& currentOf(Project& project) { return project.setUp.models[project.setUp.current].settings; }
    static Project savedAndOpened(const Project& project) {
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        encodeProject(project, file, unwatched());
        return decodeProject(file.data(), projectFormat, unwatched());
    }
    static double ratioOf(const ModelResult& result) { return result.on(Role::Holdout)->figures.accuracyRatio; }

private Q_SLOTS:
    void eachModelIsWhatItWouldBeAlone() {
        const Project first = oneTree();
        ModelSettings own{.ignored = {"Bureau score"}};
        own.tree.maxDepth = 3;
        const Project both = caughtUp(withModel(first, own, "No bureau"));
        const Analysis& analysis = *both.analysis;
        QCOMPARE(analysis.current().name, "No bureau");
        QCOMPARE(analysis.models[0].model, first.analysis->models[0].model);
        QCOMPARE(analysis.models[0].experiment->holdout, analysis.experiment->holdout);
        QCOMPARE(describe(*analysis.tree()),
                 describe(treeOf(analysed(loans(), Settings{settingsFor("Defaulted").study(), own}))));
        VERIFY_CONTAINS(commandLineOf(analysis), "--name 'No bureau'");

        const Project again = savedAndOpened(both);
        QVERIFY(again.setUp == both.setUp && !isStale(again, 0) && !isStale(again, 1));
        QCOMPARE(describe(*again.currentAnalysis()->tree()), describe(*analysis.tree()));
    }

    void trainingOneLeavesAnotherStaleAndTheStudyTakesAll() {
        Project project = withCopy(oneTree(), "tree", unwatched());
        QCOMPARE(project.setUp.names(), QStringList({"tree", "Decision tree 2"}));
        QCOMPARE(project.analysis->comparisons.at(0).difference, 0);
        project.setUp.models[0].settings.tree.maxDepth = 1;
        currentOf(project).tree.maxDepth = 2;
        project = caughtUp(project);
        QVERIFY(isStale(project, 0) && !isStale(project, 1));
        QVERIFY(project.analysis->models[0].tree()->depth() > 2);
        QCOMPARE(project.analysis->models[0].experiment->binned, project.analysis->models[1].experiment->binned);

        project.setUp.study.seed = 4;
        QVERIFY(isStale(project, 0) && isStale(project, 1));
        QCOMPARE(caughtUp(project).analysis->models[0].tree()->depth(), 1);
    }

    void handworkOnAnyTreeIsAtRiskAndCanBeKept() {
        Project project = caughtUp(withModel(withName(pruned(oneTree()), "tree", "Mine"), {.kind = "logistic"}));
        QVERIFY(treesAtRisk(project, Training::Afresh).empty());
        project.setUp.study.seed = 4;
        QCOMPARE(riskText(treesAtRisk(project, Training::CatchUp)),
                 "That drops your work on “Mine”. Undo brings it back.");
        QVERIFY(!holdsHandwork(caughtUp(project).analysis->model("Mine")));
        QVERIFY(trained(project, Training::KeepsTrees, unwatched()).analysis->model("Mine").tree()->nodes[1].edited);
    }

    void namesAreDistinctAndTheLastModelStays() {
        const Project project = withCopy(oneTree(), "tree", unwatched());
        for (const char* name : {"", " ", "TREE", "decision tree"})
            VERIFY_CONTAINS(errorOf([&] { withName(project, "Decision tree 2", name); }), "empty or already in use");
        QCOMPARE(withCopy(project, "Decision tree 2", unwatched()).setUp.currentName(), "Decision tree 3");
        const Project rest = withoutModel(project, "tree", unwatched());
        QCOMPARE(rest.currentAnalysis()->current().name, "Decision tree 2");
        QVERIFY(rest.analysis->comparisons.empty());
        VERIFY_CONTAINS(errorOf([&] { withoutModel(rest, "Decision tree 2", unwatched()); }), "at least one model");
    }

    void aNewTargetLeavesTheFeaturesOfEveryModel() {
        const AdvisedTable table(loans());
        const Project project = readyToEdit(withCopy(oneTree(), "tree", unwatched()));
        Settings settings = project.settings();
        settings.target = "Housing";
        const SetUp changed = withSettings(project.setUp, settings, table);
        for (int model = 0; model < std::ssize(changed.models); ++model) {
            const QStringList features = tickedFeatures(changed.settingsOf(model), table, {});
            QVERIFY(!features.contains("Housing") && features.contains("Defaulted"));
        }
    }

    void aTypedRuleRanksAsItsColumnWould() {
        Project project = caughtUp(withModel(oneTree(), {.kind = "rule", .rule = "-2 * Age"}));
        project = savedAndOpened(caughtUp(withModel(project, {.kind = "score", .score = {"Age", true}})));
        QCOMPARE(ratioOf(project.analysis->model("rule")), ratioOf(project.analysis->model("Age")));
        const AnalysisPtr policy =
            caughtUp(withModel(project, {.kind = "rule", .rule = "Housing <> 'Tenant'"})).analysis;
        const TablePtr fresh = newData(*policy, "id,Housing\n1,Tenant\n2,Houseboat\n3,\n");
        const ScoredRows scored(*policy, policy->current(), *fresh, unwatched());
        QVERIFY(scored.score(0) == 0 && scored.score(1) == 1 && scored.score(2) == 0);
        const auto errorFor = [&](const char* rule) {
            return errorOf([&] { caughtUp(withModel(project, {.kind = "rule", .rule = rule})); });
        };
        VERIFY_CONTAINS(errorFor("Defaulted = 'Yes'"), "reads the target");
        VERIFY_CONTAINS(errorFor("Housing"), "does not rank rows");
    }

    void aGradeRanksInItsNaturalOrderAndFindsItsDirection() {
        const TablePtr table = tableOf("grade,y\nA10,0\nA2,0\nA1,1\nA1,1\nA2,1\nA10,0\n");
        Project project = caughtUp({table, settingsFor("y"), nullptr});
        project = caughtUp(withModel(project, newScore(project, "grade")));
        QVERIFY(project.settings().score.ascending);
        VERIFY_NEAR(project.analysis->current().on(Role::Training)->figures.accuracyRatio, 8.0 / 9, 1e-12);
    }

    void referenceTreesOfEarlierFormatsAreNamedModels() {
        const Project project = loadProject(COPPICE_FIXTURES "/version-1/everything.coppice", unwatched());
        const ModelResult& reference = project.analysis->models.back();
        QVERIFY(reference.asTree() && reference.hasOwnName() && holdsHandwork(reference));
        QCOMPARE(project.setUp.models.size(), project.analysis->models.size());
        Project opened = readyToEdit(project);
        for (int model = 0; model < std::ssize(opened.setUp.models); ++model)
            QVERIFY(!isStale(opened, model));
        opened.setUp.current = opened.setUp.indexOf(reference.name);
        QVERIFY(savedAndOpened(pruned(opened)).currentAnalysis()->tree()->nodes[1].isLeaf());
    }

    void aTreeShapedByHandKeepsItsSplitsInEveryFold() {
        Settings settings = settingsFor("Defaulted");
        settings.folds = 3;
        const AnalysisPtr grown = analysed(loans(), settings);
        const auto toStump = [](AnalysisPtr analysis) {
            for (const int child : {1, 2})
                analysis = withEdit(
                    *analysis, [child](const TreeEditor& editor, Progress&) { return editor.prune(child); },
                    unwatched());
            return analysis;
        };
        const AnalysisPtr stump = toStump(grown);
        QVERIFY(keepsSplitsInFolds(stump->current()) && !keepsSplitsInFolds(grown->current()));
        // Refitting two leaves cannot change their order here, so each fold's figure is that of the stump itself.
        const Experiment& experiment = *stump->experiment;
        const Rows rows = allRows(loans()->rowCount());
        const std::vector<std::uint8_t> folds = drawFolds(*experiment.target, rows, 3, 0);
        for (int fold = 0; fold < 3; ++fold) {
            Rows own = rows;
            std::erase_if(own, [&](Row row) { return folds[row] != fold; });
            const auto sample =
                std::make_shared<Sample>(Role::Holdout, experiment.table, experiment.target, own, experiment.positive);
            VERIFY_NEAR(stump->current().crossValidated->perFold[fold],
                        assess(*stump->current().model, sample, unwatched())->figures.accuracyRatio, 1e-12);
        }
    }

    void aModelFileScoresAlikeAndHoldsNoCustomer() {
        QByteArray text = "name,income,region,grade,weight,y\n";
        Random random(3);
        for (int row = 0; row < 900; ++row) {
            const std::uint32_t income = random.below(90);
            const std::uint32_t region = random.below(4);
            text += QString("Customer %1,%2,R%3,G%4,%5,%6\n")
                        .arg(row)
                        .arg(row % 7 == 0 ? QString() : QString::number(income))
                        .arg(region)
                        .arg(row % 3)
                        .arg(1 + row % 4)
                        .arg(random.below(200) < income + 20 * region + 20 * (row % 3) ? 1 : 0)
                        .toUtf8();
        }
        const Recipe recipe = {{Step::Kind::Derive, "area", "case when region = 'R3' then 'far' else 'near' end"},
                               {Step::Kind::Order, "grade", {}, {"G0", "G1", "G2"}},
                               {Step::Kind::Filter, {}, "name <> 'Customer 17' and region <> 'R0'"}};
        const TablePtr table = prepared(tableOf(text), recipe, Fit::Exact, unwatched());
        const auto scored = [&](const Analysis& analysis) {
            const QTemporaryDir folder;
            writeScoredCsv(folder.filePath("s.csv"), analysis, analysis.current(), *newData(analysis, text),
                           unwatched());
            return readFile(folder.filePath("s.csv"));
        };
        for (const char* weight : {"", "weight"}) {
            Settings settings = settingsFor("y");
            settings.weights.column = weight;
            settings.forest.trees = 5;
            settings.tree.prune = false;
            settings.tree.maxDepth = 4;
            SetUp setUp = setUpOf(settings, {"tree", "boosting", "logistic", "forest"}, {{"grade"}});
            setUp.add({.kind = "rule", .rule = "area = 'far'"});
            const AnalysisPtr all = analysed(table, setUp);
            for (int model = 0; model < std::ssize(all->models); ++model) {
                const AnalysisPtr own = focusedOn(all, model);
                const Project file = savedAndOpened(modelFileOf(own, {}));
                QCOMPARE(scored(*file.analysis), scored(*own));
                for (const TablePtr& held : {file.table, sourceOf(file.table)})
                    QVERIFY(!flattened(*held).contains("Customer") &&
                            summarise(*held->column("income"), 1).distinct <= 21);
                QCOMPARE(recipeOf(*file.table).size(), 2U);
                VERIFY_CONTAINS(errorOf([&] { requireRows(file, "m.coppice"); }), "without its rows");
                if (own->tree()) // but for the first line, a comment that quotes the filter
                    QCOMPARE(treeSql(*file.analysis->tree(), *file.analysis->experiment, "t", SqlDialect::Ansi),
                             treeSql(*own->tree(), *own->experiment, "t", SqlDialect::Ansi).section('\n', 1));
            }
        }
        VERIFY_CONTAINS(errorOf([&] { modelFileOf(analysed(table, setUpOf(settingsFor("y"), {"svm"})), {}); }),
                        "made of some of its training rows");
    }

    void partialDependenceIsTheMeanScoreWithOneValueForAll() {
        QByteArray text = "a,b,y\n";
        for (int row = 0; row < 40; ++row)
            text += QString("%1,%2,%3\n")
                        .arg(row % 4)
                        .arg(row % 5 == 0 ? "u" : "v")
                        .arg(row % 4 + (row % 5 == 0 ? 10 : 0))
                        .toUtf8();
        const TablePtr table = tableOf(text);
        Settings settings = fullyGrown(*table, "y");
        settings.task = Task::Regress;
        const AnalysisPtr analysis = analysed(table, settings);
        const std::vector<Effect> effects = effectsOf(*analysis, analysis->current(), 9, unwatched());
        QCOMPARE(effects.at(0).feature->name, "b");
        VERIFY_NEAR(effects[0].points.at(0).height, 1.5, 1e-12);
        VERIFY_NEAR(effects[0].points.at(1).height, 11.5, 1e-12);
        QCOMPARE(effects.at(1).points.size(), 4U);
        for (const Effect::Point& point : effects[1].points)
            VERIFY_NEAR(point.height, point.value + 2, 1e-12);
    }
};

const Register<NamedModelsTest> namedModelsTest(__FILE__);

} // namespace coppice::test

#include "named_models_test.moc"
