#include "core/corrections/rows/groups.h"

#include "core/base/parallel.h"
#include "core/corrections/cell_keys.h"
#include "core/corrections/kinds.h"

#include <unordered_map>

namespace coppice {
namespace {

/// The chance that two different values of the column are drawn alike, judged on rows from all over it.
double chanceOfAgreeing(const Column& column) {
    constexpr std::int64_t mostLooked = 1000;
    const std::int64_t looked = std::min(column.size(), mostLooked);
    std::unordered_map<std::uint64_t, std::int64_t> seen;
    double pairs = 0;
    for (std::int64_t index = 0; index < looked; ++index)
        pairs += static_cast<double>(seen[cellKey(column, static_cast<Row>(index * column.size() / looked))]++);
    return std::max(pairs, 1.0) / (0.5 * static_cast<double>(looked * (looked - 1)));
}

Buffer<std::uint64_t> rowKeys(std::span<const ColumnPtr> columns, std::int64_t rows) {
    Buffer<std::uint64_t> keys(rows, 0);
    parallelRanges(rows, 1 << 13, [&](std::int64_t begin, std::int64_t end) {
        for (const ColumnPtr& column : columns)
            for (auto row = static_cast<Row>(begin); row < end; ++row)
                keys[row] = mixedKey(keys[row] ^ cellKey(*column, row));
    });
    return keys;
}

/// The share of rows that repeat an earlier one. Many rows are sampled by their keys, which keeps copies together.
double repeatedShare(Buffer<std::uint64_t> keys) {
    constexpr std::size_t mostLooked = 20'000;
    const auto rows = static_cast<double>(keys.size());
    const std::uint64_t oneIn = std::bit_ceil(keys.size() / mostLooked + 1);
    std::erase_if(keys, [&](std::uint64_t key) { return (key & (oneIn - 1)) != 0; });
    const Rows leaders = leadersOf(keys);
    double repeats = 0;
    for (Row row = 0; row < leaders.size(); ++row)
        repeats += leaders[row] != row ? 1 : 0;
    return repeats * static_cast<double>(oneIn) / rows;
}

} // namespace

std::optional<RowGroups> findCopiedRows(const Features& features) {
    constexpr std::int64_t fewestRows = 40;
    constexpr std::int64_t fewestCopies = 5;
    constexpr std::size_t enoughToClear = 3;
    constexpr double leastShare = 0.01;
    const std::int64_t rows = features.empty() ? 0 : features.front()->size();
    if (rows < fewestRows)
        return std::nullopt;
    std::vector<std::pair<double, ColumnPtr>> byFineness(features.size());
    parallelFor(std::ssize(features),
                [&](std::int64_t index) { byFineness[index] = {chanceOfAgreeing(*features[index]), features[index]}; });
    std::ranges::stable_sort(byFineness, {}, [](const auto& each) { return each.first; });
    Features columns;
    double byChance = 0.5 * static_cast<double>(rows);
    for (const auto& [chance, column] : byFineness) {
        columns.push_back(column);
        byChance *= chance;
    }
    if (byChance > 0.2 ||
        repeatedShare(rowKeys(std::span(columns).first(std::min(enoughToClear, columns.size())), rows)) < leastShare)
        return std::nullopt;

    const Buffer<std::uint64_t> keys = rowKeys(columns, rows);
    const double share = repeatedShare(keys);
    // Columns that depend on each other agree more often than `byChance` says. Rows that are alike by chance then
    // differ in the finest column far more often than not, and copies never do.
    const bool isCoarse =
        columns.size() > 2 && share < 0.45 && share < 0.7 * repeatedShare(rowKeys(std::span(columns).subspan(1), rows));
    if (isCoarse || share < std::max(leastShare, std::min(0.45, 5 * byChance)) ||
        share * static_cast<double>(rows) < fewestCopies)
        return std::nullopt;
    Rows leaders = leadersOf(keys);
    if (!canDivideBy(leaders))
        return std::nullopt;
    Correction found{copiedRowsKind, {}, {}};
    std::int64_t copies = 0;
    for (Row row = 0; row < leaders.size(); ++row)
        if (leaders[row] != row && ++copies <= 3)
            found.evidence
                << tr("Row %1 has the features of row %2.").arg(countText(row + 1.0), countText(leaders[row] + 1.0));
    found.text = plural("%n rows are copies of others, so a row and its copies stay on one side of the holdout and of "
                        "every fold.",
                        "%n row is a copy of another, so a row and its copies stay on one side of the holdout and of "
                        "every fold.",
                        copies);
    return RowGroups{std::move(leaders), std::move(found)};
}

} // namespace coppice
