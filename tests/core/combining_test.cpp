#include "core/base/files.h"
#include "core/formats/project/project.h"
#include "core/sources/combining/added_tables.h"
#include "core/sources/combining/joining.h"
#include "core/sources/combining/key_proposal.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QTemporaryDir>

namespace coppice::test {

class CombiningTest : public QObject {
    Q_OBJECT

    QString fileOf(const QString& name, const QByteArray& text) const {
        writeAtomically(folder_.filePath(name), text);
        return folder_.filePath(name);
    }
    AddedTable joinOf(const QByteArray& text, const QStringList& keys = {"id"},
                      const QString& name = "bureau.csv") const {
        return {.kind = AddedTable::Kind::Join, .path = fileOf(name, text), .ourKeys = keys, .theirKeys = keys};
    }
    AddedTable rowsOf(const QString& name, const QByteArray& text) const {
        return {AddedTable::Kind::Stack, fileOf(name, text)};
    }
    TablePtr combined(const QByteArray& text, const AddedTables& added, const ReadHints& hints = {}) const {
        ImportOptions options;
        options.added = added;
        return openTable(fileOf("own.csv", text), options, unwatched(), hints);
    }
    QString joinedCells(const QByteArray& ours, const QByteArray& theirs) const {
        return cellsOf(*combined("id,n\n" + ours, {joinOf("id,x\n" + theirs)}), "x").join('|');
    }

    QTemporaryDir folder_;

private Q_SLOTS:
    void keysMatchByMeaning() {
        QCOMPARE(joinedCells("007,1\n012,1\n,1\n099,1\n", "12,5\n7,6\n,7\n"), "6|5||");
        QCOMPARE(joinedCells("ab,1\nÉc,1\nzz,1\n", "AB,5\néC,6\n"), "5|6|");
        QCOMPARE(joinedCells("12345678901234567891,1\n12345678901234567892,1\n", "012345678901234567892,5\n"), "|5");
        QCOMPARE(joinedCells("2024-03-01,1\n2024-04-01,1\n", "1 Apr 2024,5\n"), "|5");
    }

    void keysThatDifferOnlyInSpellingStayApartWhereATableHasBoth() {
        QCOMPARE(joinedCells("aB3,1\nAb3,1\n", "Ab3,5\naB3,6\n"), "6|5");
        QCOMPARE(joinedCells("aB3,1\nAb3,1\n", "Ab3,5\n"), "|5");
    }

    void aJoinIsThatOfComparingEveryPairOfRows() {
        for (int seed = 0; seed < 10; ++seed) {
            Random random(seed);
            const auto keyOf = [&](bool padded) {
                return QByteArray::number(random.below(9)).rightJustified(padded ? 3 : 1, '0') + ',' +
                       "pqr"[random.below(3)];
            };
            QByteArrayList ours, theirs;
            QByteArray text = "id,part,x\n";
            for (int row = 0; row < 40; ++row) {
                ours << keyOf(true);
                theirs << keyOf(false);
                text += theirs.back() + ',' + QByteArray::number(row) + '\n';
            }
            AddedTable join = joinOf(text, {"id", "part"});
            join.summaries = {Summary::Count, Summary::Sum, Summary::Mean, Summary::Latest};
            const TablePtr table = combined("id,part\n" + ours.join('\n'), {join});
            QCOMPARE(table->rowCount(), 40);
            for (Row row = 0; row < 40; ++row) {
                QList<double> values;
                for (int other = 0; other < 40; ++other)
                    if ("00" + theirs[other] == ours[row])
                        values << other;
                const double sum = std::accumulate(values.begin(), values.end(), 0.0);
                QCOMPARE(table->column("bureau count")->numbers[row], values.size());
                QCOMPARE(table->column("x")->numbers[row], values.isEmpty() ? missingNumber : values.back());
                QCOMPARE(table->column("x sum")->numbers[row], values.isEmpty() ? missingNumber : sum);
                QCOMPARE(table->column("x mean")->numbers[row], sum / values.size());
            }
        }
    }

    void aKeyThatRepeatsIsNamedUnlessItsRowsAreSummarised() {
        AddedTable join = joinOf("id,day,x\n17,2024-05-01,1\n17,2024-01-01,2\n17,,3\n");
        VERIFY_CONTAINS(errorOf([&] { combined("id,n\n17,1\n18,1\n", {join}); }), "several rows for the key “17”");
        join.summaries = {Summary::Latest};
        join.latestBy = "day";
        QCOMPARE(cellsOf(*combined("id,n\n17,1\n18,1\n", {join}), "x").join('|'), "1|");
    }

    void theOutlookCountsMatchesAndShowsTheRest() {
        const AddedTable join = joinOf("");
        QCOMPARE(outlookOf(*tableOf("id,n\n1,1\n2,1\n3,1\n4,1\n"), *tableOf("id,x\n2,1\n9,1\n4,1\n"), join).text(),
                 "2 of 4 rows find a match (50.0%). The others, such as “1” and “3”, get missing values.");
        VERIFY_CONTAINS(errorOf([&] { combined("id,n\n1,1\n", {joinOf("id,x\n2,1\n")}); }), "Choose other keys");
    }

    void theKeyIsProposedByItsValuesAndNames() {
        QByteArray ours = "age,number,month\n", theirs = "score,customer\n", monthly = "number,month,x\n";
        for (int row = 0; row < 200; ++row) {
            ours +=
                QStringLiteral("%1,%2,%3\n").arg(20 + row % 30).arg(row, 4, 10, QChar('0')).arg(1 + row % 2).toUtf8();
            theirs += QStringLiteral("%1,%2\n").arg(500 + 3 * row).arg(199 - row).toUtf8();
            monthly += QStringLiteral("%1,1,0.5\n%1,2,0.5\n").arg(row).toUtf8();
        }
        const auto proposed = [&](const QByteArray& text) {
            const auto [own, other] = proposeKeys(*tableOf(ours), *tableOf(text), unwatched());
            return own.join(',') + '=' + other.join(',');
        };
        QCOMPARE(proposed(theirs), "number=customer");
        QCOMPARE(proposed(monthly), "number,month=number,month");
        QCOMPARE(proposed("town,x\nBonn,0.5\nRome,0.7\n"), "=");
    }

    void rowsAreStackedByColumnName() {
        const TablePtr table = combined("code,x,late\n007,1,\n008,2,\n", {rowsOf("feb.csv", "X,code,late\n3,9,yes\n"),
                                                                          rowsOf("mar.csv", "code,new\n10,n\n11,m\n")});
        QCOMPARE(flattened(*table), "code:c=007|008|9|10|11  x:n=1|2|3||  late:c=||yes||  new:c=|||n|m  "
                                    "Source file:c=own.csv|own.csv|feb.csv|mar.csv|mar.csv");
        VERIFY_CONTAINS(table->notes.join('\n'), "mar.csv: Added 2 rows. They lack “x” and “late”.");
        VERIFY_CONTAINS(errorOf([&] { combined("a,b\n1,2\n", {rowsOf("copy.csv", "a,b\n1,2\n")}); }), "count twice");
        VERIFY_CONTAINS(errorOf([&] { combined("a,b\n1,2\n", {rowsOf("other.csv", "c,d\n1,2\n")}); }),
                        "none of the columns");
    }

    void addedTablesCanBeChangedWithoutTheFirstFile() {
        const QByteArray own = "id,x\n1,a\n2,b\n";
        const AddedTable join = joinOf("id,x\n1,5\n3,6\n");
        const AddedTable rows = rowsOf("feb.csv", "id,x\n3,c\n");
        Table table = *combined(own, {join});
        const QString both = flattened(*combined(own, {join, rows}));
        QCOMPARE(both, "id:n=1|2|3  x:c=a|b|c  Source file:c=own.csv|own.csv|feb.csv  x (bureau):n=5||6");
        QFile::remove(table.path);
        changeAddedTables(table, {table.options.added.front(), rows}, unwatched());
        QCOMPARE(flattened(table), both);
        changeAddedTables(table, {}, unwatched());
        QCOMPARE(flattened(table), flattened(*tableOf(own)));
        QVERIFY(table.notes.isEmpty() && table.options.added.empty());
    }

    void aNewTableGetsTheColumnsThatTrainingJoined() {
        const TablePtr training = combined("id,x\n1,a\n2,b\n", {joinOf("id,x\n1,007\n2,008\n")});
        saveProject(folder_.filePath("p.coppice"), {training, {}, nullptr}, unwatched());
        const TablePtr saved = loadProject(folder_.filePath("p.coppice"), unwatched()).table;
        QVERIFY(saved->options == training->options);
        const ReadHints like{.like = saved.get()};
        QCOMPARE(flattened(*combined("id,n\n2,1\n", {}, like)), "id:n=2  n:n=1  x (bureau):c=008");
        QCOMPARE(flattened(*combined("id,n\n2,1\n", {joinOf("id,x\n2,9\n", {}, "may.csv")}, like)),
                 "id:n=2  n:n=1  x (bureau):c=9");
        QCOMPARE(flattened(*combined("id,x (bureau)\n2,5\n", {}, like)), "id:n=2  x (bureau):c=5");
    }

    void theFilesOwnCellsStayAsWritten() {
        const TablePtr table = combined("id,x\n1,1.50\n", {rowsOf("feb.csv", "x,id\nNA,2\n"), joinOf("id,y\n2,7\n")},
                                        {.keepWritten = true});
        QStringList rows;
        for (int block = 0; block < table->written->blockCount(); ++block)
            table->written->visit(block, [&](Row row, std::span<const std::string_view> cells) {
                rows << QString::number(row);
                for (const std::string_view cell : cells)
                    rows.back() += '|' + fromUtf8(cell);
            });
        QCOMPARE(rows, QStringList({"0|1|1.50|own.csv|", "1|2|NA|feb.csv|7"}));
    }
};

const Register<CombiningTest> combiningTest(__FILE__);

} // namespace coppice::test

#include "combining_test.moc"
