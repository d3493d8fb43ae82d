#pragma once

#include "core/data/import_options.h"

namespace CLI {
class App;
}

namespace coppice {

/// --append, and --join with the flags that describe the join before them.
void addAddedTableFlags(CLI::App& command, AddedTables& added);

} // namespace coppice
