#pragma once

#include <bit>
#include <cstdint>
#include <random>
#include <span>
#include <utility>

namespace coppice {

/// SplitMix64: cheap to seed, so every tree and node can have a stream of its own, and the same on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}
    /// The stream numbered `index` among those of `seed`.
    Random(std::uint64_t seed, std::uint64_t index) : state_(Random(Random(seed).next() + index).next()) {}

    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15ULL;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9ULL;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebULL;
        return mixed ^ (mixed >> 31);
    }
    /// In [0, 1).
    double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    /// In [0, limit).
    std::uint32_t below(std::uint64_t limit) { return static_cast<std::uint32_t>(((next() >> 32) * limit) >> 32); }
    /// Close to standard normal: the sum of twelve uniform draws, which needs no platform-dependent function.
    double normal() {
        double sum = -6;
        for (int draw = 0; draw < 12; ++draw)
            sum += uniform();
        return sum;
    }

private:
    std::uint64_t state_;
};

/// The permutation of NumPy's RandomState(seed), and so of scikit-learn's train_test_split.
inline void shuffleLikeNumPy(std::span<std::uint32_t> items, std::uint32_t seed) {
    std::mt19937 engine(seed);
    for (std::size_t count = items.size(); count > 1; --count) {
        const std::uint64_t last = count - 1;
        const std::uint64_t mask = std::bit_ceil(last + 1) - 1;
        std::uint64_t pick = engine() & mask;
        while (pick > last)
            pick = engine() & mask;
        std::swap(items[last], items[pick]);
    }
}

} // namespace coppice
