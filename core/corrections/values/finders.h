#pragma once

#include "core/data/correction.h"

#include <optional>

namespace coppice {

/// Categories that differ only in letter case, width, spacing or a full stop.
std::optional<Correction> findSpellings(const Column& column);
/// Whole numbers that name something, such as postcodes.
std::optional<Correction> findNumberCodes(const Column& column);
/// Values such as -999 or 9999-12-31 that lie apart from the rest of their column.
std::optional<Correction> findMissingCodes(const Column& column);

} // namespace coppice
