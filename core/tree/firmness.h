#pragma once

#include "core/tree/grow.h"

namespace coppice {

/// How often each feature comes back when a node's rows are drawn again and split afresh.
struct Firmness {
    int resamples = 0;
    /// By feature.
    std::vector<int> wins;
};

/// Each resample is a random half of the rows, which varies as much as a fresh sample of their full size would. A large
/// node gets fewer resamples. A feature comes back if classic CART splits on it within the first `levels`.
Firmness firmnessOf(const BinnedData& data, std::span<const Row> rows, GrowOptions options, int levels,
                    Progress& progress);

} // namespace coppice
