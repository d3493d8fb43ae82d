#pragma once

#include "core/tree/boosting/ensemble.h"
#include "core/tree/monotone.h"
#include "core/tree/target.h"

namespace coppice::boosting {

/// A benchmark is worth waiting for. A teacher need only be far better than a small tree, and must be quick.
enum class Purpose : std::uint8_t { Benchmark, Teacher };

/// Of a table with more, the benchmark gets those that tell most on their own.
constexpr std::size_t mostFeatures = 500;

struct Boosted {
    Ensemble ensemble;
    /// The rows that it learned from: all that it was given, unless the table is huge.
    Rows rows;
    /// Those rows, in every feature that it could use.
    coded::CodedRows coded;
    /// The share of the loss that remains on rows that a model did not learn from.
    double unexplained = 1;
};

/// Boosts as docs/methods.md defines it, the same on any number of threads. Begins a stage of `progress`.
Boosted boost(const Features& features, const Target& target, std::span<const Row> rows, const Monotone& monotone,
              Purpose purpose, std::uint64_t seed, Progress& progress);

} // namespace coppice::boosting
