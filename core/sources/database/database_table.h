#pragma once

#include "core/sources/database/database.h"

namespace coppice {

/// What the options ask a database for.
struct ChosenRows {
    /// A query that is known only to read.
    QString query;
    /// The table that it reads whole; empty for the analyst's own query.
    QString table;

    /// For after FROM.
    QString asSubquery() const { return "(\n" + query + "\n)"; }
};

/// The options' query, or the table that they name as a sheet. Without either, it is the one of the table that is to be
/// matched, or the only one, or an SQLite file's longest.
ChosenRows chooseRows(Database& database, const ImportOptions& options, const Table* like);

/// Reads those rows. The database draws a random sample if the options ask for one, or if all would not fit in memory.
Table readDatabase(const QString& address, const ImportOptions& options, Progress& progress, const ReadHints& hints);

} // namespace coppice
