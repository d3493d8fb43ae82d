#pragma once

#include <array>
#include <cmath>
#include <span>

namespace coppice {

/// The least and greatest of some numbers. `low` is above `high` while there are none.
struct Extent {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    /// Passes over NaN.
    void add(double value) {
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    double width() const { return high - low; }
};

inline Extent extentOf(std::span<const double> values) {
    // Separate lanes need not wait for each other.
    std::array<Extent, 4> lanes;
    std::size_t index = 0;
    for (; index + lanes.size() <= values.size(); index += lanes.size())
        for (std::size_t lane = 0; lane < lanes.size(); ++lane)
            lanes[lane].add(values[index + lane]);
    Extent all;
    for (; index < values.size(); ++index)
        all.add(values[index]);
    for (const Extent& lane : lanes)
        all = {std::fmin(all.low, lane.low), std::fmax(all.high, lane.high)};
    return all;
}

} // namespace coppice
