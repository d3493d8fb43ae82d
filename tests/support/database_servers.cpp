#include "tests/support/database_servers.h"

#include "core/base/files.h"

#include <QDir>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>

namespace coppice::test {

QString sqliteFileOf(const QString& path, const QStringList& statements) {
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", path);
        database.setDatabaseName(path);
        database.open();
        for (const QString& statement : statements)
            if (QSqlQuery query(database); !query.exec(statement))
                qFatal("%s", qPrintable(query.lastError().text()));
    }
    QSqlDatabase::removeDatabase(path);
    return path;
}

PrivatePostgresql::PrivatePostgresql() {
    QFile::setPermissions(folder_.path(), QFile::Permissions(0x7777));
    writeAtomically(folder_.filePath("password"), password);
    QProcess setup;
    start(setup, "initdb",
          {"--no-sync", "--encoding=UTF8", "--locale=C", "--username=analyst", "--auth=scram-sha-256",
           "--pwfile=" + folder_.filePath("password"), folder_.filePath("data")});
    if (!setup.waitForFinished(120'000) || setup.exitCode() != 0)
        qFatal("PostgreSQL cannot be set up: %s", setup.readAll().constData());
    start(server_, "postgres",
          {"-D", folder_.filePath("data"), "-k", folder_.path(), "-c", "listen_addresses=", "-c", "fsync=off", "-c",
           "timezone=America/New_York", "-c", "log_min_messages=panic"});
    while (run("SELECT 1") != "1")
        if (server_.waitForFinished(100))
            qFatal("PostgreSQL did not start: %s", server_.readAll().constData());
}

PrivatePostgresql::~PrivatePostgresql() {
    server_.terminate();
    server_.waitForFinished();
}

/// The server refuses to run as root.
void PrivatePostgresql::start(QProcess& process, const QString& program, const QStringList& arguments) const {
    const QDir versions("/usr/lib/postgresql");
    QStringList words(
        versions.filePath(versions.entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0) + "/bin/" + program));
    if (QFileInfo(folder_.path()).ownerId() == 0)
        words = QStringList{"setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"} + words;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setWorkingDirectory(folder_.path());
    process.start(words.front(), words.mid(1) + arguments);
}

QString PrivatePostgresql::run(const QString& statements) const {
    QProcess client;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PGPASSWORD", password);
    environment.insert("PGCLIENTENCODING", "UTF8");
    client.setProcessEnvironment(environment);
    start(client, "psql", {"-XqAt", address()});
    client.write(statements.toUtf8());
    client.closeWriteChannel();
    client.waitForFinished();
    return QString::fromUtf8(client.readAll()).trimmed();
}

} // namespace coppice::test
