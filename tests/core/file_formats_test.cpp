#include "core/corrections/corrected_table.h"
#include "core/data/dates.h"
#include "core/sources/open_table.h"
#include "core/sources/statistics/time_scales.h"
#include "tests/support/packed_files.h"
#include "tests/support/statistics_files.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QtEndian>

namespace coppice::test {

class FileFormatsTest : public QObject {
    Q_OBJECT

    static QByteArray workbook(const QString& extension) {
        return readFile(COPPICE_FIXTURES "/workbooks/loans." + extension);
    }
    static QByteArray wekaText() {
        return "% synthetic\n@RELATION r\n@attribute 'a b' real\n@attribute kind {no, 'yes, twice'}\n"
               "@attribute day date \"dd/MM/yyyy\"\n@data\n1.5, no, 03/04/2024\n?,'yes, twice',? % remark\n{2 "
               "05/04/2024}\n";
    }
    static QString refusalOf(const QString& name, const QByteArray& bytes) {
        return errorOf([&] { tableIn(name, bytes); });
    }
    static void addEveryFormat() {
        QTest::addColumn<QByteArray>("bytes");
        for (const char* extension : {"xlsx", "xls", "ods"})
            QTest::addRow("a.%s", extension) << workbook(extension);
        for (const char* extension : {"sas7bdat", "sav", "dta"})
            QTest::addRow("a.%s", extension) << surveyFile(extension);
        QTest::newRow("a.csv.gz") << gzipOf(sampleText("golf"));
        QTest::newRow("a.zip") << zipOf({{"golf.csv", sampleText("golf")}});
    }

private Q_SLOTS:
    void statisticsFilesKeepWhatTheyDeclare_data() {
        QTest::addColumn<QString>("owners");
        QTest::newRow("sas7bdat") << "0|1|0|1|0|1";
        QTest::newRow("sav") << "No|Yes|No|Yes|No|Yes";
        QTest::newRow("dta") << "No|Yes|No|Yes|No|Yes";
    }
    void statisticsFilesKeepWhatTheyDeclare() {
        QFETCH(QString, owners);
        const QByteArray extension = QTest::currentDataTag();
        const TablePtr table = tableIn("a." + extension, surveyFile(extension));
        QCOMPARE(cellsOf(*table, "owner").join('|'), owners);
        QCOMPARE(cellsOf(*table, "town").first(2), QStringList({"Köln", "007"}));
        QCOMPARE(cellsOf(*table, "age").join('|'), "20|21|22|23|24|");
        QCOMPARE(cellsOf(*table, "joined").first(2), QStringList({"1958-03-04", "1971-03-04"}));
        QCOMPARE(cellsOf(*table, "seen").back(), "2023-03-04 14:30:15");
        QCOMPARE(table->labels, (QMap<QString, QString>{{"age", "Age in years"}}));
        QCOMPARE(table->codeOrders.value("owner").join('|'), owners.startsWith("No") ? "No|Yes" : "");
        VERIFY_CONTAINS(table->notes.join('\n'), "declares missing");
    }

    void labelsCanBeAskedForOrDeclined() {
        const QByteArray bytes = surveyFile("sav");
        ImportOptions options = tableIn("a.sav", bytes)->remedies.at(0).change;
        options.types.insert("owner", ColumnType::Number);
        const TablePtr table = tableIn("a.sav", bytes, options);
        QCOMPARE(cellsOf(*table, "age").join('|'), "20|21|22|23|24 or older|");
        QCOMPARE(cellsOf(*table, "owner").join('|'), "0|1|0|1|0|1");
        QCOMPARE(flattened(
                     *openTable(Source::fromBytes("b.dta", surveyFile("dta")), {}, unwatched(), {.like = table.get()})),
                 flattened(*table));
    }

    void displayFormatsGiveTheUnitOfTime() {
        QCOMPARE(dateText(stataTimeScale("%tm")->seconds(-1)), "1959-12-01");
        QCOMPARE(dateText(stataTimeScale("%tq")->seconds(257)), "2024-04-01");
        QCOMPARE(dateText(stataTimeScale("%tC")->seconds(1'893'456'027'000)), "2020-01-01");
        QCOMPARE(dateText(sasTimeScale("YYMMDDN8.")->seconds(366)), "1961-01-01");
        QCOMPARE(sasTimeScale("TIME8")->type, ColumnType::Time);
        QVERIFY(!stataTimeScale("%9.0g") && !sasTimeScale("DOLLAR12.2") && !spssTimeScale("F8.2"));
    }

    void arffRowsAreDenseOrSparse() {
        QCOMPARE(flattened(*tableIn("a.arff", wekaText())),
                 "a b:n=1.5||0  kind:c=no|yes, twice|no  day:d=2024-04-03||2024-04-05");
        for (const char* row : {"1,maybe,?", "1,no", "1,no,?,4", "x,no,?", "1,'no,?", "{7 1}"})
            VERIFY_CONTAINS(refusalOf("a.arff", wekaText() + row), "ine 10");
    }

    void arffDatesFollowTheirJavaPattern_data() {
        QTest::addColumn<QByteArray>("pattern");
        QTest::addColumn<QByteArray>("cell");
        QTest::addColumn<QString>("date");
        const auto add = [](const char* pattern, const char* cell, const char* date) {
            QTest::newRow(pattern) << QByteArray(pattern) << QByteArray(cell) << date;
        };
        add("dd/MM/yy", "03/04/24", "2024-04-03");
        add("yy-MM-dd", "99-04-03", "1999-04-03");
        add("yyMMddHHmm", "2404031430", "2024-04-03 14:30:00");
        add("MM/dd/yyyy hh:mm a", "4/3/2024 12:30 AM", "2024-04-03 00:30:00");
        add("dd.MM.yyyy HH:mm Z", "03.04.2024 14:30 -0230", "2024-04-03 17:00:00");
        add("yyyy-MM-dd'T'HH:mm:ssXXX", "2024-04-03T14:30:00+02:00", "2024-04-03 12:30:00");
        add("yyyy-MM-dd HH:mm z", "2024-04-03 14:30 CEST", "2024-04-03 12:30:00");
        add("EEE MMM dd HH:mm:ss zzz yyyy", "Wed Apr 03 14:30:05 GMT+01:00 2024", "2024-04-03 13:30:05");
        add("d MMMM yyyy 'at' H:m:s.SSS", "3 April 2024 at 9:5:7.250", "2024-04-03 09:05:07.25");
        add("yyyy", "2024", "2024-01-01");
    }
    void arffDatesFollowTheirJavaPattern() {
        QFETCH(QByteArray, pattern);
        QFETCH(QByteArray, cell);
        QFETCH(QString, date);
        const QByteArray start = "@relation r\n@attribute d date \"" + pattern + "\"\n@data\n";
        const TablePtr table = tableIn("a.arff", start + '"' + cell + '"');
        QCOMPARE(cellsOf(*table, "d"), QStringList(date));
        QCOMPARE(table->column("d")->hadZones, pattern.contains('z') || pattern.contains('Z') || pattern.contains('X'));
        VERIFY_CONTAINS(refusalOf("a.arff", start + "soon"), "ine 4");
    }

    void anArffBirthYearIsNeverInTheFuture() {
        const QByteArray text = "@relation r\n@attribute born date dd/MM/yy\n@data\n05/09/66\n05/09/99\n";
        const TablePtr training = corrected(*tableIn("a.arff", text), {}, unwatched());
        QCOMPARE(flattened(*training), "born:d=1966-09-05|1999-09-05");
        QCOMPARE(flattened(*openTable(Source::fromBytes("b.arff", text), {}, unwatched(), {.like = training.get()})),
                 flattened(*training));
    }

    void formatsThatAreNotReadAreNamed() {
        VERIFY_CONTAINS(refusalOf("a.xpt", QByteArray("**COMPRESSED** ").repeated(9)), "PROC CIMPORT");
        VERIFY_CONTAINS(refusalOf("a.csv", "PAR1\x15\x04\xff"), "is a Parquet file");
        const QByteArray binary =
            zipOf({{"_rels/.rels", "<R><Relationship Id='a' Type='x/officeDocument' Target='xl/workbook.bin'/></R>"},
                   {"xl/workbook.bin", "\x83\x01"}});
        VERIFY_CONTAINS(refusalOf("a.xlsb", binary), "(xlsb)");
        VERIFY_CONTAINS(refusalOf("a.zip", zipOf({{"a.xlsb", binary}, {"guide.pdf", "x"}})), "(xlsb)");
        QByteArray archive = zipOf({{"a.csv", "a\n1\n"}});
        constexpr int methodInList = 10, methodInHeader = 8, deflate64 = 9;
        archive[archive.indexOf("PK\1\2") + methodInList] = archive[methodInHeader] = deflate64;
        VERIFY_CONTAINS(refusalOf("a.zip", archive), "Deflate64");
    }

    void anArchiveGivesItsLargestTableAndOffersTheRest() {
        const QByteArray golf = sampleText("golf");
        QCOMPARE(flattened(*tableIn("a.csv.gz", gzipOf(golf.left(99)) + gzipOf(golf.mid(99)))),
                 flattened(*tableOf(golf)));
        QCOMPARE(tableIn("a.sav.gz", gzipOf(surveyFile("sav")))->rowCount(), 6);
        const QByteArray archive = zipOf({{"__MACOSX/._golf.csv", golf.repeated(3)},
                                          {"readme.txt", golf.repeated(2)},
                                          {"small.csv", "a,b\n1,2\n"},
                                          {"data/golf.csv", golf}});
        const TablePtr table = tableIn("a.zip", archive);
        QCOMPARE(flattened(*table), flattened(*tableOf(golf)));
        QCOMPARE(flattened(*tableIn("a.zip", archive, table->remedies.at(0).change)), "a:n=1  b:n=2");

        const QByteArray withBook = zipOf({{"small.csv", "a,b\n1,2\n"}, {"book.xlsx", workbook("xlsx")}});
        ImportOptions options;
        options.sheet = "book.xlsx/Notes";
        QVERIFY(tableIn("a.zip", withBook)->sheets.contains(options.sheet));
        QCOMPARE(tableIn("a.zip", withBook, options)->names(), QStringList("About"));
    }

    void theContentCountsWhenTheNameMisleads() {
        VERIFY_CONTAINS(tableIn("a.xls", "a\tb\n1\t2\n")->notes.front(), "read as delimited text");
        VERIFY_CONTAINS(tableIn("a.xls", workbook("xlsx"))->notes.front(), "read as an Excel workbook");
        QCOMPARE(tableIn("download", workbook("ods"))->rowCount(), 6);
        VERIFY_CONTAINS(refusalOf("a.xls", "<html><table></table></html>"), "web page");
        VERIFY_CONTAINS(refusalOf("a.sav", QByteArray(300, '\1')), "is not an SPSS file");
    }

    void archivesThatCannotBeReadSayWhy() {
        const QByteArray golf = sampleText("golf");
        VERIFY_CONTAINS(refusalOf("a.zip", zipOf({{"a.csv", golf}}, "synthetic")), "protected by a password");
        VERIFY_CONTAINS(refusalOf("a.zip", zipOf({{"a.pdf", golf}, {"b.png", golf}})), "no file that could be a table");
        VERIFY_CONTAINS(refusalOf("a.gz", gzipOf(gzipOf(golf))), "another archive");
        QByteArray wrongSum = gzipOf(golf);
        ++wrongSum[wrongSum.size() - 8];
        VERIFY_CONTAINS(refusalOf("a.csv.gz", wrongSum), "is damaged");
    }

    void archivesThatWouldExpandTooFarAreRefused() {
        VERIFY_CONTAINS(refusalOf("a.gz", gzipOf(QByteArray(1'000'000, '1')).repeated(5000)), "times its size");
        QByteArray archive = zipOf({{"a.csv", "a\n1\n"}});
        constexpr int sizeInList = 24, sizeInHeader = 22;
        for (const qsizetype place : {archive.indexOf("PK\1\2") + sizeInList, qsizetype{sizeInHeader}})
            qToLittleEndian<quint32>(4'000'000'000, archive.data() + place);
        VERIFY_CONTAINS(refusalOf("a.zip", archive), "times its size");
    }

    void aFileThatIsCutShortIsCalledDamaged_data() { addEveryFormat(); }
    void aFileThatIsCutShortIsCalledDamaged() {
        QFETCH(QByteArray, bytes);
        const QString name = QTest::currentDataTag();
        for (const int percent : {30, 60, 90})
            VERIFY_CONTAINS(refusalOf(name, bytes.left(bytes.size() * percent / 100)), name + " is damaged");
    }

    void randomDamageIsReadOrRefusedByName_data() {
        addEveryFormat();
        QTest::newRow("a.arff") << wekaText();
    }
    void randomDamageIsReadOrRefusedByName() {
        QFETCH(QByteArray, bytes);
        Random random(5);
        for (int trial = 0; trial < 60; ++trial) {
            QByteArray damaged = bytes;
            for (int change = 0; change < 4; ++change)
                damaged[random.below(bytes.size())] = static_cast<char>(random.below(256));
            const QString refusal = refusalOf(QTest::currentDataTag(), damaged);
            QVERIFY2(refusal.isEmpty() || refusal.contains(QTest::currentDataTag()), qPrintable(refusal));
        }
    }
};

const Register<FileFormatsTest> fileFormatsTest(__FILE__);

} // namespace coppice::test

#include "file_formats_test.moc"
