#pragma once

#include "core/base/random.h"
#include "core/data/column.h"

#include <bit>

namespace coppice {

/// Equal for the equal cells of a column, missing ones too.
inline std::uint64_t cellKey(const Column& column, Row row) {
    if (column.isCategory())
        return static_cast<std::uint64_t>(column.codes[row]);
    return std::isnan(column.numbers[row]) ? 1 : std::bit_cast<std::uint64_t>(column.numbers[row] + 0.0);
}

inline std::uint64_t mixedKey(std::uint64_t key) {
    return Random(key).next();
}

/// At most so many of the rows, drawn alike every time, in random order.
inline Rows someRowsOf(std::span<const Row> rows, std::size_t most) {
    Rows sample(rows.begin(), rows.end());
    Random random(0);
    most = std::min(most, sample.size());
    for (std::size_t index = 0; index < most; ++index)
        std::swap(sample[index], sample[index + random.below(sample.size() - index)]);
    sample.resize(most);
    return sample;
}

} // namespace coppice
