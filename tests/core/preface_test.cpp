#include "tests/support/suites.h"
#include "tests/support/tables.h"

namespace coppice::test {

class PrefaceTest : public QObject {
    Q_OBJECT

    static QByteArray loansOf(int rows, int columns) {
        QByteArray text = QByteArrayList{"age", "region", "income", "bad"}.first(columns).join(',') + '\n';
        for (int row = 0; row < rows; ++row)
            text += QByteArrayList{QByteArray::number(20 + row), row % 3 == 0 ? "north" : "south",
                                   QByteArray::number(3.5 * row), QByteArray::number(row % 2)}
                        .first(columns)
                        .join(',') +
                    '\n';
        return text;
    }

private Q_SLOTS:
    void whatStandsAboveTheHeaderIsSkipped_data() {
        QTest::addColumn<QByteArray>("preface");
        QTest::addColumn<int>("leastColumns");
        QTest::addColumn<QString>("lines");
        const auto add = [](const char* name, const QByteArray& preface, int leastColumns, const char* lines) {
            QTest::newRow(name) << preface << leastColumns << lines;
        };
        add("commas", "Loans, cards, leases, and 1,200 others.\n", 2, "Line 1 was");
        add("letter", "Dear Jo,\nhere are the loans, by age, by region.\n\nRegards, Kim\n\n", 2, "Lines 1 to 4 were");
        add("long", QByteArray("This sentence explains the method.\n").repeated(70), 2, "Lines 1 to 70 were");
        add("in cells", QByteArray("\"Loans, as of\nMarch of 2024\",,,\n").repeated(12), 2, "Lines 1 to 24 were");
        add("facts", "Source,Core banking\nAuthor,Kim\nDate,2024-01-03\nRows,30\n\n", 3, "Lines 1 to 4 were");
        add("facts in cells", "Source,Core banking,,\nAuthor,Kim,,\n", 3, "Lines 1 to 2 were");
    }
    void whatStandsAboveTheHeaderIsSkipped() {
        QFETCH(QByteArray, preface);
        QFETCH(int, leastColumns);
        QFETCH(QString, lines);
        for (int columns = leastColumns; columns <= 4; ++columns) {
            for (const int rows : {6, 400}) {
                const TablePtr table = tableOf(preface + loansOf(rows, columns));
                QCOMPARE(flattened(*table), flattened(*tableOf(loansOf(rows, columns))));
                VERIFY_CONTAINS(table->notes.join('\n'), lines);
            }
        }
    }

    void aTableThatReadsLikeProseIsKept() {
        QCOMPARE(flattened(*tableOf("home town, age in years\nBonn, 20\nRome, 31\n")),
                 "home town:c=Bonn|Rome  age in years:n=20|31");
        QCOMPARE(flattened(*tableOf("Income in euros per year\n1,5\n2,5\n3,5\n")),
                 "Income in euros per year:n=1.5|2.5|3.5");
        QCOMPARE(
            flattened(*tableOf("source,visits\n" + QByteArray("web,10\nmail,4\n").repeated(3) + '\n' + loansOf(2, 3))),
            "source:c=web|mail|web|mail|web|mail  visits:n=10|4|10|4|10|4");
    }
};

const Register<PrefaceTest> prefaceTest(__FILE__);

} // namespace coppice::test

#include "preface_test.moc"
