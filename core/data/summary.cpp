#include "core/data/summary.h"

#include "core/base/sort.h"
#include "core/base/sums.h"

#include <algorithm>
#include <array>
#include <bit>

namespace coppice {
namespace {

void summariseCategories(const Column& column, ColumnSummary& summary) {
    constexpr std::size_t listed = 20;
    std::vector<CategoryCount> counts(column.categories.size());
    for (Row row = 0; row < column.size(); ++row) {
        const int code = column.codeAt(row);
        if (code < 0) {
            ++summary.missing;
            continue;
        }
        counts[code].code = code;
        ++counts[code].rows;
    }
    std::erase_if(counts, [](const CategoryCount& count) { return count.rows == 0; });
    summary.distinct = std::ssize(counts);
    summary.top.resize(std::min(listed, counts.size()));
    std::ranges::partial_sort_copy(counts, summary.top, [](const CategoryCount& a, const CategoryCount& b) {
        return a.rows != b.rows ? a.rows > b.rows : a.code < b.code;
    });
}

void summariseNumbers(const Column& column, ColumnSummary& summary) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    bool whole = true;
    for (const double value : column.numbers) {
        if (std::isnan(value)) {
            ++summary.missing;
            continue;
        }
        low = std::min(low, value);
        high = std::max(high, value);
        whole = whole && value == std::floor(value);
    }
    if (summary.missing == column.size())
        return;
    summary.min = low;
    summary.max = high;
    summary.mean = preciseMean(column.numbers);
    summary.wholeNumbers = whole;
}

} // namespace

std::vector<double> distinctNumbers(const Column& column, std::int64_t most) {
    constexpr std::int64_t fewEnoughToInsert = 2000;
    std::vector<double> distinct;
    if (most <= fewEnoughToInsert) {
        // Most values were met just before, and a look here spares them a search whose turns cannot be foreseen.
        std::array<std::uint64_t, 1024> recent;
        recent.fill(std::bit_cast<std::uint64_t>(missingNumber));
        for (const double value : column.numbers) {
            const auto bits = std::bit_cast<std::uint64_t>(value);
            if (std::exchange(recent[((bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15) >> 54], bits) == bits)
                continue;
            const auto place = std::ranges::lower_bound(distinct, value);
            if (!std::isnan(value) && (place == distinct.end() || *place != value))
                distinct.insert(place, value);
            if (std::ssize(distinct) > most)
                break;
        }
        return distinct;
    }
    Buffer<Keyed> items;
    items.reserve(column.numbers.size());
    for (const double value : column.numbers)
        if (!std::isnan(value))
            items.push_back({value, 0});
    sortByValue(items);
    for (const Keyed& item : items)
        if (distinct.empty() || distinct.back() != item.value)
            distinct.push_back(item.value);
    return distinct;
}

ColumnSummary summarise(const Column& column, std::int64_t mostDistinct) {
    ColumnSummary summary;
    if (column.hasLabels()) {
        summariseCategories(column, summary);
    } else {
        summariseNumbers(column, summary);
        summary.distinct = std::ssize(distinctNumbers(column, mostDistinct));
    }
    return summary;
}

} // namespace coppice
