#include "core/analysis/study/study_corrections.h"
#include "core/corrections/values/date_numbers.h"
#include "core/data/summary.h"
#include "core/formats/project/project.h"
#include "core/formats/text/command_line.h"
#include "core/recipe/preparation.h"
#include "tests/support/suites.h"
#include "tests/support/synthetic_text.h"
#include "tests/support/tables.h"

#include <QTemporaryDir>

namespace coppice::test {

class CorrectedValuesTest : public QObject {
    Q_OBJECT

    static QByteArray columnText(const QString& name, int rows, const std::function<QString(int)>& cell) {
        return syntheticText(name + ",y", rows,
                             [&](int row, Random&) { return cell(row) + (row % 2 == 0 ? ",0" : ",1"); });
    }
    static QString codesAmong(const std::function<double(int)>& value, int rows = 600) {
        const TablePtr table = correctedTable(columnText("x", rows, [&](int row) { return exactText(value(row)); }));
        return table->corrections.empty() ? QString() : table->corrections.front().values.join(' ');
    }
    /// The categories that remain of these cells, each written so many times.
    static QString categoriesOf(const std::vector<std::pair<QByteArray, int>>& cells) {
        QByteArray text = "x,n\n";
        for (const auto& [cell, rows] : cells)
            text += (cell + ",1\n").repeated(rows);
        QStringList values = cellsOf(*correctedTable(text), "x");
        values.removeDuplicates();
        return values.join('|');
    }
    static QByteArray sales(int rows) {
        return syntheticText("shop,units,sales", rows, [](int row, Random& random) {
            return QStringLiteral("s%1,%2,%3").arg(row % 5).arg(1 + random.below(40)).arg(10 + random.below(900));
        });
    }
    static QByteArray sumsOf(const QByteArray& text) {
        const TablePtr table = tableOf(text);
        const auto sum = [&](const char* name) {
            const Buffer<double>& numbers = table->column(name)->numbers;
            return QByteArray::number(std::accumulate(numbers.begin(), numbers.end(), 0.0));
        };
        return sum("units") + ',' + sum("sales") + '\n';
    }

private Q_SLOTS:
    void spellingsBecomeTheCommonest() {
        QCOMPARE(categoriesOf({{"yes", 3}, {"Yes", 20}, {"YES.", 1}, {"Ｙｅｓ", 1}, {"no", 30}, {"No", 29}}), "Yes|no");
        QCOMPARE(categoriesOf({{"Über", 9}, {"über", 2}, {"Нет", 5}, {"НЕТ", 4}}), "Über|Нет");
        QCOMPARE(categoriesOf({{"Y", 20}, {"y", 20}, {"N", 21}, {"n", 20}}), "Y|N");
        QCOMPARE(categoriesOf({{"A", 90}, {"a", 2}, {"B", 50}, {"C", 40}}), "A|B|C");
    }

    void shortCodesThatAreEachCommonStayApart() {
        QCOMPARE(categoriesOf({{"AA", 30}, {"Aa", 50}, {"aa", 20}}), "AA|Aa|aa");
        QCOMPARE(categoriesOf({{"a", 10}, {"A", 10}, {"A.", 1}, {"b", 10}}), "a|A|b");
    }

    void codesForMissingAreFoundHoweverRare() {
        QCOMPARE(codesAmong([](int row) { return row % 10 == 0 ? -7 - row % 3 : row % 83; }), "-9 -8 -7");
        QCOMPARE(codesAmong([](int row) { return row == 5 ? -7 : row % 10 == 0 ? -9 : row % 83; }, 50'000), "-9 -7");
        QCOMPARE(codesAmong([](int row) { return row % 10 == 0 ? 997 + row % 3 : row % 83; }), "997 998 999");
        QCOMPARE(codesAmong([](int row) { return row % 3 == 0 ? -1 : row % 299; }), "-1");
        QCOMPARE(codesAmong([](int row) { return row % 7 == 0 ? -200 : row * 37 % 1500; }), "-200");
        QCOMPARE(codesAmong([](int row) { return row == 77 ? 9'999'999 : 2000 + row % 500; }, 20'000), "9999999");
        QCOMPARE(codesAmong([](int row) { return row % 50 == 0 ? -99.9 : row % 30 - 5; }), "-99.9");
        QCOMPARE(codesAmong([](int row) { return row % 20 == 0 ? 9 : 1 + row % 5; }), "9");
    }

    void quantitiesAreNoCodes() {
        QCOMPARE(codesAmong([](int row) { return row % 31 - 6; }), "");
        QCOMPARE(codesAmong([](int row) { return row % 4 * 5 - 5; }), "");
        QCOMPARE(codesAmong([](int row) { return row % 100; }), "");
        QCOMPARE(codesAmong([](int row) { return std::array{1, 2, 8, 9}[row % 4]; }), "");
        QCOMPARE(codesAmong([](int row) { return row % 5 == 0 ? 99 : row % 90; }), "");
        QCOMPARE(codesAmong([](int row) { return 100 * (row % 11) - 300; }), "");
        QCOMPARE(codesAmong([](int row) { return row % 10 < 8 ? -1 : row % 2; }), "");
        QCOMPARE(codesAmong([](int row) { return row % 50 == 0 ? 9 : row % 6; }), "");
        QCOMPARE(codesAmong([](int row) { return row == 9 ? 88 : row % 20; }), "");
    }

    void aPlaceholderDateIsMissing() {
        const TablePtr table = correctedTable(columnText("closed", 40, [](int row) {
            return row % 4 == 0 ? QString("9999-12-31") : QStringLiteral("2020-03-%1").arg(10 + row % 9);
        }));
        QCOMPARE(summarise(*table->column("closed")).missing, 10);
    }

    void aCodeIsNoQuantityButModelsTellCodesApart() {
        const QByteArray text = syntheticText("x,y", 900, [](int row, Random& random) {
            const int code = row % 3;
            return QStringLiteral("%1,%2")
                .arg(code == 0 ? static_cast<int>(random.below(60)) : -6 - code)
                .arg(static_cast<int>(random.below(10) < (code == 1 ? 7 : 2)));
        });
        const TablePtr table = correctedTable(text, {{{Step::Kind::Derive, "twice", "2 * x"}}});
        QCOMPARE(summarise(*table->column("twice")).min, 0);
        Settings settings = settingsFor("y");
        settings.features = {"x"};
        const AnalysisPtr analysis = analysed(table, settings);
        const TablePtr fresh = preparedLike(*table, *newData(*analysis, "x\n-7\n-8\n5\n"), Replay::EveryRow, {});
        QCOMPARE(cellsOf(*fresh, "x"), QStringList({"", "", "5"}));
        QCOMPARE(cellsOf(*fresh, "x (code)"), QStringList({"-7", "-8", "none"}));
        QCOMPARE(treeOf(analysis).featureOf(0).name, "x (code)");
    }

    void numbersThatNameSomethingAreCategories() {
        const auto typeOf = [](const char* name) {
            return correctedTable(columnText(name, 60, [](int row) { return QString::number(10'115 + row % 20 * 37); }))
                ->columns[0]
                ->type;
        };
        for (const char* name :
             {"zip", "ZIP Code", "Postleitzahl", "code_postal", "NAICS", "IndustryCode", "branch_id", "código postal"})
            QVERIFY2(typeOf(name) == ColumnType::Category, name);
        for (const char* name :
             {"income", "zip_median_income", "lines_of_code", "branches", "music", "Region population"})
            QVERIFY2(typeOf(name) == ColumnType::Number, name);
    }

    void aBoundIsItsNumber() {
        const TablePtr ages = correctedTable(columnText("x", 80, [](int row) {
            return row == 0 ? ">90" : row == 1 ? "< 5" : QString::number(row + 9);
        }));
        QCOMPARE(cellsOf(*ages, "x").mid(0, 3), QStringList({"90", "5", "11"}));
        QVERIFY(ages->notes.isEmpty());
        const TablePtr children =
            correctedTable(columnText("x", 40, [](int row) { return row % 4 == 3 ? "3+" : QString::number(row % 4); }));
        QCOMPARE(cellsOf(*children, "x").mid(0, 4), QStringList({"0", "1", "2", "3"}));
        const TablePtr grades = correctedTable(
            columnText("x", 40, [](int row) { return QString::number(1 + row % 3) + (row % 2 == 0 ? "+" : ""); }));
        QVERIFY(grades->columns[0]->isCategory());
    }

    void infinityRanksBeyondAllOthersInNewTablesToo() {
        const TablePtr table = correctedTable(columnText("x", 80, [](int row) {
            return row % 8 == 0 ? "inf" : row == 1 ? "-Inf" : QString::number(row);
        }));
        QCOMPARE(cellsOf(*table, "x").mid(0, 3), QStringList({"100", "0", "2"}));
        QCOMPARE(cellsOf(*newData(*analysed(table, settingsFor("y")), "x\ninf\n3\n25+\n"), "x"),
                 QStringList({"100", "3", "25"}));
        QCOMPARE(correctedTable("x,y\n1.7e308,a\ninf,b\n1,a\n")->column("x")->numbers[1],
                 std::numeric_limits<double>::max());
    }

    void pointsBesideSemicolonsPartThousands() {
        QCOMPARE(flattened(*correctedTable("a;b\n2.188;1.500\n827;2.000\n")), "a:n=2188|827  b:n=1500|2000");
        QCOMPARE(flattened(*correctedTable("a;b\n2.188;x\n827.000;y\n")), "a:n=2.188|827  b:c=x|y");
        QCOMPARE(flattened(*correctedTable("a;b\n2.188;1.5\n827;2\n")), "a:n=2.188|827  b:n=1.5|2");
        QCOMPARE(flattened(*correctedTable("a,b\n2.188,x\n827,y\n")), "a:n=2.188|827  b:c=x|y");
    }

    void nobodyIsBornInTheFuture() {
        QCOMPARE(cellsOf(*correctedTable("Geburtstag,y\n25/09/66,0\n25/09/01,1\n"), "Geburtstag"),
                 QStringList({"1966-09-25", "2001-09-25"}));
        QCOMPARE(cellsOf(*correctedTable("x,y\n25/09/66,0\n25/09/75,1\n"), "x"),
                 QStringList({"1966-09-25", "1975-09-25"}));
        QCOMPARE(cellsOf(*correctedTable("due,y\n25/09/66,0\n25/09/21,1\n"), "due"),
                 QStringList({"2066-09-25", "2021-09-25"}));
    }

    void totalsAreJudgedByTheirSums() {
        const QByteArray text = sales(30);
        const QByteArray header = "shop,units,sales\n";
        const QByteArray body = text.mid(header.size());
        const QByteArray total = "s1," + sumsOf(text);
        QCOMPARE(correctedTable(text + total)->rowCount(), 30);
        QCOMPARE(correctedTable(header + total + body)->rowCount(), 30);
        QCOMPARE(correctedTable(header + (body + total).repeated(3))->rowCount(), 90);
        QCOMPARE(sourceRow(*correctedTable(header + total + body), 0), 1U);
        QCOMPARE(filteredRows(*correctedTable(text + total)), 0);
        const TablePtr read = tableOf(text);
        const ColumnSummary units = summarise(*read->column("units"));
        const ColumnSummary sold = summarise(*read->column("sales"));
        QCOMPARE(
            correctedTable(
                text +
                QStringLiteral(",%1,%2\n,%3,%4\n").arg(units.min).arg(sold.min).arg(units.max).arg(sold.max).toUtf8())
                ->rowCount(),
            30);
        QCOMPARE(correctedTable(text + "Total,12,345\n")->rowCount(), 31);
    }

    void randomTablesLoseNoRow() {
        Random random(3);
        for (int round = 0; round < 400; ++round) {
            const int rows = 5 + static_cast<int>(random.below(60));
            const std::uint32_t most = 2 + random.below(round % 2 == 0 ? 4 : 500);
            const int least = round % 3 == 0 ? -static_cast<int>(random.below(most)) : 0;
            const QByteArray text = syntheticText("a,b,c", rows, [&](int, Random&) {
                return QStringLiteral("%1,%2,%3")
                    .arg(least + static_cast<int>(random.below(most)))
                    .arg(random.below(most))
                    .arg(random.below(2));
            });
            QVERIFY2(correctedTable(text)->rowCount() == rows, text.constData());
        }
    }

    void whatIsSetByHandWins() {
        const QByteArray text = syntheticText("x,zip,word", 90, [](int row, Random&) {
            return QStringLiteral("%1,%2,%3")
                .arg(row % 9 == 0 ? -999 : row)
                .arg(10'000 + row % 7)
                .arg(row == 0       ? "late"
                     : row % 2 == 0 ? "Late"
                                    : "Paid");
        });
        QCOMPARE(keysOf(correctedTable(text)->corrections), "spellings=word number_codes=zip missing_codes=x");
        const Recipe recipe = {{Step::Kind::Derive, "coded", "x = -999"},
                               {Step::Kind::Derive, "area", "zip / 100"},
                               {Step::Kind::Filter, {}, "word <> 'late'"}};
        QCOMPARE(keysOf(correctedTable(text, {recipe})->corrections), "");
        QCOMPARE(keysOf(correctedTable(text, {{}, {"zip"}, {"spellings"}})->corrections), "missing_codes=x");
    }

    void takingAllBackGivesTheTableAsItWasReadAlsoAfterSaving() {
        const QByteArray text = syntheticText("x,zip,word,age,y", 90, [](int row, Random&) {
            return QStringLiteral("%1,%2,%3,%4,%5")
                .arg(row % 9 == 0 ? -999 : row)
                .arg(10'000 + row % 7)
                .arg(row == 0       ? "late"
                     : row % 2 == 0 ? "Late"
                                    : "Paid")
                .arg(row == 3 ? ">90" : QString::number(row % 70))
                .arg(row % 3 % 2);
        });
        const TablePtr table = correctedTable(text);
        const AnalysisPtr analysis = analysed(table, settingsFor("y"));
        const TablePtr taken =
            prepared(withTakenBack(*sourceOf(table), {"number_codes=zip"}), {}, Fit::Exact, unwatched());
        const QTemporaryDir folder;
        saveProject(folder.filePath("p.coppice"), {taken, settingsFor("y"), analysis}, unwatched());
        const Project project = loadProject(folder.filePath("p.coppice"), unwatched());
        QCOMPARE(flattened(*project.table), flattened(*taken));
        QCOMPARE(flattened(*project.analysis->experiment->table), flattened(*table));
        const TablePtr plain = prepared(uncorrected(*sourceOf(project.table)), {}, Fit::Exact, unwatched());
        QCOMPARE(flattened(*plain), flattened(*tableOf(text)));
        QCOMPARE(plain->notes, tableOf(text)->notes);
        VERIFY_CONTAINS(commandLineOf(*analysed(taken, settingsFor("y"))), "--take-back 'number_codes=zip'");
    }

    void aNumberThatIsADateAsksForItsOrigin() {
        const auto asked = [](const char* name, double first, double step) {
            const TablePtr table =
                tableOf(columnText(name, 20, [&](int row) { return QString::number(first + step * row, 'f', 0); }));
            const std::optional<Correction> question = askForDateOrigin(*table->columns[0]);
            return question ? question->evidence.front() : QString();
        };
        QCOMPARE(asked("ApprovalDate", 15'074, 100), "SAS or Stata: 2001-04-09 to 2006-06-22");
        QCOMPARE(asked("Datum", 45'292, 1), "Excel: 2024-01-01 to 2024-01-20");
        QCOMPARE(asked("created", 1'704'067'200, 86'400), "Unix: 2024-01-01 to 2024-01-20");
        QCOMPARE(asked("x", 20'240'101, 1), "YYYYMMDD: 2024-01-01 to 2024-01-20");
        QCOMPARE(asked("Opened", 45'292, 1), "Excel: 2024-01-01 to 2024-01-20");
        QCOMPARE(asked("Approved", 15'074, 1000), "");
        QCOMPARE(asked("salary", 45'292, 100), "");
        QCOMPARE(asked("days_since_date", 15'074, 100), "");
        ImportOptions asDates;
        asDates.types.insert("x", ColumnType::Date);
        VERIFY_CONTAINS(errorOf([&] { tableOf("x\n15074\n15075\n", asDates); }), "--date-origin");
        QCOMPARE(cellsOf(*correctedTable("x\n15074\n", {{{Step::Kind::Origin, "x", "sas"}}}), "x"),
                 QStringList("2001-04-09"));
    }
};

const Register<CorrectedValuesTest> correctedValuesTest(__FILE__);

} // namespace coppice::test

#include "corrected_values_test.moc"
