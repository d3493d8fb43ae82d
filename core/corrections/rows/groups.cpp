#include "core/corrections/rows/groups.h"

#include "core/corrections/cell_keys.h"

namespace coppice {

Rows leadersOf(std::span<const std::uint64_t> keys) {
    constexpr Row vacant = std::numeric_limits<Row>::max();
    Rows slots(std::bit_ceil(2 * keys.size() + 1), vacant);
    Rows leaders(keys.size());
    for (Row row = 0; row < keys.size(); ++row) {
        std::size_t slot = mixedKey(keys[row]) & (slots.size() - 1);
        while (slots[slot] != vacant && keys[slots[slot]] != keys[row])
            slot = (slot + 1) & (slots.size() - 1);
        leaders[row] = slots[slot] = std::min(slots[slot], row);
    }
    return leaders;
}

Rows leadersBy(const Column& column) {
    Buffer<std::uint64_t> keys(column.size());
    for (Row row = 0; row < column.size(); ++row)
        keys[row] = cellKey(column, row);
    Rows leaders = leadersOf(keys);
    for (Row row = 0; row < column.size(); ++row)
        if (column.isMissing(row))
            leaders[row] = row;
    return leaders;
}

bool canDivideBy(const Rows& leaders) {
    constexpr std::int64_t fewestGroups = 20;
    std::vector<std::int32_t> sizes(leaders.size());
    for (const Row leader : leaders)
        ++sizes[leader];
    const std::int64_t rows = std::ssize(leaders);
    const std::int64_t groups = rows - std::ranges::count(sizes, 0);
    return groups >= fewestGroups && 100 * (rows - groups) >= rows && std::ranges::max(sizes) <= rows / 5;
}

} // namespace coppice
