#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace coppice {

/// Calls `body(i)` for each i in [0, count) on all threads. The first exception is rethrown.
void parallelFor(std::int64_t count, const std::function<void(std::int64_t)>& body);

/// Calls `body(begin, end)` for consecutive ranges of `size` that cover [0, count), whatever the thread count.
void parallelRanges(std::int64_t count, std::int64_t size, const std::function<void(std::int64_t, std::int64_t)>& body);

/// Calls `body(chain, step)` for each step of each chain, a chain's steps in order. A thread changes chains between
/// steps, so that two threads finish five chains in the time of two and a half, and not of three.
void parallelChains(int chains, int steps, const std::function<void(int, int)>& body);

int threadCount();

/// Limits the threads of all parallel work for as long as the result is held.
[[nodiscard]] std::shared_ptr<void> limitThreads(int threads);

} // namespace coppice
