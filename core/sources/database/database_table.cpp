#include "core/sources/database/database_table.h"

#include "core/data/limits.h"
#include "core/sources/database/read_only_query.h"
#include "core/sources/sheet_notes.h"

namespace coppice {
namespace {

using DatabaseEngine = DatabaseAddress::Engine;

std::int64_t rowCountOf(Database& database, const QString& from) {
    const std::vector<DeclaredColumn> answer = database.fetch("SELECT COUNT(*) FROM " + from + " t", 1);
    return static_cast<std::int64_t>(answer.at(0).numbers.at(0));
}

/// Leaves room for the models.
std::int64_t rowsThatFit(std::int64_t columns) {
    constexpr std::int64_t bytesPerCell = 3 * sizeof(double);
    const std::int64_t rows = std::min<std::int64_t>(spareMemory() / (bytesPerCell * (columns + 4)), limits::rows);
    return std::max<std::int64_t>(1, static_cast<std::int64_t>(roundToDigits(0.95 * static_cast<double>(rows), 2)));
}

struct Fetched {
    std::vector<DeclaredColumn> columns;
    /// The rows that they are a sample of; 0 if they are all.
    std::int64_t population = 0;
};

Fetched fetchRows(Database& database, const ChosenRows& chosen, std::int64_t sampleRows, Progress& progress,
                  const ReadHints& hints) {
    constexpr std::int64_t previewRows = 200;
    const DatabaseEngine engine = database.address().engine;
    // What stands behind ODBC has no common way to limit or sample rows.
    if (engine == DatabaseEngine::Odbc && sampleRows > 0)
        throw Error(tr("Coppice cannot draw a sample through ODBC. Draw it in the query."), Error::Kind::Usage);
    progress.begin(tr("Running the query"), 1);
    if (engine == DatabaseEngine::Odbc)
        return {database.fetch(chosen.query, hints.startOnly ? previewRows : limits::rows + 1)};
    const QString all = "SELECT * FROM " + chosen.asSubquery() + " t";
    if (hints.startOnly)
        return {database.fetch(all + " LIMIT " + QString::number(previewRows), previewRows)};
    const std::int64_t count = rowCountOf(database, chosen.asSubquery());
    const std::int64_t room = rowsThatFit(std::ssize(database.fetch(all + " LIMIT 0", 0)));
    if (count > room && hints.everyRow && sampleRows == 0)
        throw Error(tr("The %1 of %2 do not fit in memory. Score them in the database with the model's SQL.")
                        .arg(rowsText(count), database.title()));
    const std::int64_t wanted = std::min({count, room, sampleRows > 0 ? sampleRows : count});
    progress.begin(tr("Reading rows"), wanted);
    if (wanted == count)
        return {database.fetch(chosen.query, limits::rows + 1, count)};
    const QString order = engine == DatabaseEngine::Mysql ? " ORDER BY RAND(1) LIMIT " : " ORDER BY random() LIMIT ";
    return {database.fetch(all + order + QString::number(wanted), wanted, wanted), count};
}

} // namespace

ChosenRows chooseRows(Database& database, const ImportOptions& options, const Table* like) {
    if (!options.query.trimmed().isEmpty())
        return {readOnlyQuery(options.query), {}};
    const QStringList names = database.tableNames();
    if (names.isEmpty())
        throw Error(tr("%1 has no table that you may read. Check the database's name.").arg(database.title()));
    int chosen = matchName(names, options.sheet.isEmpty() && like ? like->sheet : options.sheet);
    if (chosen < 0 && !options.sheet.isEmpty())
        throw Error(
            tr("%1 has no table named %2. It has %3.").arg(database.title(), quoted(options.sheet), quotedList(names)));
    if (chosen < 0 && names.size() > 1 && database.address().engine != DatabaseEngine::Sqlite)
        throw Error(tr("%1 has the tables %2. Name one with --sheet, or give a --query.")
                        .arg(database.title(), quotedList(names)),
                    Error::Kind::Usage);
    if (chosen < 0) {
        std::vector<std::int64_t> counts;
        for (const QString& name : names)
            counts.push_back(names.size() > 1 ? rowCountOf(database, database.quotedName(name)) : 0);
        chosen = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
    }
    return {"SELECT * FROM " + database.quotedName(names[chosen]), names[chosen]};
}

Table readDatabase(const QString& address, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    Database database(address, progress);
    const ChosenRows chosen = chooseRows(database, options, hints.like);
    Fetched fetched = fetchRows(database, chosen, options.sampleRows, progress, hints);
    const QStringList binary = database.binaryColumns();
    const QString name = chosen.table.isEmpty() ? tr("Query of %1").arg(database.title()) : chosen.table;
    const std::int64_t rows = fetched.columns.empty() ? 0 : fetched.columns.front().size();
    if (rows == 0)
        throw Error(chosen.table.isEmpty()
                        ? tr("The query gave no rows. Check its conditions.")
                        : tr("The table %1 of %2 has no rows. Choose another.").arg(quoted(name), database.title()));
    if (rows > limits::rows || std::ssize(fetched.columns) > limits::columns)
        requireRoomForCells(Source::fromBytes(name, {}), rows, std::ssize(fetched.columns));
    Table table = tableOfDeclared(Source::fromBytes(name, {}), std::move(fetched.columns), options, progress, hints);
    table.path = database.address().text();
    table.sheet = chosen.table;
    table.title =
        fetched.population == 0 ? name : tr("%1 (a sample of its %2)").arg(name, rowsText(fetched.population));
    if (fetched.population > 0)
        table.notes << (rows == options.sampleRows
                            ? tr("The database drew a random sample of %1 from %2.")
                            : tr("The database drew a random sample of %1, because all %2 would not fit in memory."))
                           .arg(rowsText(rows), rowsText(fetched.population));
    if (!binary.isEmpty())
        table.notes << tr("Left out the columns that hold binary data: %1.").arg(quotedList(binary));
    if (chosen.table.isEmpty())
        return table;
    QStringList others = table.sheets = database.tableNames();
    others.removeAll(chosen.table);
    if (options.sheet.isEmpty() && !others.isEmpty())
        offerSheets(table,
                    tr("Read the table %1. The database also has %2.").arg(quoted(chosen.table), quotedList(others)),
                    others);
    return table;
}

} // namespace coppice
