#pragma once

#include "core/models/scorecard/outcomes.h"
#include "core/tree/monotone.h"
#include "core/tree/split.h"

#include <optional>

namespace coppice {

/// What a characteristic reads.
struct BinnedColumns {
    const Column* values = nullptr;
    /// Says which code for missing, such as -999, a missing value was written as. Null if there is only one kind.
    const Column* codes = nullptr;
};

/// A column cut into a few bins. Those of the values come first, then one for each code for missing, and last the one
/// of missing values, which may have no rows.
struct Binning {
    static constexpr int mostValueBins = 100;
    static constexpr int mostCodeBins = 100;

    /// Of the training rows.
    std::vector<BinTally> bins;
    /// The weight of evidence that each bin's points follow. It is 0 in a bin of too few rows, and shared by bins that
    /// were pooled.
    std::vector<double> evidence;
    /// Of a number, ascending: bin i has the values up to edge i.
    std::vector<double> edges;
    /// Of a category: each one's bin by its code, or noBranch if training never had it.
    std::vector<int> binOfCategory;
    /// Takes the categories that have no bin. Only cards of project formats 1 and 2 have one.
    int otherBin = noBranch;
    /// For each bin of a code for missing, its category in BinnedColumns::codes.
    std::vector<int> missingCodes;
    /// The words that training had among the numbers, such as "none", and took as missing. Any other is unknown. If
    /// this is unset, every word is missing.
    std::optional<QStringList> missingWords;
    /// The bin of values that the missing are pooled with, if any.
    int missingWith = noBranch;
    /// The chi-square that the choice of these bins would have found in pure noise.
    double luck = 0;

    int size() const { return static_cast<int>(bins.size()); }
    int missingValuesBin() const { return size() - 1; }
    int valueBins() const { return missingValuesBin() - static_cast<int>(missingCodes.size()); }
    /// Stands for a value that training never had. It is past the last bin, and earns no points.
    int unknownBin() const { return size(); }
    std::vector<int> categoriesOf(int bin) const;

    int binOf(const BinnedColumns& columns, Row row) const {
        const Column& column = *columns.values;
        if (column.isMissing(row))
            return binOfMissing(columns, row);
        if (column.isCategory()) {
            const int bin = column.codes[row] < 0 ? noBranch : binOfCategory[column.codes[row]];
            return bin != noBranch ? bin : otherBin != noBranch ? otherBin : unknownBin();
        }
        int bin = 0;
        for (const double edge : edges) // quicker than a search, whose branches cannot be foreseen
            bin += int{edge < column.numbers[row]};
        return bin;
    }
    /// For each bin, and last for unknown values.
    std::vector<BinTally> tally(const BinnedColumns& columns, const Outcomes& outcomes) const;
    /// Sets `evidence` from `bins`. Neighbours that go against `risk`, the trend of the bad rate, are pooled.
    void weighEvidence(const Outcomes& outcomes, Trend risk);
    double informationValue() const;

private:
    int binOfMissing(const BinnedColumns& columns, Row row) const;
};

} // namespace coppice
