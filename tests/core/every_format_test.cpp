#include "core/analysis/revisions.h"
#include "core/data/dates.h"
#include "core/sources/open_table.h"
#include "tests/support/packed_files.h"
#include "tests/support/statistics_files.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <set>

namespace coppice::test {

/// One table, saved in every format that Coppice reads, gives the same columns and the same scores.
class EveryFormatTest : public QObject {
    Q_OBJECT

    /// Dates are days since 1970, and have the format "date". Labelled numbers are saved as their labels where a format
    /// has no codes.
    using Variables = QList<WrittenVariable>;
    static constexpr int rows = 150;

    static Variables randomTable(int seed) {
        Random random(seed);
        Variables table = {{"AMOUNT"},
                           {"COUNT"},
                           {"TOWN"},
                           {.name = "RISK", .labels = {{1, "Low"}, {2, "Medium"}, {3, "High"}}},
                           {.name = "OPENED", .format = "date"},
                           {"BAD"}};
        const QByteArrayList towns = {"Bonn", "New York", "a, b", "O'Hara", "007", ""};
        for (int row = 0; row < rows; ++row) {
            const double amount = std::round(random.normal() * 1e6) / std::array{1.0, 100.0, 1000.0}[seed % 3];
            const auto town = random.below(towns.size());
            const auto risk = random.below(3);
            table[0].numbers << (random.below(10) == 0 ? missingNumber : amount);
            table[1].numbers << random.below(12);
            table[2].texts << towns[town];
            table[3].numbers << 1 + risk;
            table[4].numbers << (random.below(20) == 0 ? missingNumber : random.below(30'000) - 9000.0);
            table[5].numbers << (random.uniform() < 0.2 * risk + (amount > 0 ? 0.3 : 0) + (town < 2 ? 0.3 : 0) ? 1 : 0);
        }
        return table;
    }

    struct Cell {
        enum class Kind : std::uint8_t { Number, Date, Text } kind = Kind::Text;
        QByteArray text;
        double number = 0;
    };
    /// Row -1 holds the names.
    static Cell cellAt(const WrittenVariable& variable, int row) {
        if (row < 0 || variable.numbers.isEmpty())
            return {Cell::Kind::Text, row < 0 ? variable.name : variable.texts[row]};
        const double number = variable.numbers[row];
        if (std::isnan(number) || !variable.labels.isEmpty())
            return {Cell::Kind::Text, std::isnan(number) ? QByteArray() : variable.labels[static_cast<int>(number)]};
        constexpr double excelDayOf1970 = 25'569;
        return variable.format.isEmpty()
                   ? Cell{Cell::Kind::Number, exactText(number).toUtf8(), number}
                   : Cell{Cell::Kind::Date, dateText(number * secondsPerDay).toUtf8(), number + excelDayOf1970};
    }

    /// Each row is `pattern`, with its cells in place of the percent sign.
    static QByteArray joined(const Variables& table, int firstRow, const QByteArray& pattern, const QByteArray& between,
                             const std::function<QByteArray(const Cell&, int row, int column)>& written) {
        QByteArray text;
        for (int row = firstRow; row < rows; ++row) {
            QByteArrayList cells;
            for (int column = 0; column < table.size(); ++column)
                cells << written(cellAt(table[column], row), row + 1, column);
            text += QByteArray(pattern).replace('%', cells.join(between));
        }
        return text;
    }

    static QByteArray delimited(const Variables& table, const QByteArray& separator) {
        return joined(table, -1, "%\r\n", separator, [&](Cell cell, int, int) {
            return cell.kind == Cell::Kind::Text ? '"' + cell.text + '"'
                                                 : cell.text.replace('.', separator == ";" ? ',' : '.');
        });
    }

    static QByteArray arff(const Variables& table) {
        QByteArray text = "@relation synthetic\n";
        for (const WrittenVariable& variable : table)
            text += "@attribute " + variable.name +
                    (variable.numbers.isEmpty() || !variable.labels.isEmpty() ? " string\n"
                     : variable.format.isEmpty()                              ? " numeric\n"
                                                                              : " date yyyy-MM-dd\n");
        return text + "@data\n" + joined(table, 0, "%\n", ",", [](const Cell& cell, int, int) {
                   return cell.text.isEmpty() ? QByteArray("?") : '"' + cell.text + '"';
               });
    }

    static QByteArray xlsx(const Variables& table) {
        return xlsxOf(joined(table, -1, "<row>%</row>", {},
                             [](const Cell& cell, int, int) -> QByteArray {
                                 if (cell.kind == Cell::Kind::Text)
                                     return "<c t='inlineStr'><is><t>" + cell.text + "</t></is></c>";
                                 return (cell.kind == Cell::Kind::Date ? "<c s='1'><v>" : "<c><v>") +
                                        QByteArray::number(cell.number, 'g', 17) + "</v></c>";
                             }),
                      "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs>");
    }

    static QByteArray xls(const Variables& table) {
        return xlsOf(joined(table, -1, "%", {}, [](const Cell& cell, int row, int column) {
            return cell.kind == Cell::Kind::Text
                       ? xlsText(row, column, cell.text)
                       : xlsNumber(row, column, cell.number, cell.kind == Cell::Kind::Date ? 1 : 0);
        }));
    }

    static QByteArray ods(const Variables& table) {
        return odsOf(joined(table, -1, "<table-row>%</table-row>", {}, [](const Cell& cell, int, int) -> QByteArray {
            if (cell.kind == Cell::Kind::Text)
                return "<table-cell><p>" + cell.text + "</p></table-cell>";
            return (cell.kind == Cell::Kind::Date ? "<table-cell value-type='date' date-value='"
                                                  : "<table-cell value-type='float' value='") +
                   cell.text + "'/>";
        }));
    }

    static QByteArray statistics(Variables table, const QByteArray& extension, bool compressed = false) {
        const bool sas = extension == "sas7bdat" || extension == "xpt";
        const bool spss = !sas && extension != "dta";
        for (WrittenVariable& variable : table) {
            if (sas && !variable.labels.isEmpty()) {
                for (int row = 0; row < rows; ++row)
                    variable.texts << cellAt(variable, row).text;
                variable = {variable.name, {}, variable.texts};
            }
            if (variable.format.isEmpty())
                continue;
            variable.format = sas ? "DATE9" : spss ? "ADATE10" : "%td";
            for (double& day : variable.numbers)
                day = spss ? (day + 141'428) * secondsPerDay : day + 3653;
        }
        return statisticsFile(extension, table, compressed);
    }

    static PackedFiles inEveryFormat(const Variables& table) {
        const QByteArray csv = delimited(table, ",");
        PackedFiles files = {{"a.csv", csv},
                             {"semicolons.csv", delimited(table, ";")},
                             {"a.tsv", delimited(table, "\t")},
                             {"a.csv.gz", gzipOf(csv)},
                             {"a.zip", zipOf({{"a.csv", csv}})},
                             {"a.arff", arff(table)},
                             {"a.xlsx", xlsx(table)},
                             {"a.xls", xls(table)},
                             {"a.ods", ods(table)},
                             {"compressed.sas7bdat", statistics(table, "sas7bdat", true)}};
        for (const QByteArray extension : {"sas7bdat", "xpt", "sav", "zsav", "por", "dta"})
            files.emplace_back("a." + extension, statistics(table, extension));
        return files;
    }

    static Buffer<double> scoresOf(const Analysis& analysis, const Table& table) {
        const AnalysisPtr judged = withNewData(analysis, table, unwatched());
        const Sample& sample = *judged->samples.back();
        return judged->models[0].model->predict(*sample.table, allRows(rows), 1, unwatched()).scores;
    }

private Q_SLOTS:
    void noFormatIsLeftUntried() {
        QStringList untried = tableExtensions();
        for (const auto& [name, bytes] : inEveryFormat(randomTable(0)))
            untried.removeAll(QFileInfo(name).suffix());
        QCOMPARE(untried.join(' '), "txt data dat test xlsm"); // other names for formats that are tried
    }

    void theColumnsAreTheSame() {
        for (int seed = 0; seed < 3; ++seed) {
            const Variables table = randomTable(seed);
            QStringList wanted;
            for (int column = 0; column < table.size(); ++column) {
                QByteArrayList cells;
                for (int row = 0; row < rows; ++row)
                    cells << cellAt(table[column], row).text;
                wanted << table[column].name + ':' + "nnccdn"[column] + '=' + cells.join('|');
            }
            for (const auto& [name, bytes] : inEveryFormat(table))
                QCOMPARE(name + ' ' + flattened(*tableIn(name, bytes)), name + ' ' + wanted.join("  "));
        }
    }

    void aModelOfAnyScoresAllAlike() {
        const PackedFiles fresh = inEveryFormat(randomTable(7));
        Buffer<double> wanted;
        for (const auto& [trainedOn, bytes] : inEveryFormat(randomTable(4))) {
            const TablePtr table = tableIn(trainedOn, bytes);
            const AnalysisPtr analysis = analysed(table, [&] {
                Settings settings = fullyGrown(*table, "BAD");
                settings.tree.minLeaf = 5;
                return settings;
            }());
            for (const auto& [name, others] : fresh) {
                const Buffer<double> scores = scoresOf(
                    *analysis, *openTable(Source::fromBytes(name, others), {}, unwatched(), {.like = table.get()}));
                wanted = wanted.empty() ? scores : wanted;
                QVERIFY2(scores == wanted, trainedOn + " on " + name);
            }
        }
        QVERIFY(std::set(wanted.begin(), wanted.end()).size() > 4);
    }
};

const Register<EveryFormatTest> everyFormatTest(__FILE__);

} // namespace coppice::test

#include "every_format_test.moc"
