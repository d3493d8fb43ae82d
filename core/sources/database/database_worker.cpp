#include "core/sources/database/database_worker.h"

#include "core/data/column.h"
#include "core/sources/database/database_address.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QLoggingCategory>
#include <QRegularExpression>
#include <QSqlDatabase>
#include <QSqlDriver>
#include <QSqlError>
#include <QSqlField>
#include <QSqlQuery>
#include <QSqlRecord>

namespace coppice {
namespace {

class DatabaseSession {
    using Engine = DatabaseAddress::Engine;

public:
    /// False if it fails.
    bool open(const DatabaseAddress& address, const QString& password) {
        engine_ = address.engine;
        const QString driver = QStringList{"QSQLITE", "QPSQL", "QMYSQL", "QODBC"}.at(static_cast<int>(engine_));
        database_ = QSqlDatabase::addDatabase(driver);
        if (!database_.isValid())
            return finish(DatabaseEvent::NoDriver);
        describe(address, password);
        if (!database_.open()) {
            static const QRegularExpression denial("password|authentication|^1045$|^1698$|28000|18456",
                                                   QRegularExpression::CaseInsensitiveOption);
            const QSqlError error = database_.lastError();
            const bool denied = error.databaseText().contains(denial) || error.nativeErrorCode().contains(denial);
            return finish(denied ? DatabaseEvent::WrongPassword : DatabaseEvent::NoConnection, error);
        }
        for (const QString& statement : openingStatements())
            if (QSqlQuery query(database_); !query.exec(statement))
                return finish(DatabaseEvent::NoConnection, query.lastError());
        if (engine_ == Engine::Odbc) // it is never committed
            database_.transaction();
        return finish(DatabaseEvent::Done);
    }

    void listTables() {
        for (const char* name : {"name", "sql"})
            events_.put(DatabaseEvent::Field, name, ColumnType::Category, false);
        for (const QString& table : database_.tables(QSql::Tables) + database_.tables(QSql::Views)) {
            // In SQLite and MySQL, a full stop is part of the name and not the end of a schema's.
            const bool hasSchemas = engine_ == Engine::Postgresql || engine_ == Engine::Odbc;
            const QChar mark = engine_ == Engine::Mysql ? '`' : '"';
            putText(table);
            putText(hasSchemas || !table.contains('.')
                        ? database_.driver()->escapeIdentifier(table, QSqlDriver::TableName)
                        : mark + QString(table).replace(mark, QString(2, mark)) + mark);
        }
        finish(DatabaseEvent::Done);
    }

    void run(const QString& statement, std::int64_t mostRows) {
        QSqlQuery query(database_);
        query.setForwardOnly(true);
        query.setNumericalPrecisionPolicy(QSql::HighPrecision);
        if (query.exec(statement)) {
            const std::vector<ColumnType> types = putFields(query.record());
            for (std::int64_t row = 0; row < mostRows && query.next(); ++row) {
                for (int index = 0; index < std::ssize(types); ++index)
                    putCell(query.value(index), types[index]);
                if (events_.isFull())
                    flush();
            }
        }
        // Rows that stop coming look like the end of the result, but for this.
        if (const QSqlError error = query.lastError(); error.isValid())
            finish(isStillConnected() ? DatabaseEvent::Refused : DatabaseEvent::LostConnection, error);
        else
            finish(DatabaseEvent::Done);
    }

private:
    void describe(const DatabaseAddress& address, const QString& password) {
        const bool isMysqlSocket = engine_ == Engine::Mysql && address.host.startsWith('/');
        QStringList options(QStringList{"QSQLITE_OPEN_READONLY", "connect_timeout=15;application_name=Coppice",
                                        "MYSQL_OPT_CONNECT_TIMEOUT=15", "SQL_ATTR_ACCESS_MODE=SQL_MODE_READ_ONLY"}
                                .at(static_cast<int>(engine_)));
        if (isMysqlSocket)
            options << "UNIX_SOCKET=" + address.host;
        if (engine_ == Engine::Postgresql && !address.sslMode.isEmpty())
            options << "sslmode=" + address.sslMode;
        database_.setConnectOptions(options.join(';'));
        database_.setDatabaseName(address.name);
        database_.setHostName(isMysqlSocket ? "localhost" : address.host);
        database_.setPort(address.port > 0 ? address.port : -1);
        database_.setUserName(address.user);
        database_.setPassword(password.isEmpty() && engine_ == Engine::Mysql ? qEnvironmentVariable("MYSQL_PWD")
                                                                             : password);
    }

    /// One transaction that cannot write, so that the count and the rows are of one moment.
    QStringList openingStatements() const {
        if (engine_ == Engine::Postgresql)
            return {"BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY", "SET LOCAL TIME ZONE 'UTC'",
                    "SET LOCAL extra_float_digits = 3", "SELECT setseed(0.5)"};
        if (engine_ == Engine::Mysql)
            return {"SET time_zone = '+00:00'", "START TRANSACTION READ ONLY"};
        return engine_ == Engine::Sqlite ? QStringList{"PRAGMA query_only = 1", "BEGIN"} : QStringList();
    }

    bool isStillConnected() {
        if (engine_ == Engine::Postgresql) // after an error it takes nothing else
            return QSqlQuery(database_).exec("ROLLBACK AND CHAIN");
        return engine_ == Engine::Mysql ? QSqlQuery(database_).exec("SELECT 1") : true;
    }

    /// SQLite's cells have their own types, whatever a column declares.
    ColumnType typeOf(const QSqlField& field) const {
        switch (const int type = engine_ == Engine::Sqlite ? QMetaType::Double : field.metaType().id()) {
        case QMetaType::QDate:
        case QMetaType::QDateTime:
            return ColumnType::Date;
        case QMetaType::QTime:
            return ColumnType::Time;
        default:
            return type == QMetaType::QString || type == QMetaType::Bool || type == QMetaType::QByteArray
                       ? ColumnType::Category
                       : ColumnType::Number;
        }
    }

    std::vector<ColumnType> putFields(const QSqlRecord& record) {
        constexpr int postgresqlMoment = 1184;
        std::vector<ColumnType> types;
        for (int index = 0; index < record.count(); ++index) {
            const QSqlField field = record.field(index);
            events_.put(DatabaseEvent::Field, field.name().toStdString(), types.emplace_back(typeOf(field)),
                        engine_ == Engine::Postgresql && field.typeID() == postgresqlMoment);
        }
        return types;
    }

    void putText(const QString& text) { events_.put(DatabaseEvent::Text, text.toStdString()); }
    void putNumber(double number) {
        events_.put(DatabaseEvent::Number, std::isfinite(number) ? number : missingNumber);
    }

    void putCell(const QVariant& value, ColumnType type) {
        const int stored = value.metaType().id();
        if (value.isNull()) {
            events_.put(DatabaseEvent::Null);
        } else if (stored == QMetaType::QByteArray) {
            events_.put(DatabaseEvent::Binary);
        } else if (type == ColumnType::Date) {
            const QDateTime moment =
                stored == QMetaType::QDate ? value.toDate().startOfDay(Qt::UTC) : value.toDateTime();
            putNumber(moment.isValid() ? static_cast<double>(moment.toMSecsSinceEpoch()) / 1000 : missingNumber);
        } else if (type == ColumnType::Time) {
            putNumber(value.toTime().isValid() ? value.toTime().msecsSinceStartOfDay() / 1000.0 : missingNumber);
        } else if (type == ColumnType::Category || (engine_ == Engine::Sqlite && stored == QMetaType::QString)) {
            putText(stored == QMetaType::Bool ? value.toString().toUpper() : value.toString());
        } else if (const double number = value.toDouble();
                   std::abs(number) < 0x1p53 || stored == QMetaType::Double || !isWhole(value.toString())) {
            putNumber(number);
        } else {
            putText(value.toString());
        }
    }

    static bool isWhole(const QString& text) {
        return std::ranges::all_of(text, [](QChar letter) { return letter.isDigit() || letter == '-'; });
    }

    void flush() {
        sendToParent(events_.bytes());
        events_.clear();
    }

    bool finish(DatabaseEvent event, const QSqlError& error = QSqlError()) {
        events_.put(event, (error.databaseText().isEmpty() ? error.driverText() : error.databaseText()).toStdString());
        flush();
        return event == DatabaseEvent::Done;
    }

    Engine engine_ = Engine::Sqlite;
    QSqlDatabase database_;
    MessageWriter events_;
};

void serveDatabase() {
    // A timestamp without a zone then keeps its clock time, even one that local clocks skipped.
    qputenv("TZ", "UTC");
    QLoggingCategory::setFilterRules(QStringLiteral("*.warning=false"));
    int count = 1;
    std::string name = "coppice";
    char* words = name.data();
    const QCoreApplication application(count, &words);
    MessageReader login(receiveFromParent());
    const DatabaseAddress address = DatabaseAddress::of(fromUtf8(login.takeText()));
    DatabaseSession session;
    if (!session.open(address, fromUtf8(login.takeText())))
        return;
    for (;;) {
        MessageReader request(receiveFromParent());
        if (request.take<DatabaseRequest>() == DatabaseRequest::Tables) {
            session.listTables();
        } else {
            const QString statement = fromUtf8(request.takeText());
            session.run(statement, request.take<std::int64_t>());
        }
    }
}

const WorkerTask servedDatabaseTask("database", serveDatabase);

} // namespace

const WorkerTask& databaseTask() {
    return servedDatabaseTask;
}

} // namespace coppice
