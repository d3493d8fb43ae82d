#include "core/data/summary.h"
#include "core/sources/open_table.h"
#include "tests/support/cancelling.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QDate>
#include <QStringEncoder>

namespace coppice::test {

class ReaderTest : public QObject {
    Q_OBJECT

    /// A random table as a program might save it, with the cells that it should give.
    struct SavedTable {
        explicit SavedTable(Random& random)
            : separator(",;\t|"[random.below(4)]), commaDecimal(random.below(2) == 0), quoteAll(random.below(4) == 0) {
            const QString end = QStringList{"\n", "\r\n", "\r"}[random.below(3)];
            const QStringList words = {"plain",  "with, comma", "semi;colon", "say \"hi\"", "two\nlines",
                                       "Zürich", "日本",        "a|b",        "None",       "5\" disk"};
            QString text = random.below(3) == 0 ? "Quarterly report" + end + end : QString();
            text += QStringList{field("whole"), field("real"), field("word"), field("day")}.join(separator) + end;
            for (std::uint32_t row = 0, rows = 30 + random.below(400); row < rows; ++row) {
                const QDate day = QDate(2020, 1, 13).addDays(row == 0 ? 0 : random.below(900));
                const bool gap = row > 0 && random.below(9) == 0;
                cells[0] << QString::number(static_cast<int>(random.below(2000)) - 1000);
                cells[1] << (gap        ? QString()
                             : row == 0 ? "0.5"
                                        : exactText(random.normal() * std::pow(10.0, random.below(12) - 4.0)));
                cells[2] << words[random.below(words.size())];
                cells[3] << day.toString(Qt::ISODate);
                const QString real = gap ? QStringList{"", "NA", "?"}[random.below(3)]
                                         : QString(cells[1].back()).replace('.', commaDecimal ? ',' : '.');
                text += QStringList{field(cells[0].back()), field(real), field(cells[2].back()),
                                    field(day.toString(commaDecimal ? "dd.MM.yyyy" : "M/d/yyyy"))}
                            .join(separator);
                text += end.repeated(row + 1 == rows ? random.below(2) : 1 + (random.below(40) == 0 ? 1 : 0));
            }
            const bool wide = random.below(4) == 0;
            const auto flags =
                wide || random.below(2) == 0 ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default;
            bytes = QStringEncoder(wide ? QStringConverter::Utf16LE : QStringConverter::Utf8, flags).encode(text);
        }
        QString field(QString cell) const {
            const bool quote = quoteAll || cell.contains(separator) || cell.contains('\n') || cell.startsWith("say");
            return quote ? '"' + cell.replace('"', "\"\"") + '"' : cell;
        }

        QChar separator;
        bool commaDecimal;
        bool quoteAll;
        std::array<QStringList, 4> cells;
        QByteArray bytes;
    };

private Q_SLOTS:
    void readsAsMeant_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("note");
        const auto add = [](const char* name, const char* text, const char* table, const char* note = "") {
            QTest::newRow(name) << QByteArray(text) << table << note;
        };
        add("clean", "a,b\n1,x\n2.5,y\n", "a:n=1|2.5  b:c=x|y");
        add("sep line", "sep=;\na;b\n1;x\n2;y", "a:n=1|2  b:c=x|y");
        add("title rows", "Sales;;\nMade:;today;\n;;\na;b;c\n1;2;x\n3;4;y\n5;6;z\n", "a:n=1|3|5  b:n=2|4|6  c:c=x|y|z",
            "Lines 1 to 2");
        add("two header rows", "Who,Q1,,Q2,\n,min,max,min,max\nx,1,2,3,4\ny,5,6,7,9\nz,1,1,1,1\n",
            "Who:c=x|y|z  Q1 min:n=1|5|1  Q1 max:n=2|6|1  Q2 min:n=3|7|1  Q2 max:n=4|9|1", "together as the header");
        add("no header", "5,x\n2,y\n3,x\n", "Column 1:n=5|2|3  Column 2:c=x|y|x", "Line 1 looks like data");
        add("no header, words only", "a,x\nb,y\na,y\nb,x\n", "Column 1:c=a|b|a|b  Column 2:c=x|y|y|x",
            "looks like data");
        add("years as names", "land,2019,2020\nx,5,7\ny,6,9\n", "land:c=x|y  2019:n=5|6  2020:n=7|9");
        add("R row names", "a,b\nr1,1,2\nr2,3,4\n", "Column 1:c=r1|r2  a:n=1|3  b:n=2|4", "row names");
        add("units row", "h,w,k\ncm,kg,x\n1,2,x\n3,4,y\n5,7,x\n", "h:n=1|3|5  w:n=2|4|7  k:c=x|y|x",
            "Line 2 was skipped");
        add("totals row", "k,n\nx,1\ny,2\nTotal,3\n", "k:c=x|y  n:n=1|2", "Line 4 was skipped as a row of totals");
        add("unlabelled totals", "n\n1\n2\n3\n4\n10\n", "n:n=1|2|3|4|10");
        add("footnote", "k,n\nx,1\ny,2\nSource: our own\n", "k:c=x|y  n:n=1|2", "footnote");
        add("code fence", "```\nk,n\nx,1\ny,2\nz,3\n```\n", "k:c=x|y|z  n:n=1|2|3", "Line 6");
        add("repeated header", "a,b\n1,2\n5,6\na,b\n3,4\n7,8\n", "a:n=1|5|3|7  b:n=2|6|4|8", "line 4");
        add("separator-only rows and columns", "a;b;;\n1;2;;\n;;;\n3;4;;\n", "a:n=1|3  b:n=2|4", "line 3");
        add("short row", "a,b,c\n1,2,3\n4,5\n6,7,8\n", "a:n=1|4|6  b:n=2|5|7  c:n=3||8", "line 3");
        add("duplicate names", "a,a,a (2),\n1,2,3,4\n", "a:n=1  a (3):n=2  a (2):n=3  Column 4:n=4",
            "Repeated column names");
        add("None and NA are categories", "r,d\nNA,None\nEU,Low\n", "r:c=NA|EU  d:c=None|Low", "Kept");
        add("markers in numbers", "a,b\n1,x\nNA,x\n#DIV/0!,x\n.,x\n", "a:n=1|||  b:c=x|x|x|x", "3 cells");
        add("infinities", "a\n1\ninf\n-Infinity\n1e999\n", "a:n=1|||", "infinite");
        add("0,250 is a quarter", "a;b\n0,250;x\n1,125;y\n", "a:n=0.25|1.125  b:c=x|y");
        add("mark from another column", "a;b\n1.250;2,5\n3.000;1\n", "a:n=1250|3000  b:n=2.5|1");
        add("one column of decimal commas", "price\n1,5\n2,25\n3\n", "price:n=1.5|2.25|3");
        add("ambiguous mark", "a,b\n\"1,250\",x\n7,y\n", "a:n=1250|7  b:c=x|y", "set the decimal mark");
        add("decorated", "a\n+1.5\n1e3\n\"$1,200\"\n(300)\n$ -\n1 234.5\n−2\n１２\n",
            "a:n=1.5|1000|1200|-300|0|1234.5|-2|12");
        add("per cent", "a\n12.5%\n7 %\n", "a:n=12.5|7");
        add("18-digit ids", "id\n123456789012345678\n123456789012345679\n",
            "id:c=123456789012345678|123456789012345679", "too many digits");
        add("leading zeros", "zip\n02134\n10001\n", "zip:c=02134|10001", "leading zero");
        add("a stray word", "a\n1\n2\n3\nunknown\n4\n", "a:n=1|2|3||4", "“unknown”");
        add("a real category among digits", "a\n1\n2\n3+\n1\n3+\n2\n3+\n", "a:c=1|2|3+|1|3+|2|3+");
        add("letter case", "a,n\nYes,1\nyes,2\n", "a:c=Yes|yes  n:n=1|2");
        add("trimmed and composed", " a ,n\n e\u0301 ,1\n\u00e9\u00a0,2\n", "a:c=\u00e9|\u00e9  n:n=1|2");
        add("dates", "d\n2024-02-29\n5 Jan 2020\n\"Mar 3, 2021\"\n2020-01-01T10:30:00+01:00\n01JAN2020\n",
            "d:d=2024-02-29|2020-01-05|2021-03-03|2020-01-01 09:30:00|2020-01-01");
        add("day first", "d\n01/02/2024\n13/02/2024\n", "d:d=2024-02-01|2024-02-13");
        add("either order", "d\n03/02/2024\n04/05/2024\n", "d:d=2024-03-02|2024-04-05", "set the date order");
        add("both orders", "d\n13/02/2024\n02/13/2024\n", "d:c=13/02/2024|02/13/2024", "day first and some the month");
    }
    void readsAsMeant() {
        QFETCH(QByteArray, text);
        QFETCH(QString, table);
        QFETCH(QString, note);
        const TablePtr read = tableOf(text);
        QCOMPARE(flattened(*read), table);
        if (note.isEmpty())
            QCOMPARE(read->notes, QStringList());
        VERIFY_CONTAINS(read->notes.join('\n'), note);
    }

    void optionsOverrideEveryGuess() {
        ImportOptions options;
        options.dialect = {"windows-1252", ' ', ',', 1, false, DateOrder::DayFirst};
        options.missing = {"-9", "none"};
        options.types = {{"column 4", ColumnType::Category}};
        options.keepAllRows = true;
        QCOMPARE(flattened(*tableOf(
                     "a b c d\ncaf\xe9 1.250 03/02/2024 7\nnone -9,0 04/05/2024 8\nTotal 1 01/01/2024 15\n", options)),
                 "Column 1:c=café||Total  Column 2:n=1250||1  Column 3:d=2024-02-03|2024-05-04|2024-01-01  Column "
                 "4:c=7|8|15");
    }

    void refusesWithTheCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << QByteArray(" \n") << "table.csv is empty";
        QTest::newRow("header alone") << QByteArray("a,b\n") << "no rows";
        QTest::newRow("binary") << QByteArray("\2\1\3\4\0\0\xff", 7) << "binary";
        QTest::newRow("a NUL") << QByteArray("a\n1\n2\n3\n4") + '\0' << "line 5";
        QTest::newRow("not UTF-8")
            << QByteArray("a\nx\ncaf\xe9\n")
            << "line 3: this is not UTF-8 text. Name the file's encoding in Import options or with --encoding";
        QTest::newRow("cut character") << QByteArray("a\nx\xc3") << "line 2";
        QTest::newRow("unclosed quote") << QByteArray("a,b\n1,x\n2,\"y\n3,z\n") << "line 3: a quotation mark";
        QTest::newRow("quote closed by another")
            << QByteArray("a,b\n1,\"x\n2,\"y\"\n3,z\n") << "line 2: a quotation mark";
        QTest::newRow("long row") << QByteArray("a,b\n1,\"x\ny\"\n2,y,z\n3,z\n") << "line 4: this row has 3 cells";
        QTest::newRow("long cell") << "a,b\n1,2\n3," + QByteArray(1'000'001, 'x') << "limit";
        QTest::newRow("too many columns") << QByteArray("1,").repeated(20'001) + "\n" << "20,000 columns";
    }
    void refusesWithTheCause() {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([&] { tableOf(text); }), message);
    }

    void aLateSurpriseRetypesTheWholeColumn() {
        const TablePtr table =
            tableOf("a,b\n" + QByteArray("1.50,7\n").repeated(2000) + QByteArray("x,007\n").repeated(600));
        QCOMPARE(table->column("a")->text(0), "1.50");
        QCOMPARE(table->column("b")->text(2599), "007");
    }

    void anyDialectReadsBackAtAnyChunkSize() {
        for (int seed = 0; seed < 150; ++seed) {
            Random random(seed);
            const SavedTable saved(random);
            const Source source = Source::fromBytes("table.csv", saved.bytes);
            for (const std::size_t chunkBytes : {std::size_t{1} + random.below(300), ReadHints().chunkBytes}) {
                const TablePtr table = openTable(source, {}, unwatched(), {.chunkBytes = chunkBytes});
                QCOMPARE(table->names(), QStringList({"whole", "real", "word", "day"}));
                for (int column = 0; column < 4; ++column)
                    QCOMPARE(cellsOf(*table, table->names()[column]), saved.cells[column]);
            }
        }
    }

    void summarisesAColumn() {
        const TablePtr table = tableOf("n,k\n1,b\n,a\n4,b\n1,\n");
        const ColumnSummary numbers = summarise(*table->column("n"));
        QCOMPARE(std::tuple(numbers.missing, numbers.distinct, numbers.min, numbers.max, numbers.mean),
                 std::tuple(1, 2, 1.0, 4.0, 2.0));
        QCOMPARE(table->column("k")->categories.text(summarise(*table->column("k")).top.front().code), "b");
    }

    void readingCanBeCancelled() {
        const Source source = Source::fromBytes("table.csv", "a,b\n" + QByteArray("1.5,word\n").repeated(2'000'000));
        QVERIFY(stopsMidway("Reading rows",
                            [&](Progress& progress) { openTable(source, {}, progress, {.chunkBytes = 1 << 14}); }));
    }
};

const Register<ReaderTest> readerTest(__FILE__);

} // namespace coppice::test

#include "reader_test.moc"
