#pragma once

#include "core/analysis/profile/profile.h"
#include "core/analysis/wording/style.h"
#include "core/formats/grids/grid.h"

namespace coppice {

/// One segment's profile for reading, and the same with every digit and the table's own names, for a CSV file.
Grid profileGrid(const ProfilePtr& profile, const Style& style);
Grid profileRecords(const ProfilePtr& profile);

enum class ProfileMeasure : std::uint8_t { Figure, Index, PValue };

/// A column for each segment. The first line for reading has the segments' sizes.
Grid profilesGrid(const ProfilePtr& profile, ProfileMeasure measure, const Style& style);
/// Its shares and means with every digit, for a CSV file.
Grid profilesRecords(const ProfilePtr& profile);

} // namespace coppice
