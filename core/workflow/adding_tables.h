#pragma once

#include "core/workflow/setting_up.h"

namespace coppice {

/// The table with these added tables in place of those that it has, corrected again and under the same recipe. Steps on
/// a column that goes are dropped; it throws if a formula needs one.
AdvisedTable withAddedTables(const TablePtr& table, const SetUp& setUp, const AddedTables& added, Progress& progress);

} // namespace coppice
