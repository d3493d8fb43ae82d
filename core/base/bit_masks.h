#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

/// Hot loops note the items that pass a test in a word's bits, and not in a list. The place in a list would depend on
/// the last test, and many virtual machines let no read pass a write whose place is unknown.
namespace coppice {

constexpr std::size_t maskBits = 64;

/// Bit i is test(i), which gives 1 or 0. `count` is at most maskBits.
template <class Test>
std::uint64_t maskOf(std::size_t count, Test test) {
    std::uint64_t mask = 0;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < count; ++index) // forwards, so that the processor fetches ahead
        mask = (mask >> 1) | (static_cast<std::uint64_t>(test(index)) << (maskBits - 1));
    return count == 0 ? 0 : mask >> (maskBits - count);
}

/// The lowest `count` bits.
inline std::uint64_t lowBits(std::size_t count) {
    return count == 0 ? 0 : ~std::uint64_t{0} >> (maskBits - count);
}

/// Clears the lowest bit that is set, and returns its position.
inline std::size_t takeBit(std::uint64_t& mask) {
    const auto position = static_cast<std::size_t>(std::countr_zero(mask));
    mask &= mask - 1;
    return position;
}

} // namespace coppice
