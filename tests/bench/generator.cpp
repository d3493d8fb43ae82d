#include "core/base/files.h"
#include "core/base/random.h"
#include "core/formats/grids/workbook.h"
#include "tests/bench/bench.h"
#include "tests/support/tables.h"

#include <QDate>

namespace coppice::bench {
namespace {

/// Ten normal, four log-normal and six whole-number features, of which nine drive the target.
QStringList numberRow(Random& random, const QString& kind) {
    std::array<double, 20> x{};
    constexpr std::array<int, 6> tops = {2, 5, 12, 60, 400, 5000};
    QStringList cells;
    for (int column = 0; column < 20; ++column) {
        x[column] = column < 10   ? random.normal()
                    : column < 14 ? std::exp(random.normal())
                                  : random.below(tops[column - 14]);
        const bool missing = kind == "missing" && random.below(10) == 0;
        const bool category = kind == "categories" && column >= 14 && column < 19;
        cells << (missing ? QString() : (category ? "c" : "") + exactText(std::round(x[column] * 1e4) / 1e4));
    }
    const double signal = -2.2 + 0.9 * x[0] - 0.7 * x[1] + 0.8 * x[2] * x[3] + std::sin(2 * x[4]) +
                          0.5 * std::log(x[10]) + 0.8 * x[14] + (x[17] < 15 && x[5] > 0 ? 0.9 : 0);
    if (kind == "regression")
        return cells << exactText(std::round((15 + signal + random.normal()) * 1e4) / 1e4);
    if (kind == "classes")
        return cells << exactText(std::clamp(std::floor((signal + random.normal()) / 1.3 + 4.3), 0.0, 5.0));
    return cells << (random.uniform() < 1 / (1 + std::exp(-signal)) ? "1" : "0");
}

/// An identifier, a date, a quoted remark, and categories of 3 to 20,000 values.
QStringList textRow(Random& random) {
    QStringList cells = {"id-" + QString::number(random.next(), 16),
                         QDate(2015, 1, 1).addDays(random.below(3000)).toString(Qt::ISODate),
                         QStringLiteral("\"called, said %1 then %2\"").arg(random.below(500)).arg(random.below(500))};
    for (const int values : {3, 5, 12, 50, 200, 1000, 20'000})
        cells << "value " + QString::number(random.below(values));
    return cells << QString::number(random.below(2));
}

/// A customer table as R's write.csv has it, with quoted row names and words, or as SAS exports it, with every cell
/// quoted and the numbers padded.
QStringList quotedRow(Random& random, int row, bool asSas) {
    const auto inQuotes = [](const QString& text) { return '"' + text + '"'; };
    const auto number = [&](double value) {
        return asSas ? inQuotes(exactText(value).rightJustified(12)) : exactText(value);
    };
    QStringList cells(asSas ? 0 : 1, inQuotes(QString::number(row + 1)));
    for (const int values : {2, 3, 5, 8, 12, 20, 50, 200, 1000})
        cells << inQuotes((values == 20 ? "Sales, region " : "value ") + QString::number(random.below(values)));
    for (const int top : {80, 5000, 100'000})
        cells << number(random.below(top));
    return cells << number(std::round(random.normal() * 1e4) / 1e4) << number(random.below(2));
}

QStringList rowOf(const QString& kind, Random& random, int row, int rows) {
    if (kind == "r" || kind == "sas")
        return quotedRow(random, row, kind == "sas");
    if (kind == "wide")
        return numberRow(random, "categories").first(20) + numberRow(random, "missing").first(9) +
               numberRow(random, kind);
    if (kind == "keyed" || kind == "shuffled") // the second has the same keys in another order
        return QStringList(QString::number(kind == "keyed" ? row : row * std::int64_t{7919} % rows)) +
               numberRow(random, kind).last(6);
    return kind == "text" ? textRow(random) : numberRow(random, kind);
}

void addToSheet(SheetWriter& sheet, const QStringList& cells) {
    for (const QString& cell : cells) {
        bool isNumber = false;
        const double number = cell.toDouble(&isNumber);
        isNumber ? sheet.number(number) : sheet.text(cell.toStdString());
    }
    sheet.endRow();
}

} // namespace

void generate(const QString& kind, int rows, const QString& path) {
    Random trial(0);
    QStringList names;
    for (qsizetype column = 0, width = rowOf(kind, trial, 0, rows).size(); column + 1 < width; ++column)
        names << "x" + QString::number(column);
    names << "bad";
    const auto fill = [&](SheetWriter& sheet) {
        Random random(7);
        for (int row = 0; row < rows; ++row)
            addToSheet(sheet, rowOf(kind, random, row, rows));
    };
    writeAtomically(path, [&](QIODevice& file) {
        if (path.endsWith(".xlsx")) {
            writeWorkbook(file, {{"Data", names, rows, fill}}, test::unwatched());
            return;
        }
        Random random(7);
        file.write(names.join(',').toUtf8() + '\n');
        for (int row = 0; row < rows; ++row)
            file.write(rowOf(kind, random, row, rows).join(',').toUtf8() + '\n');
    });
}

} // namespace coppice::bench
