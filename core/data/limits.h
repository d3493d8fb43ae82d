#pragma once

#include <cstdint>

/// Past these a table is refused with a message. docs/reading-tables.md lists them.
namespace coppice::limits {

constexpr std::int64_t fileBytes = 32'000'000'000;
constexpr std::int64_t rows = 200'000'000;
constexpr int columns = 20'000;
constexpr std::size_t cellBytes = 1'000'000;
constexpr int classes = 1'000;

} // namespace coppice::limits
