#pragma once

#include "core/data/import_options.h"
#include "core/sources/delimited/sample_records.h"

namespace coppice {

/// The part that each of a file's first records plays. Positions are in the sample; -1 means there is none.
struct Heading {
    /// How many records are titles.
    int titles = 0;
    /// Names for groups of columns, above the columns' own.
    int groups = -1;
    int names = -1;
    int units = -1;
    int firstRow = 0;
    /// The header lacks a name for the first column, as R writes it.
    bool rowNames = false;
};

Heading findHeading(const SampleRecords& records, const ImportOptions& options);

} // namespace coppice
