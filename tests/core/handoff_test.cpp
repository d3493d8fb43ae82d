#include "core/analysis/monitoring/alignment.h"
#include "core/formats/grids/spreadsheet_text.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/formats/sql/sql.h"
#include "core/formats/text/tree_text.h"
#include "core/sources/delimited/records.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QSqlError>
#include <QTemporaryDir>

namespace coppice::test {

class HandoffTest : public QObject {
    Q_OBJECT

    static QByteArray csvOf(const Table& table) {
        QByteArray text = table.names().join(',').toUtf8();
        for (const Row row : allRows(table.rowCount()))
            for (const ColumnPtr& column : table.columns)
                text += (column == table.columns.front() ? '\n' : ',') + column->text(row).toUtf8();
        return text;
    }
    static QByteArray scored(const Analysis& analysis, const Table& table) {
        const QTemporaryDir folder;
        writeScoredCsv(folder.filePath("scored.csv"), analysis, analysis.models[0], table, unwatched());
        return readFile(folder.filePath("scored.csv"));
    }
    static QByteArray scored(const Analysis& analysis, const QByteArray& text) {
        return scored(analysis, *newData(analysis, text));
    }
    /// Runs the tree's SQL on the text's table in SQLite, and compares each row with the scored file.
    static void compareWithSqlite(const AnalysisPtr& analysis, const QByteArray& text) {
        const TablePtr table = newData(*analysis, text);
        std::vector<QStringList> wanted;
        forEachRecord(scored(*analysis, *table).toStdString(), {','}, [&](Fields fields, const char*) {
            QStringList& results = wanted.emplace_back();
            for (const std::string_view field : fields.subspan(table->columnCount()))
                results << fromUtf8(field);
        });
        QSqlQuery query = sqliteWith(*table);
        QVERIFY2(query.exec(treeSql(treeOf(analysis), *analysis->experiment, "my data", SqlDialect::Ansi)),
                 qPrintable(query.lastError().text()));
        for (const QStringList& row : std::span(wanted).subspan(1)) {
            QVERIFY(query.next());
            QCOMPARE(query.value("leaf").toString(), row[2]);
            if (row.size() > 3)
                QCOMPARE(query.value("check").toString(), row[3].section("; ", 0, 0));
            QCOMPARE(query.value("score").toDouble(), row[1].toDouble());
            if (treeOf(analysis).classCount > 0)
                QCOMPARE(spreadsheetCell(query.value("prediction").toString(), ','), row[0]);
        }
        QVERIFY(!query.next());
    }

private Q_SLOTS:
    void sqlAgreesWithPredictOnNullsDatesAndUnseenCategories() {
        for (int seed = 0; seed < 18; ++seed) {
            Random random(seed);
            const int classes = std::array{0, 2, 3}[seed % 3];
            const TablePtr table = awkwardTable(random, 90, classes);
            Settings settings = fullyGrown(*table, "y");
            settings.ignored = {"close", "huge"}; // SQLite reads 17-digit literals only to about the last bit
            settings.tree.multiway = seed % 4 == 0;
            settings.tree.maxDepth = seed == 0 ? 1 : 0;
            compareWithSqlite(analysed(table, settings),
                              csvOf(*awkwardTable(random, 300, classes)).replace("c1002", "new"));
        }
    }

    void sqlTakesAnyNameAndAnyDepth() {
        const TablePtr hostile = tableOf(hostileText());
        Settings settings = fullyGrown(*hostile, "y & <i>");
        settings.tree.multiway = true;
        const AnalysisPtr analysis = analysed(hostile, settings);
        compareWithSqlite(analysis, hostileText());
        const QString spark = treeSql(treeOf(analysis), *analysis->experiment, "db.loans", SqlDialect::Spark);
        for (const char* part : {"t.`<b>it's \"a\" & ``b``</b>`", R"('o\'brien')", R"('back\\slash')", "'$\\u007bx}",
                                 "FROM `db`.`loans` t"})
            VERIFY_CONTAINS(spark, part);
        const TablePtr chain = chainTable(1500);
        compareWithSqlite(analysed(chain, fullyGrown(*chain, "y")), csvOf(*chain));
    }

    void scoringKeepsEveryCellAndDefusesFormulas() {
        const TablePtr table = tableOf("zip,y\n" + QByteArray("007,=no\n12,yes\n12,yes\n").repeated(2));
        QCOMPARE(scored(*analysed(table, fullyGrown(*table, "y")),
                        "note;ZIP;amount\n=1+1;007;-1,5\n\n\"a,\"\"b\"\"\";12;1.200,0\n@x;7;\n"),
                 "note,ZIP,amount,prediction,score,leaf\n'=1+1,007,\"-1,5\",'=no,0,1\n"
                 "\"a,\"\"b\"\"\",12,\"1.200,0\",yes,1,2\n'@x,7,,'=no,0,1\n");
    }

    void newDataIsReadWithTheModelsTypes() {
        const TablePtr table = tableOf("zip,y\n" + QByteArray("12,a\nAB,b\nAB,b\n").repeated(2));
        VERIFY_CONTAINS(scored(*analysed(table, fullyGrown(*table, "y")), "zip\n12\n"), "12,a,1,");
    }

    void rulesAndDotCarryNamesAndExactThresholds() {
        const TablePtr hostile = tableOf(hostileText());
        const AnalysisPtr analysis = analysed(hostile, fullyGrown(*hostile, "y & <i>"));
        for (const char* part : {"<10", "a & b", "O'Brien", "\"x\"", "=1+1", "中文", "%1"})
            VERIFY_CONTAINS(rulesText(*analysis, analysis->current()), part);
        for (const char* part : {R"(\"x\")", "a &amp; b", R"(back\\slash)", "n0 -> n1"})
            VERIFY_CONTAINS(dotText(*analysis, analysis->current()), part);
        const TablePtr table = tableOf("x,y\n1.234567,a\n1.3,b\n");
        const AnalysisPtr exact = analysed(table, fullyGrown(*table, "y"));
        VERIFY_CONTAINS(rulesText(*exact, exact->current()), "IF   x <= 1.2672835");
    }
};

const Register<HandoffTest> handoffTest(__FILE__);

} // namespace coppice::test

#include "handoff_test.moc"
