#pragma once

#include "core/data/table.h"

namespace coppice {

/// A table whose rows go under another's, with the entry that asked for it.
struct StackedPart {
    AddedTable asked;
    TablePtr table;
};

/// Adds the parts' rows, with their columns matched by name, and a column that tells each row's file. Lists the parts
/// in the options.
void stackRows(Table& first, const std::vector<StackedPart>& parts);

/// The same column for a table that comes from one file.
void addSourceFileColumn(Table& table);

} // namespace coppice
