#pragma once

#include "core/metrics/ranking.h"

#include <array>

namespace coppice {

struct TenthMeans {
    double predicted = 0;
    double actual = 0;
};

/// The mean score and gain in each tenth of the rows, highest scores first. Rows with equal scores are shared evenly.
std::array<TenthMeans, 10> meansByTenths(const Ranking& ranking);

} // namespace coppice
