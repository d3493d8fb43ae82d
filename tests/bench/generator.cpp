#include "core/base/files.h"
#include "core/base/random.h"
#include "tests/bench/bench.h"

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

} // namespace

void generate(const QString& kind, int rows, const QString& path) {
    Random random(7);
    writeAtomically(path, [&](QIODevice& file) {
        for (int column = 0; column < (kind == "text" ? 10 : 20); ++column)
            file.write("x" + QByteArray::number(column) + ',');
        file.write("bad\n");
        for (int row = 0; row < rows; ++row)
            file.write((kind == "text" ? textRow(random) : numberRow(random, kind)).join(',').toUtf8() + '\n');
    });
}

} // namespace coppice::bench
