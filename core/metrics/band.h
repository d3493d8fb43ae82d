#pragma once

#include "core/metrics/ranking.h"

namespace coppice {

/// Where a CAP curve would lie in 95% of samples like this one, at each share of the rows.
struct Band {
    std::vector<CurvePoint> lower;
    std::vector<CurvePoint> upper;
};

/// From 500 bootstrap resamples of the rows of a ranking whose gains count positives.
Band bootstrapBand(const Ranking& ranking, std::uint32_t seed);

} // namespace coppice
