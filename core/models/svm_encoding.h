#pragma once

#include "core/tree/split.h"

namespace coppice {

/// Turns rows into the points that an SVM measures distances between: numbers are median-filled and standardised,
/// and categories are one-hot. A category is kept as the number of its level, so many levels cost nothing.
struct SvmEncoding {
    struct Feature {
        double median = 0;
        double mean = 0;
        double deviation = 1;
        /// The codes that training saw, missingCode included, ascending. Empty for a number.
        std::vector<int> levels;
    };
    /// In place of a level: a category that training never saw, which sets no one-hot column.
    static constexpr double noLevel = -1;

    std::vector<Feature> features;

    static SvmEncoding learn(const Features& columns, std::span<const Row> rows);
    /// The numbers and one-hot columns together.
    int width() const;
    double encode(int feature, const Column& column, Row row) const;
};

/// The mean, and the standard deviation or 1 if there is none.
std::pair<double, double> meanAndDeviation(std::span<const double> values);

} // namespace coppice
