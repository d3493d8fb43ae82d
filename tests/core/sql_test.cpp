#include "core/data/dates.h"
#include "core/formats/project/project.h"
#include "core/formats/sql/sql.h"
#include "core/formats/sql/sql_words.h"
#include "core/recipe/preparation.h"
#include "core/tree/router.h"
#include "tests/support/shaping.h"
#include "tests/support/sqlite.h"
#include "tests/support/suites.h"
#include "tests/support/synthetic_text.h"
#include "tests/support/tables.h"

#include <QRegularExpression>
#include <QSqlError>
#include <QSqlRecord>
#include <QTemporaryDir>

namespace coppice::test {

/// What SQLite and the text alone can show. tests/databases runs the dialects on their own engines.
class SqlTest : public QObject {
    Q_OBJECT

    /// A tree of the noise in y, which has a leaf for each value of the formula.
    static AnalysisPtr treeOfValues(const TablePtr& source, const QString& formula) {
        const TablePtr table = prepared(source, {{Step::Kind::Derive, "f", formula}}, Fit::Exact, unwatched());
        Settings settings = fullyGrown(*table, "y");
        settings.ignored = source->names();
        settings.ignored.removeAll("y");
        return analysed(table, settings);
    }
    static QString sqlOf(const AnalysisPtr& analysis, SqlDialect dialect = SqlDialect::Ansi,
                         QStringList* notes = nullptr) {
        return treeSql(treeOf(analysis), *analysis->experiment, "my data", dialect, notes);
    }
    /// The database holds the file's cells as they were written.
    static void compareScores(const AnalysisPtr& analysis, const QByteArray& text) {
        ImportOptions asWritten;
        const TablePtr read = tableOf(text);
        for (const ColumnPtr& column : read->columns)
            if (column->isDateOrTime())
                asWritten.types.insert(column->name, ColumnType::Category);
        QSqlQuery query = sqliteWith(*tableOf(text, asWritten));
        QVERIFY2(query.exec(sqlOf(analysis)), qPrintable(query.lastError().text()));
        const Table& table = *analysis->experiment->table;
        QVERIFY(treeOf(analysis).leafCount() > 2);
        for (const std::uint32_t leaf :
             leavesOf(treeOf(analysis), treeOf(analysis).features, allRows(table.rowCount()))) {
            QVERIFY(query.next());
            QCOMPARE(query.value("score").toDouble(), treeOf(analysis).score(static_cast<int>(leaf), 0));
        }
    }
    static QStringList namesIn(QSqlQuery& query, const QString& sql) {
        QStringList names;
        for (int index = query.exec(sql) ? 0 : INT_MAX; index < query.record().count(); ++index)
            names << query.record().fieldName(index);
        return names;
    }
    /// Synthetic: moments near the turn of a month in the years 1600 to 2400, plain dates, and times.
    static QByteArray momentsText() {
        Random random(5);
        QString text = "sent,day,time,y\n";
        const QStringList zones = {"Z", "+02:00", "-0330", "+11", ".5-08:00", " UTC", ""};
        const auto moment = [&] {
            const QDate first(1600 + 50 * static_cast<int>(random.below(17)), 1 + static_cast<int>(random.below(12)),
                              1);
            return static_cast<double>(QDate(1970, 1, 1).daysTo(first)) * secondsPerDay +
                   3600.0 * static_cast<int>(random.below(23)) - 41'400;
        };
        for (int row = 0; row < 200; ++row)
            text += QString("%1,%2,%3,%4.5\n")
                        .arg(row % 20 == 3
                                 ? QString()
                                 : dateText(moment()).replace(' ', row % 2 ? 'T' : ' ') + zones[row % zones.size()],
                             dateText(moment()).left(10),
                             row % 20 == 7 ? QString() : timeText(900.0 * static_cast<int>(random.below(96))),
                             QString::number(random.below(1000)));
        return text.toUtf8();
    }

private Q_SLOTS:
    void repeatsTheCorrections() {
        const QByteArray text = syntheticText("x,zip,y", 300, [](int row, Random& random) {
            const QString x = row % 9 == 0   ? ""
                              : row % 3 == 0 ? QString::number(-998 - row % 2)
                                             : QString::number(row % 40);
            return QStringLiteral("%1,%2,%3").arg(x).arg(10'000 + row % 7).arg(random.normal());
        });
        const TablePtr table = correctedTable(text, {{{Step::Kind::Rename, "x", "income"}}});
        QCOMPARE(keysOf(table->corrections), "number_codes=zip missing_codes=x");
        compareScores(analysed(table, fullyGrown(*table, "y")), text);
    }

    void resultsGiveWayToColumnsOfTheirName() {
        QByteArray text = "SCORE,Leaf,coppice_leaf,decision,y\n";
        for (int row = 0; row < 100; ++row)
            text += QByteArray::number(300 + row % 50) + ",a,b,c," + (row % 50 < 15 ? "bad\n" : "good\n");
        const TablePtr table =
            prepared(tableOf(text), {{Step::Kind::Derive, "prediction", "SCORE * 2"}}, Fit::Exact, unwatched());
        Settings settings = fullyGrown(*table, "y");
        settings.ignored = {"SCORE"};
        const AnalysisPtr analysis = analysed(table, settings);
        Tree tree = treeOf(analysis);
        tree.nodes[1].decision = "Decline";
        QStringList notes;
        QSqlQuery query = sqliteWith(*table->source);
        const QString sql = treeSql(tree, *analysis->experiment, "my data", SqlDialect::Ansi, &notes);
        QCOMPARE(namesIn(query, sql).mid(5), QStringList({"prediction", "coppice_prediction", "coppice_score",
                                                          "coppice_coppice_leaf", "coppice_decision", "check"}));
        QCOMPARE(notes.size(), 4);
        VERIFY_CONTAINS(notes[1], "coppice_score");
        VERIFY_CONTAINS(sql, "-- The table has a column named score, so the result is coppice_score\n");
    }

    void namesAndDecisionsAreResults() {
        const TablePtr table = tableOf("x,y\n1,a\n2,b\n");
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        QSqlQuery query = sqliteWith(*table);
        QCOMPARE(namesIn(query, sqlOf(analysis)), QStringList({"x", "y", "prediction", "score", "leaf", "check"}));
        Tree tree = treeOf(analysis);
        tree.nodes[1].name = "O'Brien's \"few\"";
        tree.nodes[2].decision = "Refer; -- now";
        QCOMPARE(namesIn(query, treeSql(tree, *analysis->experiment, "my data", SqlDialect::Ansi)).mid(5),
                 QStringList({"segment", "decision", "check"}));
        QVERIFY(query.next() && query.value("decision").isNull());
        QCOMPARE(query.value("segment").toString(), tree.nodes[1].name);
        QVERIFY(query.next() && query.value("segment").isNull());
        QCOMPARE(query.value("decision").toString(), tree.nodes[2].decision);
    }

    void bandsGroupsAndBranchesForMissingValuesAgreeWithTheTree() {
        Random random(3);
        const auto cell = [&](const char* prefix) {
            return random.below(6) == 0 ? QByteArray() : prefix + QByteArray::number(10 + random.below(9));
        };
        QByteArray text = "a,b,c,d,y\n";
        for (int row = 0; row < 400; ++row)
            text +=
                QByteArrayList{cell(""), cell("k"), cell("2024-01-"), cell("0."), row % 3 ? "p\n" : "q\n"}.join(',');
        const AnalysisPtr analysis = shapedByHand(analysed(tableOf(text), settingsFor("y")));
        const Tree& tree = treeOf(analysis);
        QCOMPARE(tree.leafCount(), 13);
        QSqlQuery query = sqliteWith(*analysis->experiment->table);
        QVERIFY2(query.exec(sqlOf(analysis)), qPrintable(query.lastError().text()));
        for (const std::uint32_t leaf : leavesOf(tree, tree.features, allRows(400))) {
            QVERIFY(query.next());
            QCOMPARE(query.value("leaf").toInt(), tree.number(static_cast<int>(leaf)));
            QCOMPARE(query.value("decision").toString(), tree.nodes[leaf].decision);
        }
    }

    void zonesAndTimesAgreeWithTheTree_data() {
        QTest::addColumn<QString>("formula");
        for (const char* formula :
             {"sent", "time", "100 * year(sent) + month(sent)", "100 * hour(sent) + hour(time)",
              "days_between(day, sent)", "days_between('0001-01-01', day)",
              "(sent < day) + 2 * (sent >= '2000-03-01 02:30')", "coalesce(sent, '2000-01-01')",
              "(time < '06:00') + 2 * (time <= '12:15') + 4 * (time in ('18:00', '19:00', '20:00'))"})
            QTest::newRow(formula) << formula;
    }
    void zonesAndTimesAgreeWithTheTree() {
        QFETCH(const QString, formula);
        compareScores(treeOfValues(tableOf(momentsText()), formula), momentsText());
    }

    void aProjectRemembersWhichDatesHadZones() {
        const TablePtr table = tableOf(momentsText());
        Project project;
        project.table = table;
        project.setUp = fullyGrown(*table, "y");
        project.analysis = analysed(table, project.setUp);
        compareScores(project.analysis, momentsText());
        const QTemporaryDir folder;
        saveProject(folder.filePath("p.coppice"), project, unwatched());
        const QString sql = sqlOf(loadProject(folder.filePath("p.coppice"), unwatched()).analysis);
        QCOMPARE(sql, sqlOf(project.analysis));
        QCOMPARE(sql.count("had time zones"), 1);
    }

    void eachDialectHasItsOwnWords_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("date");
        QTest::addColumn<QString>("number");
        QTest::newRow("mysql") << "`a``]\\`" << "CONCAT(_utf8mb4'it''s', _utf8mb4 X'5c0a', _utf8mb4'$(é)')"
                               << "CAST('1970-01-02 00:00:00' AS DATETIME(6))" << "0.1e0";
        QTest::newRow("sqlserver") << "[a`]]\\]" << "(N'it''s\\' + NCHAR(10) + NCHAR(36) + N'(é)')"
                                   << "CAST(N'1970-01-02 00:00:00' AS DATETIME2)" << "0.1e0";
        QTest::newRow("bigquery") << R"(`a\`]\\`)" << R"x('it\'s\\\n$(é)')x"
                                  << "CAST('1970-01-02 00:00:00' AS DATETIME)" << "0.1";
    }
    void eachDialectHasItsOwnWords() {
        const SqlWords words(sqlDialects().parse(QTest::currentDataTag()));
        QTEST(words.identifier("a`]\\"), "name");
        QTEST(words.string("it's\\\n$(é)"), "text");
        QTEST(words.limit(ValueType::Date, secondsPerDay), "date");
        QTEST(words.number(0.1), "number");
    }

    void textComparesExactlyWhateverTheCollation() {
        const TablePtr table = tableOf("c,y\na,1\nA,0\nA,0\n");
        const AnalysisPtr analysis = analysed(table, fullyGrown(*table, "y"));
        VERIFY_CONTAINS(sqlOf(analysis, SqlDialect::MySql),
                        "CAST(CONVERT(TRIM(t.`c`) USING utf8mb4) AS BINARY) IN ('a')");
        VERIFY_CONTAINS(sqlOf(analysis, SqlDialect::SqlServer), " COLLATE Latin1_General_100_BIN2 IN (N'a')");
        VERIFY_CONTAINS(sqlOf(analysis, SqlDialect::BigQuery), "COLLATE(TRIM(CAST(t.`c` AS STRING)), '') IN ('a')");
    }

    void aCategoryThatIsNoTextIsWrittenAsItStands() {
        Column column = *tableOf("town\nLeeds\nYork\n")->columns[0];
        column.categories.append("\xff");
        const SqlWords words(SqlDialect::Ansi);
        const QString damaged = column.categories.text(2);
        VERIFY_CONTAINS(SqlSpellings(column, words).isIn("town", {damaged}, false), damaged);
    }

    void sqlServerNestsNoMoreThanTenCases() {
        QString formula = "x";
        for (int level = 0; level < 25; ++level)
            formula = QString("case when x > %1 then %2 else 0 end").arg(QString::number(-level), formula);
        const AnalysisPtr analysis = treeOfValues(tableOf("x,y\n1,1.5\n2,2.5\n3,7\n"), formula);
        const auto depthOf = [](const QString& sql) {
            int depth = 0;
            int deepest = 0;
            for (const QRegularExpressionMatch& match : QRegularExpression("CASE|END").globalMatch(sql))
                deepest = std::max(deepest, depth += match.captured() == "CASE" ? 1 : -1);
            return deepest;
        };
        QCOMPARE(depthOf(sqlOf(analysis)), 25);
        const QString sql = sqlOf(analysis, SqlDialect::SqlServer);
        QVERIFY(depthOf(sql) <= 10);
        QCOMPARE(sql.count("WHEN t.[x] > "), 25);
        VERIFY_CONTAINS(sql, "THEN v1.v ELSE");
    }
};

const Register<SqlTest> sqlSuite(__FILE__);

} // namespace coppice::test

#include "core/formats/sql/sql_spellings.h"
#include "sql_test.moc"
