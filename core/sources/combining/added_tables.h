#pragma once

#include "core/sources/open_table.h"

namespace coppice {

/// Reads one of the tables that are added to `first`, as it would be read for that.
TablePtr openAdded(const Table& first, const AddedTable& added, Progress& progress, const ReadHints& hints = {});

/// Reads the tables, and adds their rows and then their columns. It must have no added tables yet, or only joins may
/// follow. A table that is read like another also gets the columns that were joined to that one, unless it has them.
void addTables(Table& table, AddedTables added, Progress& progress, const ReadHints& hints = {});

/// Makes the table one with just these added tables. Those that it starts with already are not read again.
void changeAddedTables(Table& table, const AddedTables& added, Progress& progress);

} // namespace coppice
