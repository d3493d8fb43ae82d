#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace coppice::test {

/// Makes an SQLite file by running the statements, and returns its path.
QString sqliteFileOf(const QString& path, const QStringList& statements);

/// Debian's PostgreSQL, for as long as this lives. It listens only on a socket in a folder of its own.
class PrivatePostgresql {
public:
    static constexpr const char* password = "synthetic-secret";

    PrivatePostgresql();
    ~PrivatePostgresql();
    Q_DISABLE_COPY_MOVE(PrivatePostgresql)

    QString socketFolder() const { return folder_.path(); }
    /// Of the database "postgres", for the user "analyst".
    QString address() const { return "postgresql://analyst@/postgres?host=" + socketFolder(); }
    /// What psql prints.
    QString run(const QString& statements) const;

private:
    void start(QProcess& process, const QString& program, const QStringList& arguments) const;

    QTemporaryDir folder_;
    QProcess server_;
};

} // namespace coppice::test
