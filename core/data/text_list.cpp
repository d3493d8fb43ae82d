#include "core/data/text_list.h"

#include <algorithm>
#include <utility>

namespace coppice {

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
