#pragma once

#include "core/tree/splitter/histograms.h"

namespace coppice::splitter {

template <class Rule>
constexpr bool hasCeilings = std::is_same_v<Rule, TwoClasses<Criterion::Gini>>;

/// For a number's histogram of two classes, the most Gini that a cut inside each bin, or just after it, can gain. That
/// is at one of the bin's corners, where its rows of one class go left and those of the other right. The corners are
/// scored in single precision, many at a time, so that only a few bins need the exact arithmetic.
class BinCeilings {
public:
    /// A float holds any count.
    static constexpr int mostRows = 1 << 24;

    /// `cells` are the counts of all bins.
    void measure(const NodeTotals& totals, const std::uint32_t* cells, const Bins& bins);

    float highest() const { return highest_; }
    /// Zero for a bin without rows.
    float ceiling(int bin) const { return ceilings_[bin]; }
    /// The bins of values whose ceilings are above zero and reach `least`.
    BinSet reaching(double least) const;
    TwoCounts rowsBefore(int bin) const { return {before_[2 * bin], before_[2 * bin + 1]}; }
    /// The first bin of values after `bin` that holds rows, or binCount.
    int after(int bin) const;

private:
    int count_ = 0;
    float highest_ = 0;
    std::array<std::uint32_t, std::size_t{2} * (binCount + 1)> before_;
    std::array<float, binCount> ceilings_;
};

} // namespace coppice::splitter
