#pragma once

#include "core/sources/statistics/readstat_events.h"

namespace coppice {

struct MendedSas {
    Patches patches;
    std::int64_t deletedRows = 0;
};

/// ReadStat reads the rows that SAS has marked as deleted, and can look for the first rows four bytes from where they
/// are. This rewrites the pages that would mislead it. Throws Damaged, or an Error for a file that cannot be mended.
MendedSas mendSasPages(const Source& source, Progress& progress);

} // namespace coppice
