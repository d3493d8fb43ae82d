#include "tests/core/synthetic.h"

#include "tests/support/tables.h"

namespace coppice::test {

TablePtr drawnTable(const char* headings, int rows, const std::function<QVariantList(Random&)>& cells,
                    std::uint64_t seed) {
    Random random(seed);
    QByteArray text = headings;
    for (int row = 0; row < rows; ++row)
        text += '\n' + QVariant(cells(random)).toStringList().join(',').toUtf8();
    return tableOf(text);
}

TablePtr postcodeTable() {
    static const TablePtr table = drawnTable("postcode,term,usage,bad", 12'000, [](Random& random) -> QVariantList {
        const int isLong = upTo(random, 2);
        const int usage = upTo(random, 100);
        return {QStringLiteral("P%1x").arg(upTo(random, 400)), 36 + 24 * isLong, usage,
                chance(random, 0.06 + 0.06 * isLong + 0.001 * usage)};
    });
    return table;
}

} // namespace coppice::test
