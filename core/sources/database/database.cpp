#include "core/sources/database/database.h"

#include "core/data/cells.h"
#include "core/data/dates.h"
#include "core/sources/database/database_worker.h"

#include <QFileInfo>

namespace coppice {
namespace {

/// Gathers one column's cells. Numbers become categories at the first text among them.
class FieldGatherer {
public:
    FieldGatherer(MessageReader& field, std::int64_t expectedRows) : expectedRows_(expectedRows) {
        column_.name = cleanText(field.takeText()).simplified();
        column_.type = field.take<ColumnType>();
        column_.hadZones = field.take<bool>();
    }

    void addNumber(double number) {
        hasNumbers_ |= !std::isnan(number);
        if (column_.type == ColumnType::Category) {
            addCode(std::isnan(number) ? std::string() : exactText(number).toStdString());
            return;
        }
        if (column_.numbers.empty())
            column_.numbers.reserve(expectedRows_);
        column_.numbers.push_back(column_.type == ColumnType::Date && !isDateValue(number) ? missingNumber : number);
    }

    void addText(std::string_view text) {
        if (text.empty()) {
            addNumber(missingNumber);
            return;
        }
        if (std::exchange(column_.type, ColumnType::Category) != ColumnType::Category)
            for (const double number : std::exchange(column_.numbers, {}))
                addNumber(number);
        hasWords_ = hasWords_ || !isMissingMarker(text);
        addCode(text);
    }

    void addBinary() {
        isBinary_ = true;
        addNumber(missingNumber);
    }

    bool isBinary() const { return isBinary_; }

    /// SQLite has no type for dates, and keeps the NA of a file that was imported into a column of numbers.
    DeclaredColumn take(bool isSqlite) {
        if (isSqlite && column_.type == ColumnType::Category && hasNumbers_ && !hasWords_)
            retype(ColumnType::Number, [](std::string_view text) {
                return std::optional(isMissingMarker(text) ? missingNumber : QByteArrayView(text).toDouble());
            });
        else if (isSqlite && column_.type == ColumnType::Category)
            retype(ColumnType::Date, [this](std::string_view text) {
                const DateReadings date = text.size() >= 10 && text[4] == '-' ? readDate(text) : DateReadings();
                column_.hadZones |= date.hasZone;
                return date.dayFirst;
            });
        return std::move(column_);
    }

private:
    void addCode(std::string_view text) {
        if (column_.codes.empty())
            column_.codes.reserve(expectedRows_);
        column_.addText(text);
    }

    /// Unless a text has no value.
    void retype(ColumnType type, const std::function<std::optional<double>(std::string_view)>& valueOf) {
        std::vector<double> values;
        for (int code = 0; code < column_.texts.texts().size(); ++code) {
            const std::optional<double> value = valueOf(column_.texts.texts()[code]);
            if (!value)
                return;
            values.push_back(*value);
        }
        column_.type = type;
        column_.numbers.resize(column_.codes.size());
        std::ranges::transform(std::exchange(column_.codes, {}), column_.numbers.begin(),
                               [&](int code) { return code < 0 ? missingNumber : values[code]; });
        column_.texts = {};
    }

    DeclaredColumn column_;
    std::int64_t expectedRows_;
    bool hasNumbers_ = false, hasWords_ = false, isBinary_ = false;
};

/// Deals the cells of an answer to their columns.
class AnswerReader {
public:
    explicit AnswerReader(std::int64_t expectedRows) : expectedRows_(expectedRows) {}

    /// The event that ends the answer, if it is among these. Its words are then next.
    std::optional<DatabaseEvent> read(MessageReader& events) {
        while (!events.atEnd()) {
            const auto event = events.take<DatabaseEvent>();
            if (event >= DatabaseEvent::Done)
                return event;
            if (event == DatabaseEvent::Field) {
                fields.emplace_back(events, expectedRows_);
                continue;
            }
            FieldGatherer& field = fields.at(cells++ % fields.size());
            if (event == DatabaseEvent::Text)
                field.addText(events.takeText());
            else if (event == DatabaseEvent::Binary)
                field.addBinary();
            else
                field.addNumber(event == DatabaseEvent::Null ? missingNumber : events.take<double>());
        }
        return std::nullopt;
    }

    std::int64_t rows() const { return static_cast<std::int64_t>(cells / std::max<std::size_t>(fields.size(), 1)); }

    std::vector<FieldGatherer> fields;
    std::size_t cells = 0;

private:
    std::int64_t expectedRows_;
};

} // namespace

Database::Database(const QString& address, Progress& progress)
    : address_(DatabaseAddress::of(address)), password_(passwordFor(address_)), progress_(progress),
      worker_(databaseTask(), progress) {
    progress.begin(tr("Connecting"), 1);
    ask(MessageWriter().put(address_.text().toStdString(), password_.toStdString()));
}

QString Database::title() const {
    return address_.engine == DatabaseAddress::Engine::Sqlite ? QFileInfo(address_.name).fileName()
           : address_.name.isEmpty()                          ? address_.text()
                                                              : address_.name;
}

QStringList Database::tableNames() {
    if (tables_.isEmpty()) {
        const std::vector<DeclaredColumn> list = ask(MessageWriter().put(DatabaseRequest::Tables));
        for (std::size_t row = 0; row < list.front().codes.size(); ++row)
            if (list[0].codes[row] >= 0)
                tables_.insert(list[0].texts.texts().text(list[0].codes[row]),
                               list[1].texts.texts().text(list[1].codes[row]));
    }
    return tables_.keys();
}

QString Database::quotedName(const QString& table) {
    tableNames();
    return tables_.value(table);
}

std::vector<DeclaredColumn> Database::fetch(const QString& statement, std::int64_t mostRows,
                                            std::int64_t expectedRows) {
    return ask(MessageWriter().put(DatabaseRequest::Query, statement.toStdString(), mostRows), expectedRows);
}

std::vector<DeclaredColumn> Database::ask(const MessageWriter& request, std::int64_t expectedRows) {
    AnswerReader answer(expectedRows);
    try {
        worker_.send(request.bytes());
        GrowthWatch watch;
        std::int64_t received = 0;
        for (std::optional<DatabaseEvent> end; !end;) {
            const QByteArray message = worker_.receive();
            MessageReader events(message);
            const std::int64_t before = answer.rows();
            end = answer.read(events);
            if (end && end != DatabaseEvent::Done)
                throw failure(*end, fromUtf8(events.takeText()));
            progress_.advance(answer.rows() - before);
            received += message.size();
            if (watch.isDue(received))
                requireMemory(title(), 4 * GrowthWatch::step);
        }
    } catch (const WorkerDied&) {
        throw failure(DatabaseEvent::LostConnection, tr("the driver stopped"));
    }
    std::vector<DeclaredColumn> columns;
    binary_.clear();
    for (FieldGatherer& field : answer.fields) {
        DeclaredColumn column = field.take(address_.engine == DatabaseAddress::Engine::Sqlite);
        if (field.isBinary())
            binary_ << column.name;
        else
            columns.push_back(std::move(column));
    }
    return columns;
}

Error Database::failure(DatabaseEvent event, QString words) const {
    if (!password_.isEmpty())
        words.replace(password_, "…");
    words = words.section("\nLINE ", 0, 0).simplified().left(400);
    if (words.endsWith('.'))
        words.chop(1);
    switch (event) {
    case DatabaseEvent::NoDriver:
        return Error(
            tr("The driver for %1 is not installed. Install the package libqt6sql6-%2.")
                .arg(title(), QStringList{"sqlite", "psql", "mysql", "odbc"}.at(static_cast<int>(address_.engine))));
    case DatabaseEvent::WrongPassword:
        return Error(tr("The server did not accept the user or the password for %1. Check both.").arg(title()));
    case DatabaseEvent::NoConnection:
        return Error(
            tr("Coppice cannot connect to %1: %2. Check its address, and that it is running.").arg(title(), words));
    case DatabaseEvent::LostConnection:
        return Error(tr("The connection to %1 was lost before all rows had come, so none were taken: %2. Try again.")
                         .arg(title(), words));
    default:
        return Error(tr("%1 refused the query: %2.").arg(title(), words));
    }
}

} // namespace coppice
