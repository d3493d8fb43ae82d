#pragma once

#include "core/data/table.h"
#include "core/sources/delimited/layout.h"

namespace coppice {

/// Takes footnotes, a labelled row of totals and the scraps under it off the end of the layout's body, with notes.
void removeFooter(const SourceText& source, Layout& layout, bool everyRow);

/// Looks among the last rows of a table, as it was read from the layout, for one that sums those above it. If that row
/// also lacks what the others hold, the layout loses it and any scraps under it, and the result is true:
/// the table must be read again. Its sums alone are too weak a reason for more than a note.
bool removeSummingRow(const SourceText& source, const Table& table, Layout& layout);

} // namespace coppice
