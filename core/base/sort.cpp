#include "core/base/sort.h"

#include "core/base/memory.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

constexpr std::size_t fewItems = 24;
constexpr std::size_t mostBuckets = 2048;
constexpr int mostPasses = 5;

void insertionSort(std::span<Keyed> items) {
    for (std::size_t next = 1; next < items.size(); ++next) {
        const Keyed item = items[next];
        std::size_t place = next;
        for (; place > 0 && items[place - 1].value > item.value; --place)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

/// Deals the items into buckets of equal width. Buckets of few items are left for one insertion sort over all.
void deal(std::span<Keyed> items, std::span<Keyed> scratch, int passesLeft) {
    double low = items[0].value;
    double high = low;
    for (const Keyed& item : items) {
        low = std::min(low, item.value);
        high = std::max(high, item.value);
    }
    if (low == high)
        return;
    const std::size_t buckets = std::min(items.size(), mostBuckets);
    const double scale = static_cast<double>(buckets - 1) / (high - low);
    if (passesLeft == 0 || !std::isnormal(scale)) {
        std::ranges::stable_sort(items, {}, &Keyed::value);
        return;
    }
    const auto bucketOf = [&](const Keyed& item) { return static_cast<std::uint32_t>((item.value - low) * scale); };
    std::array<std::uint32_t, mostBuckets + 1> next;
    std::fill_n(next.begin(), buckets + 1, 0);
    for (const Keyed& item : items)
        ++next[bucketOf(item) + 1];
    std::partial_sum(next.begin(), next.begin() + buckets, next.begin());
    for (const Keyed& item : items)
        scratch[next[bucketOf(item)]++] = item;
    std::copy_n(scratch.begin(), items.size(), items.begin());

    std::size_t begin = 0;
    for (std::size_t bucket = 0; bucket < buckets; begin = next[bucket++])
        if (next[bucket] - begin > fewItems)
            deal(items.subspan(begin, next[bucket] - begin), scratch, passesLeft - 1);
}

} // namespace

void sortByValue(std::span<Keyed> items, std::span<Keyed> scratch) {
    if (items.size() > fewItems)
        deal(items, scratch, mostPasses);
    insertionSort(items);
}

void sortByValue(std::span<Keyed> items) {
    Buffer<Keyed> scratch(items.size());
    sortByValue(items, scratch);
}

} // namespace coppice
