#pragma once

#include "core/tree/coded/coding.h"

#include <array>

namespace coppice::coded {

/// Sends coded rows left or right.
struct Cut {
    int feature = -1;
    /// Of a number: the highest code that goes left.
    Code last = 0;
    bool missingGoesRight = false;
    /// Of a category: for each code, whether it goes right. Empty for a number.
    std::vector<std::uint8_t> sides;

    bool goesRight(Code code) const {
        if (!sides.empty())
            return sides[code] != 0;
        return (int{code > last} | (int{code == missingValues} & int{missingGoesRight})) != 0;
    }
    /// A number's cut that has all values on one side and the missing on the other.
    bool partsOnlyMissing(const Scale& scale) const { return sides.empty() && last == scale.size() - 1; }
    bool operator==(const Cut&) const = default;
};

/// Positions in CodedRows.
using Places = Buffer<std::uint32_t>;

/// The first `count` positions.
Places firstPlaces(std::size_t count);

/// Puts the places that go left first, keeps each side's order, and returns how many go left. `scratch` is left
/// with the others at its start.
std::size_t divide(const Cut& cut, const CodedRows& rows, std::span<std::uint32_t> places, Places& scratch);

/// Where each feature's cells start in a histogram of `features`, and last of all its size.
std::vector<std::size_t> histogramOffsets(std::span<const Scale> scales, std::span<const int> features);

/// Sums the `entries` at `places` by the code of each feature.
template <class Cell>
void fillHistogram(std::vector<Cell>& cells, const CodedRows& rows, std::span<const int> features,
                   std::span<const std::size_t> offsets, std::span<const std::uint32_t> places, const Cell* entries) {
    cells.assign(offsets.back(), Cell());
    // Several features share a pass, so that their additions overlap and an entry is read once for all.
    const auto addGroup = [&]<std::size_t Size>(std::size_t first, std::integral_constant<std::size_t, Size>) {
        std::array<const Code*, Size> codes;
        std::array<Cell*, Size> sums;
        for (std::size_t member = 0; member < Size; ++member) {
            codes[member] = rows.columns[features[first + member]].data();
            sums[member] = cells.data() + offsets[first + member];
        }
        for (const std::uint32_t place : places) {
            const Cell entry = entries[place];
            for (std::size_t member = 0; member < Size; ++member)
                sums[member][codes[member][place]] += entry;
        }
    };
    std::size_t first = 0;
    for (; first + 4 <= features.size(); first += 4)
        addGroup(first, std::integral_constant<std::size_t, 4>());
    for (; first + 2 <= features.size(); first += 2)
        addGroup(first, std::integral_constant<std::size_t, 2>());
    if (first < features.size())
        addGroup(first, std::integral_constant<std::size_t, 1>());
}

/// The simplest cell: the weight of some rows, and the weighted sum of what is to be fitted.
struct alignas(16) Moment {
    double weight = 0;
    double sum = 0;

    Moment& operator+=(const Moment& other) {
        weight += other.weight;
        sum += other.sum;
        return *this;
    }
    Moment operator*(double factor) const { return {weight * factor, sum * factor}; }
    Moment operator-(const Moment& other) const { return {weight - other.weight, sum - other.sum}; }
};

} // namespace coppice::coded
