#pragma once

#include "core/data/table.h"

namespace coppice {

struct ForcedType {
    std::optional<ColumnType> type;
    /// By the user, for this table or the one that it is read like.
    bool named = false;
    /// The table that it is read like holds only 0 and 1 in the column.
    bool holdsFlags = false;
};

/// For each name, the type that the options of `table` give it, or else the table that it is read like.
std::vector<ForcedType> forcedTypes(const QStringList& names, const Table& table, const Table* like);

} // namespace coppice
