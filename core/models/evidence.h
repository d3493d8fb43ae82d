#pragma once

#include "core/tree/split.h"
#include "core/tree/target.h"

namespace coppice {

/// A column cut into a few bins that differ in their share of positives, as a scorecard has it.
struct Binning {
    struct Bin {
        std::int64_t rows = 0;
        /// The sampling weight of those rows, and of the positives among them. Without weights these are counts.
        double weight = 0;
        double positives = 0;
    };
    /// Those of the values, and last the one of missing values, which may have no rows.
    std::vector<Bin> bins;
    /// Of a number, ascending: bin i has the values up to edge i.
    std::vector<double> edges;
    /// Of a category: the bin of each that has enough rows to be told apart, by code.
    std::vector<CategoryRoute> categories;
    /// Takes all other categories, unseen ones too.
    int otherBin = 0;

    Binning() = default;
    /// Sets the rows of class `positive` against all others.
    Binning(const Column& column, const Target& target, int positive, std::span<const Row> rows);

    int missingValuesBin() const { return static_cast<int>(bins.size()) - 1; }
    int binOf(const Column& column, Row row) const;
    /// For each bin, ln(its share of the others / its share of the positives); 0 without rows.
    std::vector<double> weightsOfEvidence() const;
    double informationValue() const;
};

/// The information value of a column for class `positive`, from at most 50,000 of `rows`, whose target must be known.
/// It takes a few milliseconds.
double informationValue(const Column& column, const Target& target, int positive, std::span<const Row> rows);

} // namespace coppice
