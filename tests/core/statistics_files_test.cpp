#include "core/data/reshaping.h"
#include "core/sources/open_table.h"
#include "tests/support/statistics_files.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QStringEncoder>
#include <QtEndian>

namespace coppice::test {

/// What SAS, SPSS and Stata files say besides their cells, and where ReadStat alone would misread them.
class StatisticsFilesTest : public QObject {
    Q_OBJECT

    /// A SAS data set of 32 bits, which is altered to be as SAS and Stat/Transfer write theirs.
    struct DataSet {
        static constexpr int typeAt = 16, blocksAt = 18, pointerCountAt = 20, pointersAt = 24, pointerBytes = 12;
        static constexpr int rows = 10, rowBytes = 16;

        explicit DataSet(bool compressed = false) {
            QList<double> ids, rates;
            for (int row = 0; row < rows; ++row) {
                ids << row;
                rates << 0.1 * row;
            }
            bytes = statisticsFile("sas7bdat", {{"id", ids}, {"rate", rates}}, compressed);
        }
        int numberAt(qsizetype place) const { return qFromLittleEndian<quint16>(bytes.constData() + place); }
        void setNumber(qsizetype place, int value) { qToLittleEndian<quint16>(value, bytes.data() + place); }
        int page(int index) const { return numberAt(196) + index * numberAt(200); }
        int pointerCount() const { return numberAt(page(0) + pointerCountAt); }

        /// Moves the rows onto the first page, so many bytes after its pointers. Returns where they are.
        int mixPages(int padding) {
            const int start = page(0) + pointersAt + pointerBytes * pointerCount() + padding;
            bytes.replace(start, rows * rowBytes, bytes.sliced(page(1) + pointersAt, rows * rowBytes));
            setNumber(page(0) + typeAt, 0x200);
            setNumber(page(0) + blocksAt, pointerCount() + rows);
            setNumber(bytes.indexOf("\xF7\xF7\xF7\xF7") + 60, rows);
            bytes.truncate(page(1));
            setNumber(204, 1);
            return start;
        }
        /// Marks the first, the third and the last row.
        void deleteRows(int pageStart, int rowsStart) {
            constexpr int unusedAt = 12, unused = 40;
            setNumber(pageStart + typeAt, numberAt(pageStart + typeAt) | 0x80);
            setNumber(pageStart + unusedAt, unused);
            bytes.replace(rowsStart + rows * rowBytes + unused, 2, "\xA0\x40");
        }
        QString ids() const { return cellsOf(*tableIn("a.sas7bdat", bytes), "id").join(QString()); }

        QByteArray bytes;
    };

    static QByteArray inCodePage(QByteArray sav, int page) {
        const QByteArray utf8 = QByteArray::fromHex("e9fd0000");
        qToLittleEndian<qint32>(page, sav.data() + sav.indexOf(utf8));
        return sav;
    }

private Q_SLOTS:
    void rowsThatSasMarkedAsDeletedAreLeftOut() {
        DataSet plain;
        plain.deleteRows(plain.page(1), plain.page(1) + DataSet::pointersAt);
        QCOMPARE(plain.ids(), "1345678");
        VERIFY_CONTAINS(tableIn("a.sas7bdat", plain.bytes)->notes.join('\n'), "3 rows that are marked as deleted");

        DataSet mixed;
        mixed.deleteRows(mixed.page(0), mixed.mixPages(4));
        QCOMPARE(mixed.ids(), "1345678");

        DataSet packed(true);
        constexpr int stateInPointer = 8, deleted = 5, moved = 3;
        const int state =
            packed.page(0) + DataSet::pointersAt + DataSet::pointerBytes * (packed.pointerCount() - 2) + stateInPointer;
        packed.bytes[state] = deleted;
        QCOMPARE(packed.ids(), "012345679");
        packed.bytes[state] = moved;
        VERIFY_CONTAINS(errorOf([&] { packed.ids(); }), "rows were changed in place");
    }

    void theFirstRowsAreFoundWithOrWithoutPadding() {
        const QString wanted = flattened(*tableIn("a.sas7bdat", DataSet().bytes));
        for (const char* release : {"8.0000M0", "9.0000M0", "9.0401M3"}) {
            for (const int padding : {0, 4}) {
                DataSet set;
                QCOMPARE(set.pointerCount() % 2, 1);
                set.mixPages(padding);
                set.bytes.replace(216, 8, release);
                QCOMPARE(flattened(*tableIn("a.sas7bdat", set.bytes)), wanted);
            }
        }
    }

    void sasHasNoLeapDayIn4000Or8000() {
        const QByteArray bytes = statisticsFile("sas7bdat", {{"day", {2'936'547, 745'153, 745'154}, {}, "DATE"},
                                                             {"moment", {253'717'747'199, 0, 0}, {}, "DATETIME"}});
        const TablePtr table = tableIn("a.sas7bdat", bytes);
        QCOMPARE(cellsOf(*table, "day").join('|'), "9999-12-31|4000-02-28|4000-03-01");
        QCOMPARE(cellsOf(*table, "moment").front(), "9999-12-31 23:59:59");
    }

    void aTransportFileOffersEachOfItsDataSets() {
        const QByteArray second = statisticsFile("xpt", {{"B", {3, 4}}, {"C", {5, 6}}}).replace("DATASET ", "OTHER   ");
        const QByteArray both = statisticsFile("xpt", {{"A", {1, 2}}}) + second.sliced(240);
        const TablePtr table = tableIn("a.xpt", both);
        QCOMPARE(flattened(*table), "B:n=3|4  C:n=5|6");
        QCOMPARE(flattened(*tableIn("a.xpt", both, table->remedies.at(0).change)), "A:n=1|2");
    }

    void spssTextIsReadInItsCodePage_data() {
        QTest::addColumn<int>("page");
        QTest::addColumn<QStringList>("texts");
        QTest::newRow("Hebrew") << 1255 << QStringList{"שלום", "כן", "לא"};
        QTest::newRow("Vietnamese") << 1258 << QStringList{"Không", "Có", "Nam"};
        QTest::newRow("Japanese") << 932 << QStringList{"髙橋", "①表", "a\\~"};
        QTest::newRow("Chinese") << 936 << QStringList{"北京", "镕", "abc"};
        QTest::newRow("Korean") << 949 << QStringList{"서울", "똠", "abc"};
        QTest::newRow("Taiwanese") << 950 << QStringList{"臺北", "裏", "abc"};
    }
    void spssTextIsReadInItsCodePage() {
        QFETCH(int, page);
        QFETCH(QStringList, texts);
        QByteArrayList bytes;
        for (const QString& text : texts)
            bytes << QStringEncoder(qPrintable("windows-" + QString::number(page))).encode(text);
        const QByteArray sav = inCodePage(
            statisticsFile("sav", {{"text", {}, bytes},
                                   {"coded", {1, 2, 3}, {}, {}, {{1, bytes[0]}, {2, bytes[1]}, {3, bytes[2]}}}}),
            page);
        const TablePtr table = tableIn("a.sav", sav);
        QCOMPARE(cellsOf(*table, "text"), texts);
        QCOMPARE(cellsOf(*table, "coded"), texts);
    }

    void textThatDoesNotDecodeAsksForItsEncoding() {
        const QByteArray sav = statisticsFile("sav", {{"town", {}, {"K\xF6ln", "Bonn"}}});
        ImportOptions options;
        options.dialect.encoding = "windows-1252";
        for (const QByteArray& bytes : {sav, inCodePage(sav, 77)}) {
            VERIFY_CONTAINS(errorOf([&] { tableIn("a.sav", bytes); }), "--encoding");
            QCOMPARE(flattened(*tableIn("a.sav", bytes, options)), "town:c=Köln|Bonn");
        }
        QCOMPARE(flattened(*tableIn("a.sav", statisticsFile("sav", {{"cut", {}, {"Gy\xC5", "r"}}}))), "cut:c=Gy|r");
    }

    void anSpssFileMayBeDatedInAnyLanguage() {
        QCOMPARE(tableIn("a.sav", surveyFile("sav").replace(92, 17, "03 M\xE4r 24 9.30.00"))->rowCount(), 6);
    }

    void labelsKeepTheirCodesAndTheOrderOfThose() {
        const QMap<int, QByteArray> scale = {{1, "Very low"}, {2, "Low"}, {9, "High"}, {10, "Very high"}, {11, "Top"}};
        for (const char* extension : {"sav", "dta", "por"}) {
            const TablePtr table = tableIn("a", statisticsFile(extension, {{"RISK", {10, 2, 9, 1, 5}, {}, {}, scale}}));
            const Column& risk = *table->column("RISK");
            QCOMPARE(inNaturalOrder(risk).join('|'), "Very low|Low|5|High|Very high");
            QCOMPARE(risk.aliases,
                     (QMap<QString, QString>{{"1", "Very low"}, {"2", "Low"}, {"9", "High"}, {"10", "Very high"}}));
        }
    }

    void spssDeclaresItsWeight() {
        for (const char* extension : {"sav", "por"}) {
            const QByteArray bytes = statisticsFile(
                extension, {{"TOWN", {}, {"a", "b"}}, {.name = "W", .numbers = {1, 9}, .isWeight = true}});
            QCOMPARE(tableIn("a", bytes)->weight, "W");
        }
        QCOMPARE(tableIn("a.sav", surveyFile("sav"))->weight, "");
    }

    void aFileOfManyBlocksIsReadWhole() {
        QList<double> numbers(150'000);
        std::iota(numbers.begin(), numbers.end(), 0.5);
        for (const char* extension : {"sas7bdat", "sav", "dta"})
            QVERIFY(std::ranges::equal(tableIn("a", statisticsFile(extension, {{"x", numbers}}))->column("x")->numbers,
                                       numbers));
    }
};

const Register<StatisticsFilesTest> statisticsFilesTest(__FILE__);

} // namespace coppice::test

#include "statistics_files_test.moc"
