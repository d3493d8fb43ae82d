#include "core/data/text_list.h"

#include "core/base/memory.h"
#include "core/base/sort.h"

#include <algorithm>
#include <utility>

namespace coppice {

namespace {

constexpr std::size_t keyBytes = 5;

/// A few bytes of the text as a number that sorts as they do, with the text's end before any byte.
double keyAt(std::string_view text, std::size_t offset) {
    std::int64_t key = 0;
    for (std::size_t at = offset; at < offset + keyBytes; ++at)
        key = key * 257 + (at < text.size() ? static_cast<unsigned char>(text[at]) + 1 : 0);
    return static_cast<double>(key);
}

} // namespace

// Sorts by the first bytes, then each run of equals by the next, which spares comparing long shared beginnings.
std::vector<int> TextList::sortAndMerge() {
    Buffer<Keyed> order(size());
    Buffer<Keyed> scratch(size());
    for (std::uint32_t index = 0; index < order.size(); ++index)
        order[index].index = index;
    std::vector<std::uint32_t> distinct;
    distinct.reserve(order.size());
    std::vector<int> places(order.size());
    std::vector<std::pair<std::span<Keyed>, std::size_t>> runs;
    if (!order.empty())
        runs.emplace_back(order, 0);
    while (!runs.empty()) {
        const auto [run, offset] = runs.back();
        runs.pop_back();
        if (run.size() == 1 || (*this)[run.front().index].size() < offset) {
            for (const Keyed& item : run)
                places[item.index] = static_cast<int>(distinct.size());
            distinct.push_back(run.front().index);
            continue;
        }
        for (Keyed& item : run)
            item.value = keyAt((*this)[item.index], offset);
        sortByValue(run, scratch);
        for (std::size_t end = run.size(), begin = end; end > 0; end = begin) {
            while (begin > 0 && run[begin - 1].value == run[end - 1].value)
                --begin;
            runs.emplace_back(run.subspan(begin, end - begin), offset + keyBytes);
        }
    }
    // In a loop of their own, the texts' cache misses overlap.
    TextList sorted;
    sorted.starts_ = decltype(starts_)(distinct.size() + 1, 0);
    for (std::size_t place = 0; place < distinct.size(); ++place)
        sorted.starts_[place + 1] = sorted.starts_[place] + (*this)[distinct[place]].size();
    sorted.bytes_.resize(sorted.starts_.back());
    for (std::size_t place = 0; place < distinct.size(); ++place)
        std::ranges::copy((*this)[distinct[place]], sorted.bytes_.data() + sorted.starts_[place]);
    *this = std::move(sorted);
    return places;
}

int TextIndex::add(std::string_view text) {
    if (2 * static_cast<std::size_t>(texts_.size()) >= slots_.size())
        grow();
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
    for (std::size_t probe = hash;; ++probe) {
        Slot& slot = slots_[probe & (slots_.size() - 1)];
        if (slot.index < 0) {
            slot = {hash, texts_.size()};
            texts_.append(text);
            return slot.index;
        }
        if (slot.hash == hash && texts_[slot.index] == text)
            return slot.index;
    }
}

void TextIndex::grow() {
    const auto old = std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(16, 4 * slots_.size())));
    const std::size_t mask = slots_.size() - 1;
    for (const Slot& slot : old) {
        if (slot.index < 0)
            continue;
        std::size_t probe = slot.hash & mask;
        while (slots_[probe].index >= 0)
            probe = (probe + 1) & mask;
        slots_[probe] = slot;
    }
}

} // namespace coppice
