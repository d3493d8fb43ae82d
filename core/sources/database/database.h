#pragma once

#include "core/base/worker.h"
#include "core/sources/database/database_address.h"
#include "core/sources/declared_columns.h"

namespace coppice {

enum class DatabaseEvent : std::uint8_t;

/// A connection that cannot write. Any member throws an Error that names the cause, and never gives part of a result.
class Database {
public:
    Database(const QString& address, Progress& progress);

    const DatabaseAddress& address() const { return address_; }
    /// The database's or the file's name, for messages.
    QString title() const;

    /// Tables and views.
    QStringList tableNames();
    /// One of those, quoted for SQL.
    QString quotedName(const QString& table);

    /// Runs a statement that is known only to read. `expectedRows` is for the progress, and to take memory once.
    std::vector<DeclaredColumn> fetch(const QString& statement, std::int64_t mostRows, std::int64_t expectedRows = 0);
    /// The columns that the last fetch left out, because they hold bytes and not values.
    const QStringList& binaryColumns() const { return binary_; }

private:
    std::vector<DeclaredColumn> ask(const MessageWriter& request, std::int64_t expectedRows = 0);
    Error failure(DatabaseEvent event, QString words) const;

    DatabaseAddress address_;
    QString password_;
    Progress& progress_;
    Worker worker_;
    QMap<QString, QString> tables_;
    QStringList binary_;
};

} // namespace coppice
