#pragma once

#include "core/models/scorecard/outcomes.h"
#include "core/tree/monotone.h"

#include <vector>

namespace coppice {

/// Cells joined into bins of neighbours.
struct Runs {
    /// The first cell of each bin but the first.
    std::vector<int> starts;
    /// The chi-square of the bins against a single one, less their prices.
    double gain = 0;
};

/// Finds the best of all ways to join a row of cells into bins whose bad rates keep to a shape. Each bin has a price,
/// and a small one a high price, so a rare value stands alone only if it differs sharply.
class Partitioner {
public:
    static constexpr int mostBins = 8;

    Partitioner(std::span<const BinTally> cells, const Outcomes& outcomes);

    /// The bad rate follows `risk` from bin to bin. If it `turns`, it may go the other way from one bin on.
    Runs best(Trend risk, bool turns) const;

private:
    /// Some neighbouring cells as one bin.
    struct Stretch {
        /// Minus infinity if it is too small to be a bin.
        double gain = -HUGE_VAL;
        double evidence = 0;
    };

    int place(int begin, int end) const { return begin * (size_ + 1) + end; }
    Runs bestAt(double price, Trend risk, bool turns) const;

    int size_;
    std::vector<Stretch> stretches_;
};

} // namespace coppice
