#pragma once

#include "core/sources/combining/key_matching.h"

namespace coppice {

/// What a join would do, before it is made.
struct JoinOutlook {
    std::int64_t rows = 0;
    std::int64_t matchedRows = 0;
    /// A few of our keys that find no match, each in quotation marks.
    QStringList unmatched = {};
    /// A key that several of their rows have; empty if none does.
    QString repeated = {};

    /// How many rows match, with examples of those that do not.
    QString text() const;
};

/// Throws if a key is no column of its table.
JoinOutlook outlookOf(const Table& ours, const Table& theirs, const AddedTable& join);

/// Adds their columns, but for the keys, and lists `join` in the options. Our rows stay as they are, so it throws if a
/// key repeats and `join` does not say how to summarise its rows.
void joinColumns(Table& ours, const Table& theirs, AddedTable join);

/// The columns that an earlier join gave `like`, under the names that their own file has for them.
Table patternOfJoined(const Table& like, const AddedTable& join);

} // namespace coppice
