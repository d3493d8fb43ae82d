#pragma once

#include "core/sources/open_table.h"
#include "core/sources/statistics/readstat_events.h"

namespace coppice {

/// The table that ReadStat finds in the file, once that is patched.
Table readVariables(const Source& source, StatisticsKind kind, Patches patches, const ImportOptions& options,
                    Progress& progress, const ReadHints& hints);

} // namespace coppice
