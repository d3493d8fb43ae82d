#pragma once

#include <cstdint>
#include <span>

namespace coppice {

/// A value and where it came from.
struct Keyed {
    double value;
    std::uint32_t index;
};

/// Sorts by value, ascending and stably, in about linear time. No value may be NaN.
/// `scratch` is at least as long as `items`.
void sortByValue(std::span<Keyed> items, std::span<Keyed> scratch);
void sortByValue(std::span<Keyed> items);

} // namespace coppice
