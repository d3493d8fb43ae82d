#pragma once

#include "core/data/table.h"

namespace coppice {

/// What a code column holds where the value is blank, and where it is a real one. They are data, and not translated.
constexpr auto blankCode = "blank";
constexpr auto noCode = "none";

/// The source's correction that makes codes missing in a column, or makes that column; null if none is on.
const Correction* missingCodesOf(const Table& source, const QString& column);

/// Makes the codes that were found in `source` missing in `table`, and adds the columns that tell them apart.
void applyMissingCodes(Table& table, const Table& source);

} // namespace coppice
