#include "core/corrections/features/finders.h"

namespace coppice {
namespace {

/// How many times more the categories differ in their outcome than chance would make them: the F of an analysis of
/// variance, on the classes' indicators.
double spreadAgainstChance(const Screening& screening, const Column& column) {
    const Target& target = *screening.target;
    const int outcomes = target.isRegression() ? 1 : target.classCount();
    std::vector<double> sizes(column.categories.size() + 1);
    QHash<qint64, double> sums;
    std::vector<double> totals(outcomes);
    double squares = 0;
    for (const Row row : screening.rows) {
        const int outcome = target.isRegression() ? 0 : target.labels[row];
        const double value = target.isRegression() ? target.column->numbers[row] : 1;
        ++sizes[column.codes[row] + 1];
        sums[qint64{column.codes[row] + 1} * outcomes + outcome] += value;
        totals[outcome] += value;
        squares += value * value;
    }
    const auto rows = static_cast<double>(screening.rows.size());
    const double overall = std::inner_product(totals.begin(), totals.end(), totals.begin(), 0.0) / rows;
    QList<qint64> cells = sums.keys();
    std::ranges::sort(cells);
    double explained = 0;
    for (const qint64 cell : cells)
        explained += sums[cell] * sums[cell] / sizes[cell / outcomes];
    const auto groups = static_cast<double>(std::ssize(sizes) - std::ranges::count(sizes, 0.0));
    return (explained - overall) / (groups - 1) / ((squares - explained) / (rows - groups));
}

} // namespace

Corrections findManyCategories(const Screening& screening) {
    constexpr int many = 40;
    constexpr double beyondDoubt = 5;
    // With this many rows to a category, chance no longer outweighs a real feature.
    constexpr std::int64_t ampleRows = 1000;
    return screening.inEach([&](const Column& column) -> std::optional<Correction> {
        const int categories = column.categories.size();
        if (!screening.isGreedy || !column.isCategory() || categories < many ||
            column.size() >= ampleRows * categories || spreadAgainstChance(screening, column) >= beyondDoubt)
            return std::nullopt;
        return Correction{{},
                          column.name,
                          tr("%1 has %2 categories, so in classic CART it would win splits by chance.")
                              .arg(quoted(column.name), countText(categories)),
                          {tr("That is about %1 to a category.")
                               .arg(rowsText(std::round(static_cast<double>(column.size()) / categories))),
                           tr("The guided tree and the other models allow for this, and can use it.")}};
    });
}

} // namespace coppice
