#pragma once

#include "core/sources/open_table.h"

namespace coppice {

/// Delimited text, read by the rules of docs/reading-tables.md.
TableFormat delimitedFormat();

} // namespace coppice
