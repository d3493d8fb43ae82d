#include "core/tree/row_partition.h"

#include "core/base/parallel.h"

#include "core/base/bit_masks.h"
#include <algorithm>
#include <array>

namespace coppice {

std::vector<Rows> dealAtThreshold(Split& split, const Column& column, const Rows& rows, Rows& strangers) {
    constexpr std::int64_t chunk = 1 << 14;
    struct Part {
        /// Of each side: first its number of rows, and then where they go.
        std::array<std::size_t, 3> places{};
        double below = -HUGE_VAL;
        double above = HUGE_VAL;
    };
    std::vector<Part> parts((rows.size() + chunk - 1) / chunk);
    // For so many rows at a time, those of each side.
    Buffer<std::array<std::uint64_t, 3>> sides((rows.size() + maskBits - 1) / maskBits);
    const int missingSide = split.missingBranch == noBranch ? 2 : split.missingBranch;
    parallelRanges(std::ssize(rows), chunk, [&, threshold = split.threshold](std::size_t begin, std::size_t end) {
        const double* const numbers = column.numbers.data();
        const Row* const own = rows.data();
        Part part;
        for (std::size_t first = begin; first < end; first += maskBits) {
            const std::size_t count = std::min(maskBits, end - first);
            std::uint64_t missing = 0;
            const std::uint64_t right = maskOf(count, [&](std::size_t at) {
                // Deep in a tree the rows lie too far apart for the processor to guess the next.
                __builtin_prefetch(numbers + own[std::min(first + at + maskBits, end - 1)]);
                const double value = numbers[own[first + at]];
                // One rare branch for a value that is missing, or nearer the threshold than any so far.
                if (!(std::min(value - part.below, part.above - value) <= 0)) [[unlikely]] {
                    missing |= std::uint64_t{std::isnan(value)} << at;
                    part.below = value <= threshold ? value : part.below;
                    part.above = value > threshold ? value : part.above;
                }
                return value > threshold;
            });
            std::array<std::uint64_t, 3> masks = {lowBits(count) & ~right & ~missing, right, 0};
            masks[missingSide] |= missing;
            for (int side = 0; side < 3; ++side)
                part.places[side] += std::popcount(masks[side]);
            sides[first / maskBits] = masks;
        }
        parts[begin / chunk] = part;
    });
    std::array<std::size_t, 3> sizes{};
    for (Part& part : parts) {
        for (int side = 0; side < 3; ++side)
            sizes[side] += std::exchange(part.places[side], sizes[side]);
        split.below = std::max(split.below, part.below);
        split.above = std::min(split.above, part.above);
    }
    std::vector<Rows> branches(2);
    branches[0].resize(sizes[0]);
    branches[1].resize(sizes[1]);
    strangers.resize(sizes[2]);
    parallelRanges(std::ssize(rows), chunk, [&](std::int64_t begin, std::int64_t end) {
        const std::array<std::size_t, 3>& places = parts[begin / chunk].places;
        const std::array ends = {branches[0].data() + places[0], branches[1].data() + places[1],
                                 strangers.data() + places[2]};
        for (int side = 0; side < 3; ++side) {
            Row* next = ends[side];
            for (std::size_t first = begin; first < static_cast<std::size_t>(end); first += maskBits)
                for (std::uint64_t mask = sides[first / maskBits][side]; mask != 0;)
                    *next++ = rows[first + takeBit(mask)];
        }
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
