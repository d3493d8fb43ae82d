#include "core/tree/column_facts.h"

#include <map>
#include <mutex>

namespace coppice {
namespace {

std::optional<WholeRange> scanForWholes(const Column& column) {
    WholeRange range{HUGE_VAL, -HUGE_VAL};
    for (const double value : column.numbers) {
        if (std::isnan(value))
            continue;
        if (value != std::floor(value))
            return std::nullopt;
        range = {std::min(range.lowest, value), std::max(range.highest, value)};
    }
    return range.lowest <= range.highest ? std::optional(range) : std::nullopt;
}

std::shared_ptr<const std::vector<std::int64_t>> countCategoryRows(const Column& column) {
    auto rows = std::make_shared<std::vector<std::int64_t>>(column.categories.size());
    for (const std::int32_t code : column.codes)
        if (code >= 0)
            ++(*rows)[code];
    return rows;
}

/// Columns are immutable, so what `Study` finds holds for as long as one lives, through every edit of a tree.
template <auto Study>
auto remembered(const ColumnPtr& column) {
    static std::mutex guard;
    static std::map<std::weak_ptr<const Column>, decltype(Study(*column)), std::owner_less<>> known;
    const std::scoped_lock lock(guard);
    if (const auto found = known.find(column); found != known.end())
        return found->second;
    static std::size_t afterSweep = 0;
    if (known.size() >= 2 * afterSweep) { // sweeping every time would be quadratic in the columns
        std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
        afterSweep = known.size();
    }
    return known[column] = Study(*column);
}

} // namespace

std::optional<WholeRange> wholeRangeOf(const ColumnPtr& column) {
    return column->type == ColumnType::Number ? remembered<scanForWholes>(column) : std::nullopt;
}

std::shared_ptr<const std::vector<std::int64_t>> categoryRowsOf(const ColumnPtr& column) {
    return remembered<countCategoryRows>(column);
}

} // namespace coppice
