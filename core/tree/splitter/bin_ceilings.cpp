#include "core/tree/splitter/bin_ceilings.h"

#include "core/base/wide_vectors.h"

namespace coppice::splitter {
namespace {

constexpr int binsAtOnce = 32;

/// Floats that are not negative compare as their bits do, and compilers vectorise that more readily.
std::int32_t bitsOf(float value) {
    return std::bit_cast<std::int32_t>(value);
}

/// Raises `ceilings` to the corners' gains, with `joined` rows of each class added on the left, and returns the
/// highest.
COPPICE_WIDE_VECTORS float raiseToCorners(const std::uint32_t* before, const std::uint8_t* isSingle, int groups,
                                          const std::uint32_t* totals, TwoCounts joined, float* __restrict ceilings) {
    const auto allFirst = static_cast<float>(totals[0]);
    const auto allSecond = static_cast<float>(totals[1]);
    const float rows = allFirst + allSecond;
    // Room for rounding: of the two products in the excess, and of all that follows.
    const float slack = allFirst * allSecond * 0x1p-22F;
    const float scale = 2.000002F / rows;
    const auto gainOf = [=](std::uint32_t ofFirst, std::uint32_t ofSecond) {
        const auto first = static_cast<float>(static_cast<std::int32_t>(ofFirst));
        const auto second = static_cast<float>(static_cast<std::int32_t>(ofSecond));
        const float excess = std::abs(second * allFirst - first * allSecond) + slack;
        const float left = first + second;
        const std::int32_t balance = std::max(bitsOf(left * (rows - left)), bitsOf(rows - 1));
        return bitsOf(scale * excess * excess / std::bit_cast<float>(balance));
    };
    std::int32_t highest = 0;
    for (std::ptrdiff_t bin = 0; bin < groups * binsAtOnce; ++bin) {
        const std::uint32_t ownFirst = before[2 * bin + 2] - before[2 * bin];
        const std::uint32_t ownSecond = before[2 * bin + 3] - before[2 * bin + 1];
        const std::uint32_t first = before[2 * bin] + joined[0];
        const std::uint32_t second = before[2 * bin + 1] + joined[1];
        // No cut parts a bin of a single value, so both its corners are the edge after it.
        const std::uint32_t whole = 0U - isSingle[bin];
        const std::int32_t corners = std::max(gainOf(first + ownFirst, second + (ownSecond & whole)),
                                              gainOf(first + (ownFirst & whole), second + ownSecond));
        const std::int32_t most = std::max(corners & -std::int32_t{ownFirst + ownSecond != 0}, bitsOf(ceilings[bin]));
        ceilings[bin] = std::bit_cast<float>(most);
        highest = std::max(highest, most);
    }
    return std::bit_cast<float>(highest);
}

} // namespace

void BinCeilings::measure(const NodeTotals& totals, const std::uint32_t* cells, const Bins& bins) {
    const int groups = (bins.used + binsAtOnce - 1) / binsAtOnce;
    count_ = groups * binsAtOnce;
    // Both classes in one addition.
    std::uint64_t sums = 0;
#pragma GCC unroll 8
    for (std::ptrdiff_t bin = 0; bin < count_; ++bin) {
        std::memcpy(&before_[2 * bin], &sums, sizeof sums);
        std::uint64_t own = 0;
        std::memcpy(&own, cells + 2 * bin, sizeof own);
        sums += own;
    }
    std::memcpy(&before_[std::ptrdiff_t{2} * count_], &sums, sizeof sums);
    std::ranges::copy(rowsBefore(std::min(count_, missingBin)), &before_[std::ptrdiff_t{2} * count_]);
    std::fill_n(ceilings_.begin(), count_, 0);
    const auto raise = [&](TwoCounts joined) {
        highest_ =
            raiseToCorners(before_.data(), bins.single.data(), groups, totals.counts.data(), joined, ceilings_.data());
    };
    raise({});
    if (const std::uint32_t* missing = cells + std::ptrdiff_t{2} * missingBin; missing[0] + missing[1] > 0)
        raise({missing[0], missing[1]});
}

BinSet BinCeilings::reaching(double least) const {
    constexpr int group = 16;
    const std::int32_t limit = bitsOf(static_cast<float>(std::max(least * (1 - 1e-6), 1e-37)));
    BinSet found;
    for (int first = 0; first < count_; first += group) {
        int reached = 0;
#pragma GCC unroll 1
        for (int bin = first; bin < first + group; ++bin)
            reached += int{bitsOf(ceilings_[bin]) >= limit};
        for (int bin = first; reached > 0 && bin < first + group; ++bin)
            found.insertIf(bitsOf(ceilings_[bin]) >= limit, bin);
    }
    return found;
}

int BinCeilings::after(int bin) const {
    while (++bin < count_)
        if (ceilings_[bin] > 0)
            return bin;
    return binCount;
}

} // namespace coppice::splitter
