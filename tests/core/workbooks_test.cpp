#include "core/formats/grids/workbook.h"
#include "core/sources/open_table.h"
#include "tests/support/cancelling.h"
#include "tests/support/packed_files.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QBuffer>
#include <QStringEncoder>

namespace coppice::test {

class WorkbooksTest : public QObject {
    Q_OBJECT

    static TablePtr loansIn(const QString& extension, const QString& sheet = {}, const Table* like = nullptr) {
        ImportOptions options;
        options.sheet = sheet;
        return openTable(COPPICE_FIXTURES "/workbooks/loans." + extension, options, unwatched(), {.like = like});
    }
    static QByteArray textCell(const QByteArray& text) { return "<c t='inlineStr'><is><t>" + text + "</t></is></c>"; }
    static QByteArray headed(const QByteArray& cell) {
        return "<row>" + textCell("a") + "</row><row>" + cell + "</row>";
    }
    static void addFormats() {
        QTest::addColumn<QString>("extension");
        for (const char* extension : {"xlsx", "xls", "ods"})
            QTest::newRow(extension) << extension;
    }

private Q_SLOTS:
    void aSheetReadsAsItsCsvDoes_data() { addFormats(); }
    void aSheetReadsAsItsCsvDoes() {
        QFETCH(QString, extension);
        const QByteArray thrice = "\"5\"\" disk\",2024-03-02,14:30,0.375,30.75,FALSE,61.5,5x,TRUE\n";
        const TablePtr text =
            tableOf("Loans by branch,,,,,,,,\n\nContact,,,Terms,,,,,\n"
                    "town,opened,called,rate,amount,secured,twice,tag,large\n"
                    "Köln,2024-01-02,14:10,0.125,10.25,FALSE,20.5,Kx,FALSE\n"
                    "Győr,2024-02-02,14:20,0.25,20.5,TRUE,41,Gx,FALSE\n" +
                    thrice.repeated(3) + "日本,2024-04-02,14:40,0.5,41,TRUE,,日x,TRUE\nTotal,,,,164,,,,\n");
        const TablePtr table = loansIn(extension);
        QCOMPARE(table->rowCount(), 6);
        QCOMPARE(table->column("opened")->type, ColumnType::Date);
        QCOMPARE(flattened(*table), flattened(*text));
        VERIFY_CONTAINS(table->notes.join('\n'), "1 cell with an error");
    }

    void theLargestVisibleSheetIsTakenAndOthersAreOffered_data() { addFormats(); }
    void theLargestVisibleSheetIsTakenAndOthersAreOffered() {
        QFETCH(QString, extension);
        const TablePtr table = loansIn(extension);
        QCOMPARE(table->sheet, "Loans");
        QCOMPARE(table->sheets, QStringList({"Notes", "Loans", "Lookup"}));
        VERIFY_CONTAINS(table->notes.front(), quoted("Notes"));
        QVERIFY(std::ranges::any_of(table->remedies,
                                    [](const ReadingRemedy& each) { return each.change.sheet == "Notes"; }));

        const TablePtr lookup = loansIn(extension, "lookup");
        const QStringList entries = cellsOf(*lookup, "entry");
        QCOMPARE(entries.size(), 400);
        for (int number = 0; number < entries.size(); ++number)
            QCOMPARE(entries[number], QString("a long %1ntry, number %2").arg(number % 2 == 0 ? "e" : "ő").arg(number));
        QCOMPARE(loansIn(extension, {}, tableOf("entry\nx\ny\n").get())->sheet, "Lookup");
        VERIFY_CONTAINS(errorOf([&] { loansIn(extension, "Cards"); }), quoted("Loans"));
    }

    void aPasswordIsNamed() {
        for (const char* name : {"locked.xls", "locked.ods"})
            VERIFY_CONTAINS(
                errorOf([&] { openTable(QString(COPPICE_FIXTURES "/workbooks/") + name, {}, unwatched()); }),
                "is protected by a password");
        // An encrypted xlsx workbook is a container like that of xls, whose stream has another name.
        const auto entryFor = [](const QString& name) {
            const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE).encode(name);
            return wide.leftJustified(64, '\0') + static_cast<char>(wide.size() + 2);
        };
        const QByteArray encrypted = readFile(COPPICE_FIXTURES "/workbooks/locked.xls")
                                         .replace(entryFor("Workbook"), entryFor("EncryptedPackage"));
        QVERIFY(encrypted.contains(entryFor("EncryptedPackage")));
        VERIFY_CONTAINS(errorOf([&] { tableIn("a.xlsx", encrypted); }), "is protected by a password");
    }

    void formatsTellDatesFromNumbers_data() {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<QByteArray>("stored");
        QTest::addColumn<QString>("cell");
        const auto add = [](const char* code, const char* stored, const char* cell) {
            QTest::addRow("%s of %s", code, stored) << QByteArray(code) << QByteArray(stored) << cell;
        };
        add("mmm-yy", "45292", "2024-01-01");
        add(R"([$-F800]dddd\,\ mmmm\ dd\,\ yyyy)", "45292", "2024-01-01");
        add("yyyy-mm-dd hh:mm:ss.000", "45292.604166666664", "2024-01-01 14:30:00");
        add("d/m/yyyy;@", "59", "1900-02-28");
        add("d/m/yyyy;@", "61", "1900-03-01");
        add("h:mm AM/PM", "0.60416666666666663", "14:30");
        add("[h]:mm", "1.5", "1.5");
        add(R"(0 "days")", "45292", "45292");
        add("0.00 USD", "45292", "45292");
        add("[Red]General", "45292", "45292");
        add("0.00E+00", "1.125", "1.125");
    }
    void formatsTellDatesFromNumbers() {
        QFETCH(QByteArray, code);
        QFETCH(QByteArray, stored);
        QFETCH(QString, cell);
        const QByteArray book = xlsxOf(headed("<c s='1'><v>" + stored + "</v></c>"),
                                       "<numFmts><numFmt numFmtId='164' formatCode='" + code +
                                           "'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs>");
        QCOMPARE(cellsOf(*tableIn("a.xlsx", book), "a"), QStringList(cell));
    }

    void daysMayCountFrom1904() {
        const QByteArray book = xlsxOf(headed("<c><v>43830</v></c>"), "<cellXfs><xf numFmtId='14'/></cellXfs>", {},
                                       "<workbookPr date1904='1'/>");
        QCOMPARE(cellsOf(*tableIn("a.xlsx", book), "a"), QStringList("2024-01-01"));
    }

    void textLosesItsRunsGuidesAndEscapes() {
        const QByteArray book =
            xlsxOf(headed("<c t='s'><v>0</v></c>"), {},
                   "<si><r><t>a_x005F_x0009_</t></r><r><t> &amp; b</t></r><rPh><t>guide</t></rPh></si>");
        QCOMPARE(cellsOf(*tableIn("a.xlsx", book), "a"), QStringList("a_x0009_ & b"));
    }

    void aFormulaWithoutAValueIsNoted() {
        const TablePtr table = tableIn("a.xlsx", xlsxOf(headed("<c><v>1</v></c>") + "<row><c><f>A2</f><v/></c></row>"));
        VERIFY_CONTAINS(table->notes.join('\n'), "1 formula that was never calculated as missing, in “a”");
    }

    void formulasThatWereNeverCalculatedAreNotZero() {
        QByteArray rows = "<row>" + textCell("typed") + textCell("never") + textCell("given") + "</row>";
        QByteArray records = xlsText(0, 0, "typed") + xlsText(0, 1, "never");
        for (int row = 1; row <= 3; ++row) {
            rows += "<row><c><v>0</v></c><c><f>A2</f><v>0</v></c><c><f>A2</f><v>" + QByteArray::number(row - 1) +
                    "</v></c></row>";
            records += xlsNumber(row, 0, 0) + xlsRecord(0x06, {row, 1, 0, 0, 0, 0, 0, 3});
        }
        const TablePtr table = tableIn("a.xlsx", xlsxOf(rows, {}, {}, "<calcPr fullCalcOnLoad='1'/>"));
        QCOMPARE(flattened(*table), "typed:n=0|0|0  never:n=||  given:n=0|1|2");
        VERIFY_CONTAINS(table->notes.join('\n'), "3 formulas that were never calculated as missing, in “never”.");
        QCOMPARE(cellsOf(*tableIn("a.xlsx", xlsxOf(rows)), "never").join('|'), "0|0|0");
        QCOMPARE(flattened(*tableIn("a.xls", xlsOf(records))), "typed:n=0|0|0  never:n=||");
    }

    void aMergedCellStandsForEachRowThatItCovers() {
        const QStringList regions = {"region", "5\"\tnorth", "", "", "south", "", ""};
        const QList<int> lastRows = {0, 3, 0, 0, 5, 0, 0};
        QByteArray xlsx, ods, xls;
        for (int row = 0; row < regions.size(); ++row) {
            const QByteArray region = regions[row].toUtf8();
            const QByteArray sales = row == 0 ? "sales" : QByteArray::number(row * row);
            xlsx += "<row>" + textCell(region) + textCell(sales) + "</row>";
            ods += "<table-row><table-cell number-rows-spanned='" +
                   QByteArray::number(std::max(1, lastRows[row] - row + 1)) + "'><p>" + region +
                   "</p></table-cell><table-cell><p>" + sales + "</p></table-cell></table-row>";
            xls += xlsText(row, 0, regions[row]) + xlsText(row, 1, sales);
        }
        const QString merged = "region:c=5\"\tnorth|5\"\tnorth|5\"\tnorth|south|south|  sales:n=1|4|9|16|25|36";
        const QByteArray merges = "<mergeCells><mergeCell ref='A5:A6'/><mergeCell ref='A2:A4'/></mergeCells>";
        QCOMPARE(flattened(*tableIn("a.xlsx", xlsxOf(xlsx, {}, {}, {}, merges))), merged);
        QCOMPARE(flattened(*tableIn("a.ods", odsOf(ods))), merged);
        QCOMPARE(flattened(*tableIn("a.xls", xlsOf(xls + xlsRecord(0xE5, {2, 1, 3, 0, 0, 4, 5, 0, 0})))), merged);
    }

    void aHeadingThatIsMergedDownIsNoValue() {
        const QByteArray rows = "<row>" + textCell("id") + textCell("debt") + "</row><row><c/>" + textCell("(EUR)") +
                                "</row>" + QByteArray("<row><c><v>1</v></c><c><v>2</v></c></row>").repeated(3);
        QCOMPARE(flattened(*tableIn("a.xlsx", xlsxOf(rows, {}, {}, {}, "<mergeCell ref='A1:A2'/>"))),
                 flattened(*tableIn("a.xlsx", xlsxOf(rows))));
    }

    void inlineTextThatAlsoHasAValueIsReadOnce() {
        for (const char* cell : {"<c t='inlineStr'><v>30</v><is><t>30</t></is></c>", "<c t='inlineStr'><v>30</v></c>",
                                 "<c><is><t>30</t></is><v>30</v></c>", "<c><is><t>30</t></is></c>"})
            QCOMPARE(flattened(*tableIn("a.xlsx", xlsxOf(headed(cell)))), "a:n=30");
    }

    void anyCharacterMayBeEscaped() {
        QCOMPARE(flattened(*tableIn("a.xlsx", xlsxOf(headed(textCell("K_x00f6_ln_x0020__xD83D__xDE00_ _x12_"))))),
                 "a:c=Köln 😀 _x12_");
    }

    void storedNumbersComeBackExactly() {
        Random random(4);
        std::vector<double> numbers;
        QByteArray rows = "<row>" + textCell("a") + "</row>";
        for (int row = 0; row < 2000; ++row) {
            numbers.push_back(random.normal() * std::pow(10.0, random.below(50) - 25.0));
            rows += "<row><c><v>" + QByteArray::number(numbers.back(), 'g', 17) + "</v></c></row>";
        }
        QVERIFY(std::ranges::equal(tableIn("a.xlsx", xlsxOf(rows))->column("a")->numbers, numbers));
    }

    void plainRowsAreReadAsExpatReadsThem() {
        const QByteArrayList cells = {"<c><v>1.5</v></c>",
                                      "<c s='0' t='n'><v>-2e3</v></c>",
                                      "<c t='b'><v>1</v></c>",
                                      "<c t='e'><v>#N/A</v></c>",
                                      "<c s='0'/>",
                                      "<c t='s'><v>0</v></c>",
                                      "<c><f>1+1</f><v>2</v></c>",
                                      textCell("a_x0020_b"),
                                      textCell("x &amp; y"),
                                      textCell("Köln"),
                                      textCell("<![CDATA[</row><row><c><v>9</v></c></row>]]>")};
        Random random(5);
        QByteArray rows = "<row>" + textCell("a") + textCell("b") + textCell("c") + "</row>";
        for (int row = 2; row < 9000; ++row) {
            rows += "<row r='" + QByteArray::number(row) + "'>";
            for (int column = 0; column < 3; ++column)
                rows += cells[random.below(cells.size())];
            rows += random.below(50) == 0 ? "</row><!-- </row><row><c><v>7</v></c></row> -->" : "</row>";
        }
        // Only attributes in double quotes take the shortcut.
        const auto read = [](const QByteArray& markup) {
            return flattened(*tableIn("a.xlsx", xlsxOf(markup, {}, "<si><t>shared</t></si>")));
        };
        QCOMPARE(read(QByteArray(rows).replace('\'', '"')), read(rows));
    }

    void aWrittenWorkbookKeepsEveryDigitAndCharacter() {
        const QStringList texts = {"=1+1", "a < b & \"c\"", "_x0041_", "שלום", "x\uFFFFy", "</t></is>"};
        Random random(6);
        std::vector<double> numbers(30'000);
        std::ranges::generate(numbers, [&] { return random.normal() * std::pow(10.0, random.below(50) - 25.0); });
        const auto fill = [&](SheetWriter& sheet) {
            for (qsizetype row = 0; row < std::ssize(numbers); ++row) {
                sheet.number(numbers[row], row % 2 == 0 ? "" : "0.00");
                sheet.text(texts[row % texts.size()].toStdString());
                sheet.date(86'400 * static_cast<double>(row));
                sheet.endRow();
            }
        };
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        writeWorkbook(file, {{"It's <one>", {"number", "text", "day"}, std::ssize(numbers), fill}}, unwatched());
        const TablePtr table = tableIn("a.xlsx", file.data());
        QVERIFY(std::ranges::equal(table->column("number")->numbers, numbers));
        QCOMPARE(cellsOf(*table, "text").first(texts.size()), texts);
        QCOMPARE(cellsOf(*table, "day").at(365), "1971-01-01");
    }

    void repeatedCellsAndRowsAreSpelledOutAndCommentsAreNot() {
        const QByteArray book = odsOf(
            "<table-row><table-cell><p>a</p></table-cell><table-cell><annotation><p>note</p></annotation><p>b<s/>c</p>"
            "</table-cell></table-row><table-row number-rows-repeated='3'><table-cell number-columns-repeated='2' "
            "value-type='float' value='1.5'/><table-cell number-columns-repeated='16382'/></table-row>"
            "<table-row number-rows-repeated='1048572'><table-cell number-columns-repeated='16384'/></table-row>");
        QCOMPARE(flattened(*tableIn("a.ods", book)), "a:n=1.5|1.5|1.5  b c:n=1.5|1.5|1.5");
    }

    void aSheetThatWouldExpandTooFarIsRefused() {
        const QByteArray repeated = odsOf("<table-row number-rows-repeated='1000000'><table-cell "
                                          "number-columns-repeated='16000' value-type='float' value='1'/></table-row>");
        VERIFY_CONTAINS(errorOf([&] { tableIn("a.ods", repeated); }), "past the limit");
        const QByteArray stray =
            xlsxOf(QByteArray("<row><c><v>1</v></c></row>").repeated(20'000) + "<row><c r='XFD1'><v>1</v></c></row>");
        VERIFY_CONTAINS(errorOf([&] { tableIn("a.xlsx", stray); }), "column XFD");
    }

    void readingCanBeCancelled() {
        const Source source =
            Source::fromBytes("a.xlsx", xlsxOf(QByteArray("<row><c><v>1</v></c></row>").repeated(200'000)));
        QVERIFY(stopsMidway("Reading sheets", [&](Progress& progress) { openTable(source, {}, progress); }));
    }
};

const Register<WorkbooksTest> workbooksTest(__FILE__);

} // namespace coppice::test

#include "workbooks_test.moc"
