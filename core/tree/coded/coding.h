#pragma once

#include "core/base/progress.h"
#include "core/tree/split.h"

namespace coppice::coded {

/// A value's bin. Unlike the splitter's bins these shape the model, so they come from training rows alone.
using Code = std::int16_t;
constexpr Code missingValues = 0;
/// Of a category column: those without a bin of their own, unseen ones too.
constexpr Code otherCategories = 1;

/// How one feature's values are coded.
struct Scale {
    static constexpr int mostNumberBins = 255;
    static constexpr int mostCategoryBins = 8000;

    bool isCategory = false;
    /// Ascending. Numbers up to the first have code 1, those up to the second code 2, and so on.
    std::vector<double> edges;
    /// Ascending. The categories with codes 2, 3 and so on.
    std::vector<int> categories;

    Scale() = default;
    /// Bins of about equal rows with round edges, or one for each category that occurs more than once.
    Scale(const Column& column, std::span<const Row> rows);

    /// The number of codes.
    int size() const { return static_cast<int>(edges.size() + categories.size()) + 2; }
    Code codeOfCategory(int category) const;
    void code(const Column& column, std::span<const Row> rows, Code* codes) const;
};

/// Rows as codes, feature by feature.
struct CodedRows {
    std::size_t count = 0;
    /// Empty for a feature that is left out.
    std::vector<Buffer<Code>> columns;

    CodedRows() = default;
    /// Codes the features at the positions in `used`.
    CodedRows(const Features& features, std::span<const Scale> scales, std::span<const int> used,
              std::span<const Row> rows, Progress& progress);
};

/// One for each feature. Those not in `used` get no bins.
std::vector<Scale> scalesOf(const Features& features, std::span<const int> used, std::span<const Row> rows,
                            Progress& progress);

/// The number with the fewest digits from `low` up to, but not including, `high`.
double roundestIn(double low, double high);

/// All of `rows`, or if they are more than `most`, so many drawn at random, in their order.
Rows atMost(std::span<const Row> rows, std::size_t most, std::uint64_t seed);

} // namespace coppice::coded
