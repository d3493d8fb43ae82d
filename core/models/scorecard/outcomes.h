#pragma once

#include "core/tree/target.h"

namespace coppice {

/// Some rows of a scorecard's sample.
struct BinTally {
    std::int64_t rows = 0;
    /// The sampling weight of those rows, and of the bad ones among them. Without weights these are counts.
    double weight = 0;
    double bad = 0;

    double good() const { return weight - bad; }
    /// NaN without rows.
    double badRate() const { return rows > 0 ? bad / weight : missingNumber; }
    BinTally& operator+=(const BinTally& other) {
        rows += other.rows;
        weight += other.weight;
        bad += other.bad;
        return *this;
    }
};

/// Rows that are each good or bad. `rows` must outlive it.
struct Outcomes {
    /// The rows of class `badClass` are bad, and all others good.
    Outcomes(const Target& target, int badClass, std::span<const Row> sample);

    /// The row at this position in `rows`.
    BinTally at(std::size_t index) const {
        const double weight = weights.empty() ? 1 : weights[index];
        return {1, weight, weight * isBad[index]};
    }
    /// ln(the tally's share of all good rows / its share of all bad ones); 0 without rows. A tally that lacks either
    /// class gets half a row of the rarer one added to both shares, so that their ratio is finite.
    static double weightOfEvidence(const BinTally& tally, const BinTally& total);
    /// How far the tally's bad rate is from `rate`, as a likelihood-ratio chi-square.
    double chiSquare(const BinTally& tally, double rate) const;
    /// A bin with fewer rows earns no points of its own.
    std::int64_t leastRows() const;

    std::span<const Row> rows;
    Buffer<std::uint8_t> isBad;
    /// Empty if the rows weigh alike.
    Buffer<double> weights;
    BinTally total;
    /// Turns weight into the number of unweighted rows that would tell as much.
    double rowsPerWeight = 1;
};

/// The class of two that an analyst would call good, going by the names of the target and its classes. Where they tell
/// nothing it is the other class than `positive`, unless most rows are positive.
int evidentGoodClass(const Target& target, int positive, std::span<const Row> rows);

} // namespace coppice
