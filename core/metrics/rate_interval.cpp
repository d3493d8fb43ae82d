#include "core/metrics/rate_interval.h"

#include "core/metrics/chance.h"

#include <algorithm>
#include <cmath>

namespace coppice {

RateInterval wilsonInterval(double rate, double weight, const GroupMakeup& makeup) {
    constexpr double z = 1.959963984540054;
    if (weight <= 0)
        return {};
    const auto [others, positives] = makeup.squaredWeights;
    const double spread =
        rate > 0 && rate < 1 ? positives * (1 - rate) / rate + others * rate / (1 - rate) : positives + others;
    const double pull = z * z * spread / (weight * weight);
    const double centre = (rate + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull);
    return {rate > 0 ? centre - reach : 0, rate < 1 ? centre + reach : 1};
}

RateInterval studentInterval(double mean, double variance, double weight, const GroupMakeup& makeup) {
    if (makeup.rows[0] + makeup.rows[1] < 2)
        return {};
    const double freedom = weight * weight / (makeup.squaredWeights[0] + makeup.squaredWeights[1]) - 1;
    if (freedom < 0.5)
        return {};
    const double reach = studentAbove(0.025, freedom) * std::sqrt(std::max(0.0, variance) / freedom);
    return {mean - reach, mean + reach};
}

} // namespace coppice
