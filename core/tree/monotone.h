#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace coppice {

/// Which way the score may move as a feature rises.
enum class Trend : std::int8_t { Falling = -1, Free = 0, Rising = 1 };

/// The trends that a model's score must keep to.
struct Monotone {
    /// One for each feature, or empty if all are free. A category's is Free.
    std::vector<Trend> trends;
    /// The class whose score is meant.
    int positive = 0;

    bool any() const { return !trends.empty(); }
    Trend of(int feature) const { return any() ? trends[feature] : Trend::Free; }
};

/// The scores allowed in a branch. A split on a monotone feature divides the range between its children, so no score
/// on its low side passes one on its high side, wherever the tree is pruned.
struct ScoreRange {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;

    bool contains(double score) const { return score >= low && score <= high; }
    /// Whether a split's children may score so. A step too small to outlast rounding follows no trend.
    bool admits(Trend trend, double left, double right) const {
        return contains(left) && contains(right) &&
               (trend == Trend::Free || static_cast<int>(trend) * (right - left) > 1e-13 * std::abs(left));
    }
    /// The ranges of those children.
    std::array<ScoreRange, 2> divided(Trend trend, double left, double right) const {
        if (trend == Trend::Free)
            return {*this, *this};
        const ScoreRange lower{low, (left + right) / 2};
        const ScoreRange upper{lower.high, high};
        return trend == Trend::Rising ? std::array{lower, upper} : std::array{upper, lower};
    }
};

} // namespace coppice
