#pragma once

#include "core/data/summary.h"
#include "core/tree/target.h"

#include <span>

namespace coppice {

/// Some rows, their weight, and by weight their positives or their target's sum.
struct Bar {
    double rows = 0;
    double gain = 0;
    double weight = rows;

    double rate() const { return weight > 0 ? gain / weight : missingNumber; }
    Bar operator+(const Bar& other) const { return {rows + other.rows, gain + other.gain, weight + other.weight}; }
    Bar operator-(const Bar& other) const { return {rows - other.rows, gain - other.gain, weight - other.weight}; }
};

/// How a column's values are spread over some rows, and what the target is at each.
struct Distribution {
    ColumnPtr column;
    /// For numbers and dates, bins of equal width from `low` to `high`; values beyond are in the end bins.
    /// For categories, one bar each, most frequent first unless they read as steps.
    std::vector<Bar> bars;
    double low = 0;
    double high = 0;
    bool clipped = false;
    std::vector<int> codes;
    Bar missing;
};

/// `target` may be null.
Distribution distributionOf(const ColumnPtr& column, std::span<const Row> rows, const Target* target, int positive);

/// The rate, or the mean, of some neighbouring bars.
struct RatePoint {
    /// Where their rows lie on average: 0.5 is the middle of the first bar.
    double place = 0;
    double rate = 0;
};

/// The rate along a number's bars. Thin bars are pooled, since a handful of rows would only show noise.
std::vector<RatePoint> ratesAlong(const Distribution& distribution);

/// A node's rows in the order of one feature, so that any threshold is judged at once.
class ThresholdProfile {
public:
    ThresholdProfile(const Column& column, std::span<const Row> rows, const Target& target, int positive);

    /// The rows up to the threshold, and those above it. Missing values are in neither.
    std::pair<Bar, Bar> sides(double threshold) const;
    /// The threshold midway between the node's values on either side of `value`, kept inside their range.
    double snapped(double value) const;
    /// The node's nearest values at or below the threshold, and above it; infinite where there is none.
    std::pair<double, double> valuesAround(double threshold) const;
    /// The next such threshold above or below.
    double stepped(double threshold, bool up) const;

private:
    double thresholdBefore(std::ptrdiff_t index) const;

    std::vector<double> values_;
    /// The rows below each value, then all of them.
    std::vector<Bar> before_;
};

} // namespace coppice
