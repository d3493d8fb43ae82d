#pragma once

#include "core/base/random.h"
#include "core/data/table.h"

#include <functional>

#include <QVariantList>

namespace coppice::test {

/// A synthetic table with these headings, whose rows `cells` draws.
TablePtr drawnTable(const char* headings, int rows, const std::function<QVariantList(Random&)>& cells,
                    std::uint64_t seed = 1);

/// Two weak real effects, `term` and `usage`, beside 400 postcodes that mean nothing. The target is `bad`.
TablePtr postcodeTable();

/// A whole number below `limit`.
inline int upTo(Random& random, int limit) {
    return static_cast<int>(random.below(limit));
}

/// 1 with that probability, or else 0.
inline int chance(Random& random, double probability) {
    return random.uniform() < probability ? 1 : 0;
}

} // namespace coppice::test
