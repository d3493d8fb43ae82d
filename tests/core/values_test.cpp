#include "core/analysis/revisions.h"
#include "core/base/files.h"
#include "core/data/matching.h"
#include "core/data/percentages.h"
#include "core/formats/grids/workbook.h"
#include "core/formats/project/project.h"
#include "core/formats/scoring/score_file.h"
#include "core/formats/sql/sql.h"
#include "core/formats/sql/sql_assumptions.h"
#include "core/recipe/preparation.h"
#include "core/sources/open_table.h"
#include "core/validation/findings.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"
#include <QRegularExpression>

#include <QSqlError>
#include <QSqlRecord>
#include <QTemporaryDir>

namespace coppice::test {

/// One value gives one score, however it is written, and scoring loses nothing.
class ValuesTest : public QObject {
    Q_OBJECT

    static AnalysisPtr grownOn(const TablePtr& table) { return analysed(table, fullyGrown(*table, "y")); }
    /// With a decision in every leaf.
    static AnalysisPtr deciding(const AnalysisPtr& analysis) {
        auto tree = std::make_shared<Tree>(treeOf(analysis));
        for (int id = 0; id < tree->size(); ++id)
            tree->nodes[id].decision = tree->rate(id, analysis->experiment->positive) > 0.5 ? "Decline" : "Approve";
        auto changed = std::make_shared<Analysis>(*analysis);
        const TreeModel& model = *analysis->models[0].asTree();
        changed->models[0].model = std::make_shared<TreeModel>(tree, model.path(), model.step());
        return changed;
    }
    /// Sixty rows of x from 0 to 59, with the text after each, and positive above 29.
    static QByteArray countingText(const char* unit = "") {
        QByteArray text = "x,y\n";
        for (int row = 0; row < 60; ++row)
            text += QByteArray::number(row) + unit + (row < 30 ? ",0\n" : ",1\n");
        return text;
    }
    QString saved(const QByteArray& text) {
        writeAtomically(folder_.filePath("in.csv"), text);
        return folder_.filePath("in.csv");
    }
    /// The columns x, shown as percentages, and y.
    QString savedPercentages(const std::vector<double>& fractions) {
        const auto fill = [&](SheetWriter& sheet) {
            for (const double fraction : fractions) {
                sheet.number(fraction, "0.0%");
                sheet.number(fraction < 0.3 ? 0 : 1);
                sheet.endRow();
            }
        };
        writeAtomically(folder_.filePath("in.xlsx"), [&](QIODevice& file) {
            writeWorkbook(file, {{"Sheet", {"x", "y"}, std::ssize(fractions), fill}}, unwatched());
        });
        return folder_.filePath("in.xlsx");
    }
    QByteArray scored(const AnalysisPtr& analysis, const QString& input, const ScoringChoices& choices = {}) {
        scoreFile(input, {}, *analysis, analysis->models[0], folder_.filePath("out.csv"), unwatched(), choices);
        return readFile(folder_.filePath("out.csv"));
    }
    QStringList results(const AnalysisPtr& analysis, const QString& input, const QString& name = "score") {
        return cellsOf(
            *tableOf(scored(analysis, input), {.dialect = {}, .missing = {}, .types = {}, .keepAllRows = true}), name);
    }
    AnalysisPtr reopened(const AnalysisPtr& analysis) {
        Project project;
        project.table = analysis->experiment->table;
        project.setUp = analysis->experiment->settings;
        project.analysis = analysis;
        saveProject(folder_.filePath("p.coppice"), project, unwatched());
        return loadProject(folder_.filePath("p.coppice"), unwatched()).analysis;
    }
    /// As an earlier release stored it.
    static TablePtr withoutScales(const Table& table) {
        auto plain = std::make_shared<Table>(table);
        for (ColumnPtr& column : plain->columns)
            column = std::make_shared<Column>(Column{column->name, column->type, column->numbers, {}, {}});
        return plain;
    }

    QTemporaryDir folder_;

private Q_SLOTS:
    void aTextIsMatchedByItsMeaning_data() {
        QTest::addColumn<QString>("known");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("wanted");
        for (const auto& [known, text, wanted] :
             std::vector<std::array<const char*, 3>>{{"Yes|No", "YES", "Yes"},
                                                     {"Yes|No", "no.", "No"},
                                                     {"Yes|No", "Ｙｅｓ", "Yes"},
                                                     {"Yes|No", "TRUE", "Yes"},
                                                     {"Y|N", "false", "N"},
                                                     {"True|False", "1", "True"},
                                                     {"Yes|No|Maybe", "1", ""},
                                                     {"n|s|y", "true", ""},
                                                     {"007|012", "7", "007"},
                                                     {"007|012", "12.0", "012"},
                                                     {"007|07|1", "7", ""},
                                                     {"007|07|1", "07", "07"},
                                                     {"1|x", "1.000", ""},
                                                     {"1.1|x", "1.10", ""},
                                                     {"a|A|b", "A", "A"},
                                                     {"ab|Ab", "AB", ""},
                                                     {"On time|Late", "on  time", "On time"},
                                                     {"+ve|-ve", "'+ve", "+ve"}})
            QTest::addRow("%s in %s", text, known) << known << text << wanted;
    }
    void aTextIsMatchedByItsMeaning() {
        QFETCH(const QString, known);
        QFETCH(const QString, text);
        Column column{"c", ColumnType::Category, {}, {}, {}};
        for (const QString& category : known.split('|'))
            column.categories.append(category.toStdString());
        column.categories.sortAndMerge();
        const int code = CategoryMatcher(column).codeOf(text);
        QTEST(code < 0 ? QString() : column.categories.text(code), "wanted");
    }

    void labelsAndTheirCodesMatchBothWays() {
        const ImportOptions asCategories{.dialect = {}, .missing = {}, .types = {{"c", ColumnType::Category}}};
        const ColumnPtr codes = tableOf("c,y\n1,a\n2,b\n", asCategories)->column("c");
        auto labels = std::make_shared<Column>(*tableOf("c,y\n0,a\n1,b\n", asCategories)->column("c"));
        labels->aliases = {{"1", "0"}, {"2", "1"}};
        QMap<QString, QString> changes;
        QCOMPARE(spelledLike(codes, *labels, {}, changes)->categories, labels->categories);
        QCOMPARE(spelledLike(labels, *codes, {}, changes)->categories, codes->categories);
        QCOMPARE(spelledLike(labels, *labels, {}, changes), ColumnPtr(labels));
    }

    void stepsOfTheRecipeSeeTrainingsSpelling() {
        const TablePtr source = tableOf("c,y\nLate,1\nOn time,0\nLate,1\n");
        for (const Step& step :
             {Step{Step::Kind::Derive, "f", "c = 'Late'"}, Step{Step::Kind::Order, "c", {}, {"On time", "Late"}}}) {
            const TablePtr table = prepared(source, {step}, Fit::Exact, unwatched());
            Settings settings = fullyGrown(*table, "y");
            settings.features = {step.column};
            QCOMPARE(results(analysed(table, settings), saved("id,c\n1,LATE\n2,on time\n")), QStringList({"1", "0"}));
        }
    }

    void trueIsOneAmongOnesAndZeros() {
        QCOMPARE(results(grownOn(tableOf("x,y\n0,0\n1,1\n")), saved("id,x\n1,TRUE\n2,no\n")), QStringList({"1", "0"}));
        QCOMPARE(results(grownOn(tableOf(countingText())), saved("id,x\n1,no\n"), "check"),
                 QStringList("New value in x: no"));
    }

    void movingThePointKeepsTheDigits() {
        for (int thousandths = -2000; thousandths <= 2000; ++thousandths) {
            QCOMPARE(exactText(withPointMoved(thousandths / 1000.0, 2)), exactText(thousandths / 10.0));
            QCOMPARE(exactText(withPointMoved(thousandths / 10.0, -2)), exactText(thousandths / 1000.0));
        }
    }

    void aPercentageIsOneValueInTextAndInAWorkbook() {
        std::vector<double> fractions(60);
        std::ranges::generate(fractions, [row = 0]() mutable { return row++ / 100.0; });
        const TablePtr text = tableOf(countingText("%"));
        const TablePtr book = openTable(savedPercentages(fractions), {}, unwatched());
        const TablePtr bare =
            tableOf(countingText("e-2"), {.dialect = {}, .missing = {}, .types = {{"x", ColumnType::Number}}});
        for (const TablePtr& table : {text, book, bare, withoutScales(*text), withoutScales(*book)}) {
            const AnalysisPtr analysis = reopened(grownOn(table));
            const QStringList wanted = {"0", "0", "1", "1"};
            QCOMPARE(results(analysis, saved("id,x\n1,0.5%\n2,29%\n3,30%\n4,105%\n")), wanted);
            QCOMPARE(results(analysis, savedPercentages({0.005, 0.29, 0.3, 1.05})), wanted);
        }
    }

    void anUnknownValueIsNamedWhereItDecides() {
        const AnalysisPtr analysis = reopened(deciding(
            grownOn(tableOf("grade,x,y\nA,1,0\nA,9,0\nA,8,0\nA,7,0\nA,9,0\nA,2,0\nB,1,0\nB,9,1\nB,8,1\nB,7,1\n"))));
        const QString input = saved("id,grade,x\n1,a,\n2,H,1\n3,,1\n4,B,\n5,B,lots\n6,B,9\n7,NA,1\n");
        QCOMPARE(results(analysis, input, "check"),
                 QStringList({"", "New value in grade: H", "No value in grade", "No value in x", "New value in x: lots",
                              "", "No value in grade"}));
        QCOMPARE(results(analysis, input, "decision"), QStringList({"Approve", "", "", "", "", "Decline", ""}));
        QVERIFY(!results(analysis, input).contains(""));
        QVERIFY(!scored(analysis, saved("id,grade,x\n1,A,\n")).contains("check"));
    }

    void textThatTrainingHadAmongItsNumbersIsKnown() {
        const TablePtr table = prepared(tableOf(countingText() + "refused,1\n"), {{Step::Kind::Derive, "f", "x * 2"}},
                                        Fit::Exact, unwatched());
        for (const QString feature : {"x", "f"}) {
            Settings settings = fullyGrown(*table, "y");
            settings.features = {feature};
            QCOMPARE(results(reopened(analysed(table, settings)), saved("id,x\n1,Refused\n2,\n3,lots\n"), "check"),
                     QStringList({"", "", "New value in " + feature + ": lots"}));
        }
    }

    void aColumnThatCannotBeTheSameStopsScoring_data() {
        QTest::addColumn<QByteArray>("unit");
        QTest::addColumn<QString>("words");
        QTest::newRow("larger") << QByteArray("000") << "it holds 1,000 to 20,000, where training had 0 to 59";
        QTest::newRow("smaller") << QByteArray("e-2") << "runs from 0.01 to 0.2, where it was typically 30";
        QTest::newRow("text") << QByteArray(" to 99") << "values that training never had in 20 of 20 rows";
        QTest::newRow("empty") << QByteArray() << "is empty in 20 of 20 rows";
    }
    void aColumnThatCannotBeTheSameStopsScoring() {
        QFETCH(const QByteArray, unit);
        QFETCH(const QString, words);
        const AnalysisPtr analysis = grownOn(tableOf(countingText() + ",1\n"));
        QByteArray text = "id,x\n";
        for (int row = 1; row <= 20; ++row) {
            if (row == 20)
                QCOMPARE(results(analysis, saved(text)).size(), 19);
            text += QByteArray::number(row) + ',' + (unit.isEmpty() ? unit : QByteArray::number(row) + unit) + '\n';
        }
        VERIFY_CONTAINS(errorOf([&] { scored(analysis, saved(text)); }), words);
        QCOMPARE(scored(analysis, saved(text), {.anyway = true}).count('\n'), 21);
        const AnalysisPtr judged = reopened(withNewData(*analysis, *newData(*analysis, text), unwatched()));
        const Finding worst = newestFindings(*validate(judged, 0, {}, unwatched()), {}).front();
        QCOMPARE(worst.light, Light::Red);
        VERIFY_CONTAINS(worst.text, words);
    }

    void anUnknownOutcomeIsNotAGoodOne() {
        const AnalysisPtr analysis = grownOn(tableOf("x,y\n1,No\n2,No\n8,Yes\n9,Yes\n"));
        const AnalysisPtr judged = reopened(
            withNewData(*analysis, *newData(*analysis, "x,y\n1,NO\n3,NA\n4,?\n5,Pending\n7,TRUE\n"), unwatched()));
        QCOMPARE(judged->sample(Role::NewData)->rows, Rows({0, 4}));
        QCOMPARE(judged->models[0].on(Role::NewData)->figures.positiveShare, 0.5);
    }

    void aPopulationRateReachesTheForestButNoNewTable() {
        Random random(4);
        const auto noise = [&](int rows, int every) {
            QByteArray text = "a,b,y\n";
            for (int row = 0; row < rows; ++row)
                text += QByteArray::number(random.below(100'000)) + ',' + QByteArray::number(random.below(100'000)) +
                        (row % every == 0 ? ",1\n" : ",0\n");
            return text;
        };
        Settings settings = settingsFor("y");
        settings.kind = "forest";
        settings.forest.trees = 100;
        settings.weights.populationRate = 0.02;
        const AnalysisPtr analysis = analysed(tableOf(noise(1000, 2)), settings);
        const QByteArray text = noise(500, 10);
        const AnalysisPtr judged = reopened(withNewData(*analysis, *newData(*analysis, text), unwatched()));
        QCOMPARE(judged->models[0].on(Role::NewData)->figures.positiveShare, 0.1);
        Buffer<double> scores = tableOf(scored(judged, saved(text)))->column("score")->numbers;
        std::ranges::sort(scores);
        VERIFY_NEAR(scores[250], 0.02, 0.01);
    }

    void everyRowComesOut_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("cells");
        QTest::newRow("total") << QByteArray("name,x\nAnn,5\nBob,6\nCy,7\nDi,8\nTotal,26\n") << "5|6|7|8|26";
        QTest::newRow("words first") << QByteArray("x,z\nunknown,unknown\n1,2\n3,4\n5,6\n") << "unknown|1|3|5";
        QTest::newRow("only a name") << QByteArray("name,x\nAnn,5\nBob,6\nCy Twombly,\n") << "5|6|";
        QTest::newRow("footnote") << QByteArray("name,x\nAnn,5\nBob,6\n,\nFrom the bank,\nAs of May,\n") << "5|6";
        QTest::newRow("units") << QByteArray("name,x\n,(kg)\nAnn,5\nBob,6\n") << "5|6";
        QTest::newRow("symbols") << QByteArray("name,x\n,kg\nAnn,5\nBob,6\n") << "5|6";
        QTest::newRow("one column") << QByteArray("x\n\n1\n\n\n2\n \n3\n\n") << "|1|||2||3";
        QTest::newRow("one column, CR LF") << QByteArray("x\r\n1\r\n\r\n2") << "1||2";
        QTest::newRow("one column, quoted") << QByteArray("\"x\"\n\"\"\n1\n\"\"\n") << "|1|";
        QTest::newRow("empty cells") << QByteArray("z,x\n,\n1,1\n,\n\n2,2\n,\n,\n") << "|1||2";
    }
    void everyRowComesOut() {
        QFETCH(const QByteArray, text);
        const QByteArrayList lines = scored(grownOn(tableOf(countingText())), saved(text)).trimmed().split('\n');
        const qsizetype place = lines.front().split(',').indexOf("x");
        QStringList cells;
        for (const QByteArray& line : lines.mid(1))
            cells << line.split(',')[place];
        QTEST(cells.join('|'), "cells");
    }

    void blankRowsOfOneColumnSurviveAnyChunking() {
        Random random(2);
        QByteArray text = "x\r\n";
        QStringList wanted;
        for (int row = 0; row < 500; ++row) {
            wanted << (row < 499 && random.below(2) == 0 ? QString() : QString::number(row));
            text += wanted.back().toUtf8() + "\r\n";
        }
        for (const std::size_t bytes : {1, 7, 64, 100'000})
            QCOMPARE(cellsOf(*openTable(Source::fromBytes("a.csv", text), {}, unwatched(),
                                        {.everyRow = true, .chunkBytes = bytes}),
                             "x"),
                     wanted);
    }

    void cellsThatNoModelReadsComeOutAsTheyWentIn() {
        const AnalysisPtr analysis = grownOn(tableOf(countingText()));
        const QByteArray others = R"(12.5%,"$1,200",NA,1.10,1E5,)";
        VERIFY_CONTAINS(scored(analysis, saved("a,b,c,d,e,x\n" + others + "$40\n3%,(300),5,2.5,7,$1\n")),
                        others + "40,1,1,");
    }

    void sqlScoresChecksAndDecidesAsTheFileDoes() {
        const QStringList states = {"Late", "Late\u00a0", "On time", "Ärger", "a", "A"};
        const QStringList others = {"LATE", " on Time ", "ärger", "b", "Lost", ""};
        for (int seed = 0; seed < 8; ++seed) {
            Random random(seed);
            const auto textOf = [&](const QStringList& texts, const QStringList& flags, const QStringList& codes,
                                    int blanks) {
                QString text = "state,flag,code,x,y\n";
                const auto any = [&](const QStringList& list) {
                    return list[static_cast<int>(random.below(list.size()))];
                };
                for (int row = 0; row < 150; ++row)
                    text += QStringList{any(texts), any(flags), any(codes),
                                        row < blanks ? "" : QString::number(random.below(4)), any({"0\n", "1\n"})}
                                .join(',');
                return text.toUtf8();
            };
            const Recipe recipe = {{Step::Kind::Order, "code", {}, {"012", "007", "100"}},
                                   {Step::Kind::Derive, "f", "state in ('Late', 'a')"}};
            const TablePtr table = prepared(tableOf(textOf(states, {"Yes", "No"}, {"007", "012", "100"}, 0)),
                                            seed % 2 == 0 ? recipe : Recipe(), Fit::Exact, unwatched());
            Settings settings = fullyGrown(*table, "y");
            settings.tree.maxDepth = 3 + seed;
            const AnalysisPtr analysis = deciding(reopened(analysed(table, settings)));
            const QByteArray text = textOf(states + others, {"true", "FALSE", "Yes"}, {"7", "12.0", "100", "5"}, 20);
            QSqlQuery query = sqliteWith(*tableOf("state,flag,code,x,y\na,b,c,1,1\n"));
            QVERIFY(query.exec(R"(DELETE FROM "my data")") &&
                    query.prepare(R"(INSERT INTO "my data" VALUES (?, ?, ?, ?, ?))"));
            for (const QString& line : QString(text).trimmed().split('\n').mid(1)) {
                for (const QString& cell : line.split(','))
                    query.addBindValue(cell.isEmpty() ? QVariant() : cell);
                QVERIFY(query.exec());
            }
            const TablePtr file = tableOf(scored(analysis, saved(text), {.anyway = true}));
            QVERIFY2(query.exec(treeSql(treeOf(analysis), *analysis->experiment, "my data", SqlDialect::Ansi)),
                     qPrintable(query.lastError().text()));
            for (Row row = 0; row < 150; ++row) {
                QVERIFY(query.next());
                for (const char* name : {"leaf", "decision", "check"})
                    QCOMPARE(query.value(name).toString(), file->column(name)->text(row).section("; ", 0, 0));
            }
        }
    }

    void sqlStatesItsAssumptionsAndCountsTheRowsThatBreakThem() {
        const AnalysisPtr analysis =
            deciding(grownOn(tableOf("rate,state,y\n5%,a,0\n9%,a,0\n40%,a,1\n40%,b,0\n45%,a,1\n45%,b,0\n")));
        const Experiment& experiment = *analysis->experiment;
        const auto script = [&](const QString& sql, SqlDialect dialect) {
            return sqlScript(experiment, analysis->models[0], sql, dialect);
        };
        VERIFY_CONTAINS(
            script({}, SqlDialect::Ansi),
            "--   rate: a number, with 45 for 45%, in training from 5 to 45, never NULL\n--   state: text, one of 'a'");
        QVERIFY(script({}, SqlDialect::SqlServer).startsWith("\xEF\xBB\xBF-- "));
        const QString counting =
            script(checkingSql(experiment, analysis->models[0], "my data", SqlDialect::Ansi), SqlDialect::Ansi);
        QSqlQuery query = sqliteWith(*experiment.table);
        QVERIFY(query.exec(
            R"(INSERT INTO "my data" VALUES ('', 'a', 0), (NULL, 'B', 0), (5, 'c', 0), (5, '', 0), (99, 'a', 0))"));
        QVERIFY2(query.exec(counting) && query.next(), qPrintable(query.lastError().text()));
        QStringList counts;
        for (int index = 0; index < query.record().count(); ++index)
            counts << query.record().fieldName(index) + '=' + query.value(index).toString();
        QCOMPARE(counts.join(' '), "all_rows=11 faulty_rows=4 rate_miswritten=1 rate_null=1 state_miswritten=1 "
                                   "state_null=0 state_unknown=2 rate_out_of_range=2");

        // A plain import holds numbers as text, which would compare letter by letter.
        query.finish();
        query = sqliteWith(
            *tableOf("rate,state\n9,a\n", {.dialect = {}, .missing = {}, .types = {{"rate", ColumnType::Category}}}));
        QVERIFY(query.exec(treeSql(treeOf(analysis), experiment, "my data", SqlDialect::Ansi)) && query.next());
        QCOMPARE(query.value("check").toString(), "New value in rate: 9");
        QVERIFY(query.value("decision").isNull());
    }

    void aFullDiskIsNamed() {
        if (!QFileInfo::exists("/dev/full"))
            QSKIP("This system has no device that is always full.");
        for (const int size : {10, 1'000'000})
            QVERIFY(errorOf([&] {
                        writeAtomically("/dev/full", QByteArray(size, 'x'));
                    }).contains(QRegularExpression("No space|no room")));
    }
};

const Register<ValuesTest> valuesSuite(__FILE__);

} // namespace coppice::test

#include "values_test.moc"
