#include "core/tree/splitter/partition.h"

#include "core/base/bit_masks.h"
#include <numeric>

namespace coppice::splitter {
namespace {

/// The functions below return how many records go left. `goesLeft` gives 1 or 0 for a record.
template <class GoesLeft>
std::size_t copyToSides(const Records from, const Records to, GoesLeft goesLeft) {
    std::size_t left = 0;
    std::size_t right = from.count;
    for (std::size_t index = 0; index < from.count; ++index) {
        const std::size_t isLeft = goesLeft(from[index]);
        right -= 1 - isLeft;
        from.copyTo(index, to, pickWithoutBranch(isLeft, left, right));
        left += isLeft;
    }
    return left;
}

/// Inlined, so that the size of a record is known.
template <class GoesLeft>
[[gnu::always_inline]] inline std::size_t swapToSides(const Records records, GoesLeft goesLeft) {
    const auto leftAmong = [&](std::size_t first, std::size_t count) {
        return maskOf(count, [&](std::size_t at) { return goesLeft(records[first + at]); });
    };
    // Strays are noted a block from each end, and change places in pairs.
    std::size_t low = 0, high = records.count;
    std::uint64_t strayRight = 0, strayLeft = 0;
    while (high - low >= 2 * maskBits) {
        if (strayRight == 0)
            strayRight = ~leftAmong(low, maskBits);
        if (strayLeft == 0)
            strayLeft = leftAmong(high - maskBits, maskBits);
        while (strayLeft != 0 && strayRight != 0)
            records.swap(low + takeBit(strayRight), high - maskBits + takeBit(strayLeft));
        low += strayRight == 0 ? maskBits : 0;
        high -= strayLeft == 0 ? maskBits : 0;
    }
    // Of the rest, the nth that goes left takes the nth place.
    for (std::size_t first = low; first < high; first += maskBits)
        for (std::uint64_t left = leftAmong(first, std::min(maskBits, high - first)); left != 0;)
            records.swap(low++, first + takeBit(left));
    return low;
}

/// `Units` is the size of a record, or 0 for any: a copy of known length needs no loop.
template <std::size_t Units>
std::size_t partitionByNumber(const BinnedData& data, const Split& split, Records from, Records to) {
    if constexpr (Units > 0)
        from.stride = to.stride = Units * Records::unit;
    const Bins& bins = data.bins(split.feature);
    const double* const values = data.features()[split.feature]->numbers.data();
    const double threshold = split.threshold;
    const std::size_t lastLeft = bins.binOf(split.below);
    // Only the bin of the highest value on the left can hold rows of both sides.
    const std::size_t mixed = split.above < bins.lowerEdges[lastLeft + 1] ? lastLeft : binCount;
    // Adding 1 turns the bin of missing values into the first.
    const std::size_t turn = split.missingBranch == 0 ? 1 : 0;
    const std::size_t offset = from.binsOffset + split.feature;
    const auto goesLeft = [=](Record record) {
        const std::size_t bin = record.byteAt(offset);
        if (bin == mixed) [[unlikely]]
            return static_cast<std::size_t>(values[record.row()] <= threshold);
        return static_cast<std::size_t>((bin + turn) % binCount <= lastLeft + turn);
    };
    return from.bytes == to.bytes ? swapToSides(from, goesLeft) : copyToSides(from, to, goesLeft);
}

template <class BranchOf>
void partitionByBranch(int branches, const Records from, const Records to, std::vector<std::size_t>& sizes,
                       BranchOf branchOf) {
    if (from.bytes == to.bytes) {
        const std::size_t left =
            swapToSides(from, [&](Record record) { return static_cast<std::size_t>(branchOf(record) == 0); });
        sizes = {left, from.count - left};
        return;
    }
    sizes.assign(branches, 0);
    for (std::size_t index = 0; index < from.count; ++index)
        ++sizes[branchOf(from[index])];
    std::vector<std::size_t> next(branches);
    std::exclusive_scan(sizes.begin(), sizes.end(), next.begin(), std::size_t{0});
    for (std::size_t index = 0; index < from.count; ++index)
        from.copyTo(index, to, next[branchOf(from[index])]++);
}

} // namespace

void partition(const BinnedData& data, const Split& split, const Records& from, const Records& to,
               std::vector<std::size_t>& sizes) {
    const Column& column = *data.features()[split.feature];
    if (!column.isCategory()) {
        constexpr std::array bySize = {partitionByNumber<0>, partitionByNumber<1>, partitionByNumber<2>,
                                       partitionByNumber<3>};
        const std::size_t units = from.stride / Records::unit;
        sizes.resize(2);
        sizes[0] = bySize[units < bySize.size() ? units : 0](data, split, from, to);
        sizes[1] = from.count - sizes[0];
    } else if (data.bins(split.feature).wide) {
        partitionByBranch(split.branches, from, to, sizes,
                          [&](Record record) { return split.branchOf(column, record.row()); });
    } else {
        std::array<int, binCount> branchOfBin{};
        for (const CategoryRoute& route : split.categories)
            branchOfBin[route.code] = route.branch;
        branchOfBin[missingBin] = split.missingBranch;
        const std::size_t offset = from.binsOffset + split.feature;
        partitionByBranch(split.branches, from, to, sizes,
                          [&](Record record) { return branchOfBin[record.byteAt(offset)]; });
    }
}

} // namespace coppice::splitter
