#include "core/sources/database/database_address.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>
#include <QUrl>
#include <QUrlQuery>

#include <mutex>

namespace coppice {
namespace {

struct Permits {
    std::mutex mutex;
    QHash<QString, QString> passwords;
};

Permits& permits() {
    static Permits all;
    return all;
}

void requireNoPassword(const QString& text) {
    static const QRegularExpression password(R"(^\w+:(//)?[^/@]*:.*@|[?&;:]\s*(password|pwd)\s*=)",
                                             QRegularExpression::CaseInsensitiveOption);
    if (password.match(text).hasMatch())
        throw Error(
            tr("A database's address may not hold a password, which others could read. Type it where the window "
               "asks for it, or leave it to the driver: PGPASSWORD, ~/.pgpass, MYSQL_PWD or the ODBC data source."),
            Error::Kind::Usage);
}

} // namespace

bool isServerAddress(const QString& path) {
    static const QRegularExpression start("^(?:(?:postgres|postgresql|mysql|mariadb)://|odbc:)",
                                          QRegularExpression::CaseInsensitiveOption);
    return start.match(path).hasMatch();
}

bool isDatabase(const QString& path) {
    QFile file(path);
    return isServerAddress(path) || (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
                                     file.read(16) == QByteArrayView("SQLite format 3\0", 16));
}

DatabaseAddress DatabaseAddress::of(const QString& text) {
    if (!isServerAddress(text))
        return {Engine::Sqlite, QFileInfo(text).absoluteFilePath()};
    requireNoPassword(text);
    if (const QString source = text.section(':', 1); text.startsWith("odbc:", Qt::CaseInsensitive))
        return {.engine = Engine::Odbc, .name = source.section('@', -1), .user = source.section('@', 0, -2)};
    const QUrl url(text);
    const QUrlQuery query(url);
    const auto item = [&](const char* key) { return query.queryItemValue(key, QUrl::FullyDecoded); };
    const auto isKnown = [](const auto& each) { return QStringList{"host", "socket", "sslmode"}.contains(each.first); };
    if (!url.isValid() || !std::ranges::all_of(query.queryItems(), isKnown))
        throw Error(tr("Write a database's address like postgresql://user@host:port/name. After a question mark it may "
                       "have host, socket and sslmode."),
                    Error::Kind::Usage);
    return {url.scheme().startsWith("postgres") ? Engine::Postgresql : Engine::Mysql,
            url.path().mid(1),
            url.host().isEmpty() ? item("host") + item("socket") : url.host(),
            url.port(0),
            url.userName(),
            item("sslmode")};
}

QString DatabaseAddress::text() const {
    if (engine == Engine::Sqlite || engine == Engine::Odbc)
        return engine == Engine::Sqlite ? name : "odbc:" + (user.isEmpty() ? name : user + '@' + name);
    const auto encoded = [](const QString& part) { return QString::fromLatin1(QUrl::toPercentEncoding(part, "/")); };
    const bool isSocket = host.startsWith('/');
    QStringList items;
    if (isSocket)
        items << (engine == Engine::Postgresql ? "host=" : "socket=") + encoded(host);
    if (!sslMode.isEmpty())
        items << "sslmode=" + encoded(sslMode);
    return (engine == Engine::Postgresql ? "postgresql://" : "mysql://") + (user.isEmpty() ? "" : encoded(user) + '@') +
           (isSocket             ? ""
            : host.contains(':') ? '[' + host + ']'
                                 : host) +
           (port > 0 ? ':' + QString::number(port) : "") + '/' + encoded(name) +
           (items.isEmpty() ? "" : '?' + items.join('&'));
}

void permitConnection(const QString& address, const QString& password) {
    const QString key = DatabaseAddress::of(address).text();
    const std::scoped_lock lock(permits().mutex);
    if (!password.isEmpty() || !permits().passwords.contains(key))
        permits().passwords.insert(key, password);
}

QString passwordFor(const DatabaseAddress& address) {
    const std::scoped_lock lock(permits().mutex);
    if (address.engine != DatabaseAddress::Engine::Sqlite && !permits().passwords.contains(address.text()))
        throw Error(
            tr("Coppice connects to %1 only when you ask it to. Refresh the table, or open it from the database.")
                .arg(address.text()));
    return permits().passwords.value(address.text());
}

} // namespace coppice
