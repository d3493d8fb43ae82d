#include "core/tree/row_partition.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

/// The usual case of partitionRows(), on all threads and without a branch that the processor could mistake. Missing
/// values that the split has no place for are left in `strangers`.
std::vector<Rows> dealAtThreshold(Split& split, const Column& column, const Rows& rows, Rows& strangers) {
    constexpr std::int64_t chunk = 1 << 15;
    struct Part {
        std::array<Rows, 3> sides;
        double below = -HUGE_VAL;
        double above = HUGE_VAL;
    };
    std::vector<Part> parts((rows.size() + chunk - 1) / chunk);
    const int missingSide = split.missingBranch == noBranch ? 2 : split.missingBranch;
    parallelFor(std::ssize(parts), [&, threshold = split.threshold](std::int64_t index) {
        const auto own = std::span(rows).subspan(index * chunk, std::min(chunk, std::ssize(rows) - index * chunk));
        Part part;
        std::array<Row*, 3> ends{};
        for (int side = 0; side < 3; ++side) {
            part.sides[side].resize(own.size());
            ends[side] = part.sides[side].data();
        }
        std::array nearest = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
        for (const Row row : own) {
            const double value = column.numbers[row];
            const int side = std::isnan(value) ? missingSide : static_cast<int>(value > threshold);
            *ends[side]++ = row;
            nearest[side] = std::max(nearest[side], value * (1 - 2 * side));
        }
        for (int side = 0; side < 3; ++side)
            part.sides[side].resize(ends[side] - part.sides[side].data());
        part.below = nearest[0];
        part.above = -nearest[1];
        parts[index] = std::move(part);
    });
    std::vector<Rows> branches(2);
    for (const Part& part : parts) {
        for (int side = 0; side < 3; ++side) {
            Rows& all = side < 2 ? branches[side] : strangers;
            all.insert(all.end(), part.sides[side].begin(), part.sides[side].end());
        }
        split.below = std::max(split.below, part.below);
        split.above = std::min(split.above, part.above);
    }
    return branches;
}

} // namespace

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
