#pragma once

#include "core/data/table.h"

namespace coppice {

/// Which rows of two tables have the same key. Keys match by meaning: 007 is 7, and AB is ab, unless a table uses such
/// spellings to tell its keys apart. A key with a missing part matches nothing.
struct KeyMatch {
    /// By row: its key's number among the other table's keys, or -1.
    std::vector<int> ours, theirs;
    int keyCount = 0;

    std::int64_t matchedRows() const;
    /// A row of theirs whose key an earlier row has, and one of our rows too.
    std::optional<Row> firstRepeat() const;
};

KeyMatch matchKeys(const std::vector<ColumnPtr>& ours, const std::vector<ColumnPtr>& theirs);

/// A row's key in quotation marks.
QString keyText(const std::vector<ColumnPtr>& keys, Row row);

} // namespace coppice
