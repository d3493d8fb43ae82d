#pragma once

#include <QString>

#include <cstdint>

namespace coppice {

/// Where a database is. It is written as the path of an SQLite file, as postgresql://user@host:port/name or
/// mysql://user@host:port/name, or as odbc:user@name. It never holds a password.
struct DatabaseAddress {
    enum class Engine : std::uint8_t { Sqlite, Postgresql, Mysql, Odbc };

    Engine engine = Engine::Sqlite;
    /// Of the database or the ODBC data source, or the file's path.
    QString name = {};
    /// It may also be the path of a socket.
    QString host = {};
    /// 0 for the usual one.
    int port = 0;
    QString user = {};
    /// PostgreSQL's, such as verify-full.
    QString sslMode = {};

    /// Throws an Error, which does not repeat the text, if that holds a password or is no address.
    static DatabaseAddress of(const QString& text);
    QString text() const;
};

bool isServerAddress(const QString& path);
/// A server's address, or an SQLite file.
bool isDatabase(const QString& path);

/// Coppice connects only to a server that the user has named while it runs, so a project cannot make it connect. The
/// password is kept in memory; without one, the driver looks where it usually does.
void permitConnection(const QString& address, const QString& password = {});
/// Throws unless the connection is permitted.
QString passwordFor(const DatabaseAddress& address);

} // namespace coppice
