#pragma once

#include "core/analysis/monitoring/stability.h"
#include "core/data/column.h"

#include <functional>
#include <span>

namespace coppice {

/// Rows of a table, with a weight for each unless they weigh alike.
struct WeighedRows {
    std::span<const Row> rows;
    std::span<const double> weights;

    /// The number of equal rows that would tell as much.
    double effectiveCount() const;
};

/// A column's values in bands that the baseline sets: its tenths, or its commonest categories.
class ColumnBands {
public:
    ColumnBands(ColumnPtr column, const WeighedRows& baseline);
    /// `other` is coded as the baseline's column is.
    std::vector<ShiftBand> against(const Column& other, const WeighedRows& rows) const;

private:
    std::vector<double> sharesOf(const Column& column, const WeighedRows& rows) const;
    void bandCategories(const WeighedRows& baseline);
    void bandValues(const WeighedRows& baseline);

    ColumnPtr column_;
    /// The last two are of missing and of unseen values.
    std::vector<ShiftBand> bands_;
    /// Each category's band, or else the lowest value of each band but the first, ascending.
    std::vector<int> bandOfCode_;
    std::vector<double> edges_;
};

/// Names the bands of stabilityEdges(), in their order. `text` words a value to so many digits.
QStringList rangeKeys(const Ranking& expected, std::span<const double> edges,
                      const std::function<QString(double, int)>& text);

} // namespace coppice
