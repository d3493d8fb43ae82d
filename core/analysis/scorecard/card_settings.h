#pragma once

#include "core/analysis/settings/setting_table.h"

namespace coppice {

/// The entries of settingTable() for the members of ScorecardSettings.
std::vector<Setting> scorecardSettingTable();

} // namespace coppice
