#pragma once

#include "core/tree/clauses.h"

#include <optional>

namespace coppice {

/// The ends of a column that holds only whole numbers.
struct WholeRange {
    double lowest = 0;
    double highest = 0;

    /// Adding 1 to any of its values gives the next whole number.
    bool countsExactly() const { return std::max(-lowest, highest) < 1e15; }
    /// Like an age or a number of late payments, which reads "3 or more", and unlike an income, which reads "> 40,000".
    bool isCount() const { return countsExactly() && highest - lowest <= 150; }
};

/// Nothing for any other column. It reads each column once, and any thread may call it.
std::optional<WholeRange> wholeRangeOf(const ColumnPtr& column);

/// How a feature's thresholds are written throughout a tree.
struct ThresholdFormat {
    /// The tree splits on it; if not, the rest says nothing.
    bool isUsed = false;
    int decimals = 0;
    std::optional<WholeRange> whole;
};

/// By feature.
std::vector<ThresholdFormat> thresholdFormats(const Tree& tree);
/// Shortened as far as the format allows, and so that it still selects the same rows.
QString limitText(const Limit& limit, const Column& column, const ThresholdFormat& format);
/// A value in full, as it is read in the window.
QString thresholdText(double value, const Column& column);

} // namespace coppice
