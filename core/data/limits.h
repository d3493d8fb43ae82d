#pragma once

#include <cstdint>

/// Past these a table or formula is refused with a message. docs/reading-tables.md and docs/preparing.md list them.
namespace coppice::limits {

constexpr std::int64_t fileBytes = 32'000'000'000;
constexpr std::int64_t rows = 200'000'000;
constexpr int columns = 20'000;
constexpr std::size_t cellBytes = 1'000'000;
constexpr int classes = 1'000;
constexpr int orderedValues = 1'000;

constexpr int formulaLength = 50'000;
constexpr int formulaTerms = 2'000;
constexpr int formulaNesting = 40;
constexpr int recipeSteps = 1'000;

} // namespace coppice::limits
