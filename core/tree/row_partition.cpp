#include "core/tree/row_partition.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>

namespace coppice {

std::vector<Rows> dealAtThreshold(Split& split, const Column& column, const Rows& rows, Rows& strangers) {
    constexpr std::int64_t chunk = 1 << 14;
    struct Part {
        /// Of each side: first its number of rows, and then where they go.
        std::array<std::size_t, 3> places{};
        std::array<double, 3> nearest = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    };
    std::vector<Part> parts((rows.size() + chunk - 1) / chunk);
    Buffer<std::uint8_t> sides(rows.size());
    const int missingSide = split.missingBranch == noBranch ? 2 : split.missingBranch;
    parallelRanges(std::ssize(rows), chunk, [&, threshold = split.threshold](std::int64_t begin, std::int64_t end) {
        const double* const numbers = column.numbers.data();
        Part part;
        std::uint8_t* noted = &sides[begin];
        const Row* const own = rows.data();
        for (std::int64_t index = begin; index < end; ++index) {
            // Deep in a tree the rows lie too far apart for the processor to guess the next.
            __builtin_prefetch(numbers + own[std::min(index + 64, end - 1)]);
            const double value = numbers[own[index]];
            const int side = std::isnan(value) ? missingSide : static_cast<int>(value > threshold);
            *noted++ = static_cast<std::uint8_t>(side);
            ++part.places[side];
            if (const double signedValue = value * (1 - 2 * side); signedValue > part.nearest[side]) [[unlikely]]
                part.nearest[side] = signedValue;
        }
        parts[begin / chunk] = part;
    });
    std::array<std::size_t, 3> sizes{};
    for (Part& part : parts) {
        for (int side = 0; side < 3; ++side)
            sizes[side] += std::exchange(part.places[side], sizes[side]);
        split.below = std::max(split.below, part.nearest[0]);
        split.above = std::min(split.above, -part.nearest[1]);
    }
    std::vector<Rows> branches(2);
    branches[0].resize(sizes[0]);
    branches[1].resize(sizes[1]);
    strangers.resize(sizes[2]);
    parallelRanges(std::ssize(rows), chunk, [&](std::int64_t begin, std::int64_t end) {
        const std::array<std::size_t, 3>& places = parts[begin / chunk].places;
        std::array ends = {branches[0].data() + places[0], branches[1].data() + places[1],
                           strangers.data() + places[2]};
        const std::uint8_t* side = &sides[begin];
        for (const Row row : std::span(rows).subspan(begin, end - begin))
            *ends[*side++]++ = row;
    });
    return branches;
}

std::vector<Rows> partitionRows(Split& split, const Column& column, const Target& target, const Rows& rows) {
    std::vector<Rows> branches(split.branches);
    Rows strangers;
    if (!column.isCategory())
        split.widen();
    if (!column.isCategory() && split.branches == 2) {
        branches = dealAtThreshold(split, column, rows, strangers);
    } else {
        for (const Row row : rows) {
            const int branch = split.knownBranchOf(column, row);
            (branch == noBranch ? strangers : branches[branch]).push_back(row);
            if (!column.isCategory())
                split.narrowTo(column.numbers[row]);
        }
    }
    const auto largest = std::ranges::max_element(branches, {}, [&](const Rows& own) { return target.weightOf(own); });
    const auto branch = static_cast<int>(largest - branches.begin());
    for (const Row row : strangers) {
        if (column.isMissing(row))
            split.missingBranch = branch;
        else
            split.categories.push_back({column.codes[row], branch});
    }
    std::ranges::sort(split.categories);
    split.categories.erase(std::unique(split.categories.begin(), split.categories.end()), split.categories.end());
    largest->insert(largest->end(), strangers.begin(), strangers.end());
    return branches;
}

} // namespace coppice
