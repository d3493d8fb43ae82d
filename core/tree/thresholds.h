#pragma once

#include "core/tree/clauses.h"
#include "core/tree/column_facts.h"

#include <optional>

namespace coppice {

/// How a feature's thresholds are written throughout a tree.
struct ThresholdFormat {
    /// The tree splits on it; if not, the rest says nothing.
    bool isUsed = false;
    /// The size of the largest threshold, of which four digits are kept.
    double largest = 0;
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
