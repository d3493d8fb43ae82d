#include "core/analysis/revisions.h"
#include "core/base/files.h"
#include "core/formats/in_place/counting_sql.h"
#include "core/formats/in_place/leaf_counts.h"
#include "core/recipe/preparation.h"
#include "core/sources/database/database_address.h"
#include "core/sources/database/read_only_query.h"
#include "core/sources/open_table.h"
#include "tests/support/cancelling.h"
#include "tests/support/database_servers.h"
#include "tests/support/loan_book.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class DatabasesTest : public QObject {
    Q_OBJECT

    static TablePtr queried(const QString& address, const QString& query, std::int64_t sampleRows = 0) {
        ImportOptions options;
        options.query = query;
        options.sampleRows = sampleRows;
        return openTable(address, options, unwatched());
    }
    static QString failureOf(const QString& address, const QString& query) {
        return errorOf([&] { queried(address, query); });
    }
    static QStringList loanStatements(const QByteArray& book) {
        QStringList rows;
        for (const QString& line : QString(book).split('\n', Qt::SkipEmptyParts).mid(1))
            rows << "('" + QString(line).replace(',', "','") + "')";
        return {"CREATE TABLE \"Loan book\" (issued DATE, grade TEXT, term INTEGER, loan NUMERIC, income REAL, status "
                "TEXT)",
                "INSERT INTO \"Loan book\" VALUES " + rows.join(',')};
    }
    QStringList addresses() const { return {sqlite_, server_->address()}; }

    QTemporaryDir folder_;
    QString sqlite_;
    std::unique_ptr<PrivatePostgresql> server_;

private Q_SLOTS:
    void initTestCase() {
        const QStringList statements = loanStatements(loanBook(2000, 2)) << "CREATE TABLE empty (x INTEGER)";
        sqlite_ = sqliteFileOf(folder_.filePath("loans.db"), statements);
        server_ = std::make_unique<PrivatePostgresql>();
        QCOMPARE(server_->run(statements.join(';') + "; CREATE SEQUENCE counter"), "");
    }
    void cleanupTestCase() { server_.reset(); }

    void aServerIsAskedOnlyOnceTheUserHasNamedIt() {
        VERIFY_CONTAINS(failureOf(server_->address(), "SELECT 1"), "only when you ask it to");
        permitConnection(server_->address(), "mistyped");
        VERIFY_CONTAINS(failureOf(server_->address(), "SELECT 1"), "did not accept the user or the password");
        permitConnection(server_->address(), PrivatePostgresql::password);
        QCOMPARE(flattened(*queried(server_->address(), "SELECT 1 AS one;")), "one:n=1");
        const QString absent = "postgresql:///postgres?host=" + folder_.path();
        permitConnection(absent);
        VERIFY_CONTAINS(failureOf(absent, "SELECT 1"), "cannot connect to postgres");
    }

    void anAddressHoldsNoPassword() {
        for (const char* address : {"postgresql://ann:hush@host/db", "mysql://host/db?password=hush",
                                    "odbc:DSN=a;PWD=hush", "odbc:ann:hush@source", "postgresql://ann:hu@sh@host/db"}) {
            const QString refusal = errorOf([&] { DatabaseAddress::of(address); });
            QVERIFY2(refusal.contains("may not hold a password") && !refusal.contains("hush"), address);
        }
        for (const char* address : {"postgresql://ann%40bank@host:5433/db?sslmode=require",
                                    "mysql://ann@/db?socket=/run/s", "odbc:ann@source"})
            QCOMPARE(DatabaseAddress::of(address).text(), address);
    }

    void aTableReadsAsItsCsvDoes() {
        ImportOptions options;
        options.sheet = "loan book";
        for (const QString& address : addresses()) {
            const TablePtr table = openTable(address, options, unwatched());
            QCOMPARE(flattened(*table), flattened(*tableOf(loanBook(2000, 2))));
            QCOMPARE(table->fileName(), "Loan book");
        }
        QCOMPARE(openTable(sqlite_, {}, unwatched())->sheet, "Loan book");
    }

    void columnsKeepTheirDeclaredTypes() {
        const TablePtr table = queried(server_->address(), R"(
            SELECT * FROM (VALUES
              ('007', 9007199254740993, 0.1::float8 + 0.2, 12.50::numeric, true, timestamp '2024-03-10 02:30',
               timestamptz '2024-06-01 12:00+02', time '14:30', 'ab'::bytea),
              ('8', 2, 'NaN', NULL, NULL, NULL, NULL, NULL, NULL)) t (code, big, sum, price, flag, local, moment, clock, bytes))");
        QCOMPARE(flattened(*table),
                 "code:c=007|8  big:c=9007199254740993|2  sum:n=0.30000000000000004|  price:n=12.5|  flag:c=TRUE|  "
                 "local:d=2024-03-10 02:30:00|  moment:d=2024-06-01 10:00:00|  clock:t=14:30|");
        QVERIFY(table->column("moment")->hadZones && !table->column("local")->hadZones);
        VERIFY_CONTAINS(table->notes.join('\n'), "binary data: “bytes”");
        QCOMPARE(flattened(*queried(sqlite_, "SELECT NULL a, 'NA' b, '1' c, 1 d UNION ALL SELECT 2.5, 3, '2', 'x'")),
                 "a:n=|2.5  b:n=|3  c:c=1|2  d:c=1|x");
    }

    void nothingCanBeWritten() {
        for (const char* query :
             {"DELETE FROM empty", "SELECT 1; DROP TABLE empty", "SELECT 1 AS x INTO copy", "PRAGMA user_version = 1",
              "WITH gone AS (DELETE FROM empty RETURNING *) SELECT * FROM gone", R"(SELECT E'\'' ; COMMIT --')",
              "SELECT $$'$$; COMMIT --'"})
            VERIFY_CONTAINS(errorOf([&] { readOnlyQuery(query); }), "only reads");
        QCOMPARE(readOnlyQuery("-- to update; later\nSELECT 'a;b', \"delete\", created ;\n"),
                 "-- to update; later\nSELECT 'a;b', \"delete\", created");
        VERIFY_CONTAINS(failureOf(server_->address(), "SELECT nextval('counter')"), "read-only transaction");
    }

    void anEmptyOrBrokenResultIsNoTable() {
        for (const QString& address : addresses()) {
            VERIFY_CONTAINS(failureOf(address, "SELECT * FROM empty"), "gave no rows");
            VERIFY_CONTAINS(failureOf(address, "SELECT absent FROM empty"), "refused the query");
        }
        VERIFY_CONTAINS(failureOf(server_->address(), "SELECT 1 / (90000 - n) FROM generate_series(1, 99999) n"),
                        "division by zero");
        VERIFY_CONTAINS(failureOf(server_->address(),
                                  "SELECT CASE WHEN n = 90000 THEN pg_terminate_backend(pg_backend_pid()) END "
                                  "FROM generate_series(1, 99999) n"),
                        "was lost before all rows had come");
    }

    void aSampleIsDrawnByTheDatabaseAndSaysSo() {
        for (const QString& address : addresses()) {
            const TablePtr table = queried(address, "SELECT * FROM \"Loan book\"", 300);
            QCOMPARE(table->rowCount(), 300);
            VERIFY_CONTAINS(table->fileName(), "(a sample of its 2,000 rows)");
            QVERIFY(cellsOf(*table, "issued") != cellsOf(*tableOf(loanBook(2000, 2)), "issued").first(300));
        }
    }

    void readingCanBeCancelled() {
        ImportOptions options;
        options.query = "SELECT n FROM generate_series(1, 2000000) n";
        QVERIFY(
            stopsMidway("Reading rows", [&](Progress& progress) { openTable(server_->address(), options, progress); }));
    }

    void aTreeJudgedInPlaceHasTheFiguresOfItsRows() {
        const Recipe recipe = {{Step::Kind::Derive, "burden", "loan / income"},
                               {Step::Kind::Filter, {}, "status <> 'Current'"},
                               {Step::Kind::Group, "status", {}, {"Charged Off", "Default"}}};
        Settings settings = settingsFor("status");
        settings.amount = "loan";
        settings.features = {"grade", "term", "burden"};
        const AnalysisPtr analysis =
            analysed(prepared(tableOf(loanBook(3000, 1)), recipe, Fit::Exact, unwatched()), settings);
        const AnalysisPtr judged = withNewData(*analysis, *newData(*analysis, loanBook(2000, 2)), unwatched());
        const Assessment& wanted = *judged->current().on(Role::NewData);
        double amount = 0;
        for (const QString& line : QString(loanBook(2000, 2)).split('\n').mid(1))
            amount += line.endsWith("Current") ? 0 : line.section(',', 3, 3).toDouble();
        ImportOptions options;
        options.sheet = "Loan book";
        const TablePtr result = queried(sqlite_, countingSql(*analysis, "Loan book", SqlDialect::Ansi, "issued"));
        QString text = result->names().join(',');
        for (Row row = 0; row < result->rowCount(); ++row)
            for (const ColumnPtr& column : result->columns)
                text += (column == result->columns.front() ? '\n' : ',') + column->text(row);
        writeAtomically(folder_.filePath("result.csv"), text.toUtf8());

        for (const QString& address : addresses() + QStringList(folder_.filePath("result.csv"))) {
            const LeafCounts counts = countLeaves(analysis, address, options, "issued", Period::Year, unwatched());
            QCOMPARE(counts.whole.figures.rows, wanted.figures.rows);
            QCOMPARE(counts.whole.figures.accuracyRatio, wanted.figures.accuracyRatio);
            QCOMPARE(counts.whole.figures.intervalLow, wanted.figures.intervalLow);
            QCOMPARE(counts.whole.total.amount, amount);
            QCOMPARE(counts.periods.size(), 3);
            QCOMPARE(counts.periods.begin()->first, "2022");
            for (int id = 0; id < treeOf(analysis).size(); ++id)
                QCOMPARE(counts.whole.leaves[id].positives,
                         treeOf(analysis).nodes[id].isLeaf() ? wanted.nodes.gains[id] : 0);
        }
        options.query = "SELECT issued, loan, income, status FROM \"Loan book\"";
        for (const QString& address : addresses())
            VERIFY_CONTAINS(errorOf([&] { countLeaves(analysis, address, options, {}, Period::Year, unwatched()); }),
                            "grade");
    }
};

const Register<DatabasesTest> databasesTest(__FILE__);

} // namespace coppice::test

#include "databases_test.moc"
