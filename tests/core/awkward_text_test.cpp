#include "core/corrections/exclusions.h"
#include "core/formats/project/project.h"
#include "core/formats/text/command_line.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QDate>
#include <QTemporaryDir>

namespace coppice::test {

/// Exports that are easily misread, and the remedies that their notes offer.
class AwkwardTextTest : public QObject {
    Q_OBJECT

    static QByteArray columnOf(const QByteArray& name, int rows, const std::function<QString(int)>& cell) {
        QByteArray text = name + ",y\n";
        for (int row = 0; row < rows; ++row)
            text += '"' + cell(row).toUtf8() + "\"," + QByteArray::number(row % 2) + '\n';
        return text;
    }

private Q_SLOTS:
    void readsAsMeant_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("note");
        QTest::addColumn<QString>("remedied");
        const auto add = [](const char* name, const char* text, const char* table, const char* note = "",
                            const char* remedied = "") {
            QTest::newRow(name) << QByteArray(text) << table << note << remedied;
        };
        add("ditto marks", "k,n\nEast,1\n\",2\nWest,4\n\",8\n", "k:c=East|\"|West|\"  n:n=1|2|4|8", "ordinary text");
        add("a quoted word", "k,n\n\"A\" Quay,1\nx,2\n\"C\" Dock,4\n", R"(k:c="A" Quay|x|"C" Dock  n:n=1|2|4)",
            "ordinary text");
        add("backslashes", "k,n\n\"a \\\"b\\\", c\",1\n\"x\",2\n", "k:c=a \"b\", c|x  n:n=1|2", "inside a cell");
        add("a path is no escape", "k,n\n\"C:\\\",1\n\"x\ny\",2\n", "k:c=C:\\|x\ny  n:n=1|2");
        add("inch marks that pair up", "k,n\nx,1\n\"a,2\nb,3\nc\",4\n", "k:c=x|a,2\nb,3\nc  n:n=1|4", "--quote none",
            "k:c=x|\"a|b|c\"  n:n=1|2|3|4");
        add("ticked options", "k,n\n\"1,3\",1\n2,2\n\"1,2,4\",4\n\"2,3\",8\n4,9\n3,9\n1,9\n",
            "k:c=1,3|2|1,2,4|2,3|4|3|1  n:n=1|2|4|8|9|9|9", "ticked options");
        add("options or decimals", "k;n\n1,3;1\n2;2\n2,4;4\n4;8\n", "k:n=1.3|2|2.4|4  n:n=1|2|4|8", "--categorical k",
            "k:c=1,3|2|2,4|4  n:n=1|2|4|8");
        add("half stars", "k;n\n1,5;1\n2;2\n3,5;4\n4;8\n", "k:n=1.5|2|3.5|4  n:n=1|2|4|8");
        add("codes with an E", "k,n\n3E2,1\n5E1,2\n", "k:c=3E2|5E1  n:n=1|2", "--numeric k", "k:n=300|50  n:n=1|2");
        add("telephones", "k,n\n+4420000001,1\n+15550000002,2\n", "k:c=+4420000001|+15550000002  n:n=1|2", "telephone");
        add("powers of ten", "k,n\n3E+02,1\n2.5E1,2\n1e3,4\n", "k:n=300|25|1000  n:n=1|2|4");
        add("times", "t,n\n9:05,1\n2:30:15 PM,2\n12:00 am,4\nNA,8\n", "t:t=09:05|14:30:15|00:00|  n:n=1|2|4|8",
            "as missing");
        add("durations and scores", "d,s\n10:15,1:0\n36:40,2:1\n", "d:c=10:15|36:40  s:c=1:0|2:1");
        add("months", "m,n\nMar-98,1\nDec-03,2\n", "m:d=1998-03-01|2003-12-01  n:n=1|2", "two-digit years");
        add("SAS dates", "d,n\n07NOV1958,1\n29FEB2020:08:30:00,2\n", "d:d=1958-11-07|2020-02-29 08:30:00  n:n=1|2");
        add("births", "d,n\n25/03/65,1\n14/08/90,2\n", "d:d=2065-03-25|1990-08-14  n:n=1|2", "--first-year",
            "d:d=1965-03-25|1990-08-14  n:n=1|2");
        add("spaces", "k n m\nx 1 2\ny 3 5\nx 4 9\n", "k:c=x|y|x  n:n=1|3|4  m:n=2|5|9");
        add("lined up", "  k      n   m\n\"a b\"   1   2\n  y\t30   5\n  x      4  19\n",
            "k:c=a b|y|x  n:n=1|30|4  m:n=2|5|19");
        add("one column of names", "town\nNew York\nSan Jose\nLos Angeles\n", "town:c=New York|San Jose|Los Angeles");
        add("Qualtrics",
            "Q1,Q2\nAge?,Pet?\n\"{\"\"ImportId\"\":\"\"A\"\"}\",\"{\"\"ImportId\"\":\"\"B\"\"}\"\n30,cat\n41,dog\n",
            "Q1:n=30|41  Q2:c=cat|dog", "not answers");
        add("SurveyMonkey", "Id,Pet,Rate it,\n,Response,Food,Price\n7,cat,1,2\n9,dog,3,5\n4,cat,2,2\n",
            "Id:n=7|9|4  Pet:c=cat|dog|cat  Rate it - Food:n=1|3|2  Rate it - Price:n=2|5|2", "together as the header");
        add("a total above a scrap", "k,a,b\nx,2,1\ny,3,1\nx,5,2\ny,7,1\nx,1,3\n,18,\n,,9\n",
            "k:c=x|y|x|y|x  a:n=2|3|5|7|1  b:n=1|1|2|1|3", "Line 7 was skipped as a row of totals",
            "k:c=x|y|x|y|x||  a:n=2|3|5|7|1|18|  b:n=1|1|2|1|3||9");
        add("a total above a real row", "k,a\nx,2\ny,3\nx,5\ny,7\nTotal,17\nz,4\n", "k:c=x|y|x|y|z  a:n=2|3|5|7|4",
            "Line 6 was skipped as a row of totals");
        add("a total above a mean", "k,a\nx,2\ny,4\nTotal,6\nAverage,3\n", "k:c=x|y  a:n=2|4",
            "1 row under the totals");
        add("stacked tables", "# By page\npage,views\na,1\nb,5\nc,2\n\n# By day\nday,users,new\nMon,4,1\nTue,6,3\n",
            "page:c=a|b|c  views:n=1|5|2", "--skip-rows 7", "day:c=Mon|Tue  users:n=4|6  new:n=1|3");
        add("a gap in one table", "k,n\na,1\nb,5\n\nc,2\nd,9\n", "k:c=a|b|c|d  n:n=1|5|2|9");
    }
    void readsAsMeant() {
        QFETCH(QByteArray, text);
        QFETCH(QString, table);
        QFETCH(QString, note);
        QFETCH(QString, remedied);
        const TablePtr read = tableOf(text);
        QCOMPARE(flattened(*read), table);
        if (note.isEmpty())
            QCOMPARE(read->notes, QStringList());
        VERIFY_CONTAINS(withRemedyFlags(read->notes, read->remedies).join('\n'), note);
        if (!remedied.isEmpty())
            QCOMPARE(flattened(*tableOf(text, read->remedies.at(0).change)), remedied);
    }

    void flagsAndUnitsConvertWhenAsked() {
        const QByteArray text = columnOf("x", 40, [](int row) {
            return row == 0 ? QString(":") : QString::number(row) + (row % 3 == 0 ? " p" : "");
        });
        const TablePtr read = tableOf(text);
        QVERIFY(read->column("x")->isCategory());
        QCOMPARE(cellsOf(*tableOf(text, read->remedies.at(0).change), "x").first(4), QStringList({"", "1", "2", "3"}));
        ImportOptions asked;
        asked.types = {{"term", ColumnType::Number}, {"day", ColumnType::Date}, {"at", ColumnType::Time}};
        QCOMPARE(flattened(*tableOf("term,day,at\n24 months,20190305,930\n5k,20191231,1415\n", asked)),
                 "term:n=24|  day:d=2019-03-05|2019-12-31  at:t=09:30|14:15");
    }

    void twoDigitYearsFallInTheNamedHundred() {
        Random random(1);
        for (int run = 0; run < 50; ++run) {
            ImportOptions options;
            options.dialect.firstYear = 1850 + random.below(200);
            QStringList wanted;
            const QByteArray text = columnOf("d", 20, [&](int) {
                const QDate day = QDate(*options.dialect.firstYear, 1, 1).addDays(random.below(36'500));
                wanted << day.toString(Qt::ISODate);
                return day.toString("dd-MMM-yy");
            });
            QCOMPARE(cellsOf(*tableOf(text, options), "d"), wanted);
        }
    }

    void decimalCommasStayNumbers() {
        for (int seed = 0; seed < 100; ++seed) {
            Random random(seed);
            const std::uint32_t top = 20 + random.below(900);
            const auto tenths = [&](int) { return exactText((10 + random.below(top)) / 10.0).replace('.', ','); };
            const TablePtr table = tableOf(columnOf("x", 60, tenths));
            QCOMPARE(table->column("x")->type, ColumnType::Number);
            QCOMPARE(table->notes, QStringList());
        }
    }

    void optionsInAnyOrderGetANote() {
        Random random(2);
        const TablePtr table = tableOf(columnOf("x", 100, [&](int row) {
            const std::uint32_t first = random.below(6);
            return QString::number(first + 1) +
                   (row % 2 == 0 ? "" : ',' + QString::number((first + 1 + random.below(5)) % 6 + 1));
        }));
        VERIFY_CONTAINS(table->notes.join(' '), "may be a list of ticked options");
    }

    void referenceNumbersAreIdentifiers() {
        const auto exclusion = [](const char* name, int least, int spread) {
            const auto cell = [&](int row) { return QString::number(least + row * 7919 % spread); };
            return exclusionOf(*tableOf(columnOf(name, 100, cell))->columns[0]);
        };
        for (const char* name : {"LoanNrWithCheck", "Facility_No_2", "Kontonummer", "Contract ref", "Agreement #"})
            QVERIFY2(exclusion(name, 40'000'000, 900'001) == Exclusion::Identifier, name);
        for (const char* name : {"Loan amount", "Number of visits", "Notional", "Refund"})
            QVERIFY2(exclusion(name, 40'000'000, 900'001) == Exclusion::None, name);
        QCOMPARE(exclusion("num_accounts", 0, 5000), Exclusion::None);
    }

    /// The first release read times and months as categories, and 4E2 and 2,5 as numbers.
    void anOldProjectKeepsItsTypes() {
        const AnalysisPtr old = loadProject(COPPICE_FIXTURES "/version-1/tree.coppice", unwatched()).analysis;
        const QByteArray text = "Purpose,Housing,Amount,Income\n14:30,Jul-14,4E2,\"2,5\"\n09:00,Aug-15,7E1,\"1,2\"\n";
        QCOMPARE(flattened(*newData(*old, text)),
                 "Purpose:c=14:30|09:00  Housing:c=Jul-14|Aug-15  Amount:n=400|70  Income:n=2.5|1.2");
        QCOMPARE(flattened(*tableOf(text)).left(40), "Purpose:t=14:30|09:00  Housing:d=2014-07");
    }
};

const Register<AwkwardTextTest> awkwardTextTest(__FILE__);

} // namespace coppice::test

#include "awkward_text_test.moc"
