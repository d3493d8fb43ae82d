#pragma once

#include "core/data/column.h"
#include "core/data/import_options.h"

#include <vector>

namespace coppice {

/// Where a column stands in the file that it was read from.
struct SourceField {
    int position = 0;
    /// All its values are written like -12.5.
    bool isPlain = false;
};

/// An immutable table, stored by column. Columns have distinct names and equal lengths.
struct Table {
    /// Where it was read from.
    QString path;
    std::vector<ColumnPtr> columns;
    /// One for each column; empty unless it was read from text.
    std::vector<SourceField> sourceFields;
    /// Whatever was skipped, guessed or turned into a missing value.
    QStringList notes;
    ImportOptions options;
    /// How the file turned out to be written.
    Dialect dialect;

    std::int64_t rowCount() const { return columns.empty() ? 0 : columns.front()->size(); }
    int columnCount() const { return static_cast<int>(columns.size()); }
    QString fileName() const;
    QStringList names() const;
    /// The column that matchName() finds; throws if there is none.
    const ColumnPtr& column(const QString& name) const;
};

using TablePtr = std::shared_ptr<const Table>;

/// The position of `wanted`, matched exactly or else ignoring case; -1 if it is absent.
int matchName(const QStringList& names, const QString& wanted);
/// As matchName(), but throws an Error that offers the nearest names.
int requireName(const QStringList& names, const QString& wanted, const QString& fileName);

/// The items of a comma-separated list of columns. A name with a comma in it wins over the list that it could also be.
QStringList splitNames(const QString& list, const QStringList& names);

Rows allRows(std::int64_t count);

} // namespace coppice
