#include "core/analysis/monitoring/alignment.h"
#include "core/analysis/revisions.h"
#include "core/data/reshaping.h"
#include "core/formats/grids/description.h"
#include "core/formats/project/project.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/formats/sql/sql.h"
#include "core/formats/text/command_line.h"
#include "core/formats/text/json.h"
#include "core/recipe/conditions.h"
#include "core/recipe/preparation.h"
#include "core/tree/conditions.h"
#include "core/tree/router.h"
#include "tests/support/loan_book.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QSqlError>
#include <QTemporaryDir>

namespace coppice::test {

class RecipeTest : public QObject {
    Q_OBJECT

    /// Each is a flag without its dashes, a space, and its word.
    static Recipe stepsOf(const QStringList& flags) {
        Recipe recipe;
        for (const QString& flag : flags)
            for (const StepKind& kind : stepKinds())
                if (flag.section(' ', 0, 0) == kind.key)
                    recipe.push_back(parseStep(kind, flag.section(' ', 1)));
        return recipe;
    }
    static TablePtr with(const TablePtr& table, const QStringList& flags, Fit fit = Fit::Exact) {
        return prepared(table, stepsOf(flags), fit, unwatched());
    }
    /// With a step of every kind.
    static AnalysisPtr bookAnalysis() {
        const TablePtr table =
            with(tableOf(loanBook(1500, 1)),
                 {"where status <> 'Current'", "group status=Charged Off,Default", "order grade=A,B,C,D,E",
                  "derive burden=round(loan / pay, 2)", "missing-in pay=-1", "rename income=pay", "type term=category",
                  "derive band=case when grade >= 'D' then 'weak' when burden > 0.3 then 'fair' else 'good' end",
                  "order band=good,fair,weak", "derive age=days_between(issued, '2025-01-01')"});
        Settings settings = settingsFor("status");
        settings.holdout.condition = "issued >= '2024-07-01'";
        settings.tree.prune = false;
        settings.tree.minLeaf = 5;
        return analysed(table, setUpOf(settings, {"tree"}, {{"grade"}}));
    }
    static TablePtr scoredBy(const Analysis& analysis, const QByteArray& text) {
        const QTemporaryDir folder;
        writeScoredCsv(folder.filePath("s.csv"), analysis, analysis.models[0], *newData(analysis, text), unwatched());
        return tableOf(readFile(folder.filePath("s.csv")));
    }

private Q_SLOTS:
    void aFilterEqualsAFilteredFile() {
        const TablePtr source = tableOf("n,c\n1,x\n2,y\n,z\n4,\n5,x\n");
        const TablePtr kept = with(source, {"where n > 1", "where c <> 'y' or c is null"});
        QCOMPARE(inspectionJson(*kept), inspectionJson(*tableOf("n,c\n4,\n5,x\n")));
        QCOMPARE(kept->column("c")->categories.size(), 1);
        QCOMPARE(sourceRow(*kept, 0), 3);
        QCOMPARE(stepOutcomeText(*kept, 0), "n > 1 (leaves 3 of 5 rows)");
        QCOMPARE(with(kept, {}), source);
    }

    void columnsChangeOneStepAtATime() {
        const TablePtr table =
            with(tableOf("a,b,when,size\n1,x,20240229,10\n-9,2.50,45000,9\n3,y,7,10\n"),
                 {"rename a=b", "rename b=a", "missing-in b=-9.0", "type a=number", "type when=date", "order size"});
        QCOMPARE(cellsOf(*table, "b"), QStringList({"1", "", "3"}));
        QCOMPARE(cellsOf(*table, "a"), QStringList({"", "2.5", ""}));
        QCOMPARE(cellsOf(*table, "when"), QStringList({"2024-02-29", "2023-03-15", ""}));
        QCOMPARE(findStep(recipeOf(*table), Step::Kind::Order, "size")->values, QStringList({"9", "10"}));
        VERIFY_CONTAINS(table->notes.join(' '), "2 rows where it is no number");
    }

    void mistakesAreNamed() {
        const TablePtr table = tableOf("n,c\n1,x\n2,y\n3,z\n");
        for (const auto& [flags, words] :
             std::vector<std::pair<QStringList, const char*>>{{{"order c=x,y"}, "leaves out"},
                                                              {{"order c=x,y,z,x"}, "once"},
                                                              {{"group c=x,q"}, "has no value"},
                                                              {{"derive N=1"}, "already has"},
                                                              {{"rename n=c"}, "already has"},
                                                              {{"where c = 'X'"}, "never holds"},
                                                              {{"missing-in n=none"}, "must be one"},
                                                              {{"derive a=b", "derive b=1"}, "no column named"},
                                                              {{"order c", "where c < 'w'"}, "one of its values"},
                                                              {{"order c", "order c"}, "twice"},
                                                              {{"derive a"}, "NAME=FORMULA"}})
            VERIFY_CONTAINS(errorOf([&, &given = flags] { with(table, given); }), words);
    }

    void flagsCarryAnyNameAndValue() {
        const Step order{Step::Kind::Order, "a = \"b\"", {}, {"1,5", "\"x\"", "y \"z\"", "=", "two\nlines"}};
        QVERIFY(parseStep(kindOf(order), wordOf(order)) == order);
        const Step derive{Step::Kind::Derive, "\"q", "\"a,b\" = 1"};
        QVERIFY(parseStep(kindOf(derive), wordOf(derive)) == derive);
    }

    void aRenameReachesEveryStep() {
        const TablePtr table =
            with(tableOf("n,c\n1,x\n2,y\n"), {"derive d=N * 2", "where d > n + 1", "missing-in n=0"});
        const Recipe renamed = withColumnRenamed(recipeOf(*table), table->names(), "n", "my n");
        const TablePtr after = prepared(table, renamed, Fit::Exact, unwatched());
        QCOMPARE(after->names(), QStringList({"my n", "c", "d"}));
        QCOMPARE(cellsOf(*after, "d"), QStringList("4"));
        QCOMPARE(withColumnRenamed(renamed, after->names(), "my n", "n").size(), 3);
    }

    void naturalOrderReadsDigitsAsNumbers() {
        const TablePtr table =
            tableOf("g\nB1\nA10\na3\nA2\n0.25\n0.5\n-1\nA1\n", {{}, {}, {{"g", ColumnType::Category}}});
        QCOMPARE(inNaturalOrder(*table->columns[0]).join(' '), "-1 0.25 0.5 A1 A2 a3 A10 B1");
    }

    void anOrderSplitsOnlyBetweenNeighbours() {
        const TablePtr table =
            with(tableOf("size,y\n" + QByteArray("small,1\nmedium,0\nlarge,1\n").repeated(4) + "small,1\n"),
                 {"order size=small,medium,large"});
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        QCOMPARE(treeOf(analysis).leafCount(), 3);
        QCOMPARE(branchText(treeOf(analysis), 1, {.exact = true}), "size <= small");
        QCOMPARE(with(table, {"order size=small,medium,large", "where size >= 'medium'"})->rowCount(), 8);
    }

    void theHoldoutIsWhereTheConditionHolds() {
        const AnalysisPtr analysis = bookAnalysis();
        const Experiment& experiment = *analysis->experiment;
        const Column& issued = *experiment.table->column("issued");
        for (const SamplePtr& sample : {experiment.training, experiment.holdout})
            for (const Row row : sample->rows)
                QCOMPARE(issued.text(row) >= "2024-07-01", sample == experiment.holdout);
        QVERIFY(!experiment.featureNames().contains("issued"));
        QCOMPARE(experiment.target->classes, QStringList({"Charged Off or Default", "other"}));
        Settings settings = experiment.settings;
        for (const auto& [condition, words] :
             {std::pair("loan < 0", "true of no row"), std::pair("loan > 0", "no row to train on")}) {
            settings.holdout.condition = condition;
            VERIFY_CONTAINS(errorOf([&] { analysed(experiment.table, settings); }), words);
        }
    }

    void newDataIsFilteredToJudgeAndWholeToScore() {
        const AnalysisPtr analysis = bookAnalysis();
        const QByteArray text = loanBook(400, 2);
        const AnalysisPtr judged = withNewData(*analysis, *newData(*analysis, text), unwatched());
        const Sample& sample = *judged->sample(Role::NewData);
        QCOMPARE(sample.filtered, text.count("Current"));
        QCOMPARE(sample.totalGain, text.count("Charged Off") + text.count("Default"));
        QCOMPARE(scoredBy(*analysis, text)->rowCount(), 400);
        // Training again keeps the new data, which must not be prepared twice.
        QCOMPARE(analysed(analysis->experiment->table, analysis->experiment->settings, judged)
                     ->sample(Role::NewData)
                     ->totalGain,
                 sample.totalGain);
        QCOMPARE(scoredBy(*analysis, QByteArray(text).replace("status", "unused"))->rowCount(), 400);
        VERIFY_CONTAINS(errorOf([&] { scoredBy(*analysis, QByteArray(text).replace("income", "salary")); }), "income");
    }

    void sqlRepeatsEveryStep() {
        const AnalysisPtr analysis = bookAnalysis();
        const QByteArray text = loanBook(400, 2).replace(",E,36", ",F,48");
        const TablePtr scored = scoredBy(*analysis, text);
        const QString sql = treeSql(treeOf(analysis), *analysis->experiment, "my data", SqlDialect::Ansi);
        for (const char* name :
             {"\"burden\"", "\"band\"", "\"age\"", "\"pay\"", "\"coppice_grade\"", "\"coppice_term\""})
            VERIFY_CONTAINS(sql, QString(" AS ") + name);
        QSqlQuery query = sqliteWith(*tableOf(text));
        QVERIFY2(query.exec(sql), qPrintable(query.lastError().text()));
        for (const QString& leaf : cellsOf(*scored, "leaf")) {
            QVERIFY(query.next());
            QCOMPARE(query.value("leaf").toString(), leaf);
        }
    }

    void sqlConvertsPlainTextAndRefusesTheRest() {
        const auto sqlFor = [](const TablePtr& source) {
            const TablePtr table = with(source, {"type x=number"});
            const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
            return treeSql(treeOf(analysis), *analysis->experiment, "my data", SqlDialect::Ansi);
        };
        const ImportOptions asText{{}, {}, {{"x", ColumnType::Category}}};
        const TablePtr plain = tableOf("x,y\n9,0\n10,1\nnone,1\n", asText);
        QSqlQuery query = sqliteWith(*plain);
        QVERIFY(query.exec(sqlFor(plain)));
        for (const int outcome : {0, 1, 1}) {
            QVERIFY(query.next());
            QCOMPARE(query.value("score").toDouble(), outcome);
        }
        VERIFY_CONTAINS(errorOf([&] { sqlFor(tableOf("x,y\n9%,0\n10%,1\n", asText)); }), "SQL cannot repeat");
    }

    void aKeptTreeSendsRowsAsBeforeAndCountsTheNewOnes() {
        for (int seed = 0; seed < 12; ++seed) {
            Random random(seed);
            const int classes = std::array{0, 2, 3}[seed % 3];
            const TablePtr first = awkwardTable(random, 150, classes);
            const TablePtr second = awkwardTable(random, 120, classes);
            Settings settings = fullyGrown(*first, "y");
            settings.tree.multiway = seed % 2 == 0;
            const AnalysisPtr before = analysed(first, settings);
            const AnalysisPtr after = analyse(second, settings, unwatched(), {.earlier = before, .carried = {"tree"}});
            Notes notes;
            const Rows rows = allRows(120);
            const auto was = leavesOf(
                treeOf(before), alignTable(*second, *first, {}, notes)->columnsLike(treeOf(before).features), rows);
            const auto now = leavesOf(treeOf(after), treeOf(after).features, rows);
            for (const Row row : rows) {
                QCOMPARE(treeOf(after).nodes[now[row]].rows, std::ranges::count(was, was[row]));
                QCOMPARE(treeOf(after).nodes[now[row]].rows, std::ranges::count(now, now[row]));
            }
            const QTemporaryDir folder;
            saveProject(folder.filePath("p"), {second, settings, after}, unwatched());
            const AnalysisPtr loaded = loadProject(folder.filePath("p"), unwatched()).analysis;
            QCOMPARE(describe(treeOf(loaded)), describe(treeOf(after)));
            QCOMPARE(loaded->models[0].keptFrom, first->fileName());
        }
    }

    void ticksBecomeTheShortestCondition() {
        const TablePtr table = tableOf("my c,n\na,1\nb,2\nit's,3\n,4\n");
        const Column& column = *table->columns[0];
        QCOMPARE(conditionOnValues(column, {"a", "b"}, {"it's", ""}), "\"my c\" <> 'it''s'");
        QCOMPARE(conditionOnValues(column, {"a", ""}, {"b", "it's"}), "\"my c\" = 'a' OR \"my c\" IS NULL");
        const QStringList values = countValues(column, {}, 10)->values;
        for (int ticks = 1; ticks < 15; ++ticks) {
            std::array<QStringList, 2> parts;
            for (int index = 0; index < 4; ++index)
                parts[(ticks >> index) & 1] << values[index];
            QCOMPARE(cellsOf(*with(table, {"where " + conditionOnValues(column, parts[1], parts[0])}), "my c"),
                     parts[1]);
        }
        QCOMPARE(conditionOnRange(*table->columns[1], 2, 3, true), "(n >= 2 AND n <= 3) OR n IS NULL");
    }

    void aProjectKeepsTheSourceAndBothRecipes() {
        const AnalysisPtr trained = bookAnalysis();
        const AnalysisPtr analysis = withNewData(*trained, *newData(*trained, loanBook(200, 2)), unwatched());
        const QTemporaryDir folder;
        const TablePtr ahead = with(analysis->experiment->table, {"where loan > 9000"});
        saveProject(folder.filePath("p"), {ahead, analysis->experiment->settings, analysis}, unwatched());
        const Project project = loadProject(folder.filePath("p"), unwatched());
        QCOMPARE(inspectionJson(*project.table), inspectionJson(*ahead));
        QCOMPARE(project.table->source->rowCount(), 1500);
        QCOMPARE(trainingJson(*project.analysis, unwatched()), trainingJson(*analysis, unwatched()));
        QCOMPARE(project.analysis->models[1].on(Role::NewData)->figures.auc,
                 analysis->models[1].on(Role::NewData)->figures.auc);
        QCOMPARE(commandLineOf(*project.analysis), commandLineOf(*analysis));
        VERIFY_CONTAINS(plainText(settingsGrid(*project.analysis)), "status <> 'Current' (leaves ");
    }
};

const Register<RecipeTest> recipeSuite(__FILE__);

} // namespace coppice::test

#include "recipe_test.moc"
