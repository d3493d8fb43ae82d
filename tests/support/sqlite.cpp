#include "tests/support/sqlite.h"

#include "core/base/error.h"

#include <QSqlDatabase>
#include <QSqlError>

namespace coppice::test {

QSqlQuery sqliteWith(const Table& table) {
    if (!QSqlDatabase::contains())
        QSqlDatabase::addDatabase("QSQLITE").setDatabaseName(":memory:");
    QSqlQuery query(QSqlDatabase::database());
    QStringList columns;
    for (const ColumnPtr& column : table.columns)
        columns << '"' + QString(column->name).replace('"', "\"\"") +
                       (column->type == ColumnType::Number ? "\" REAL" : "\" TEXT");
    bool loaded = query.exec("DROP TABLE IF EXISTS \"my data\"") &&
                  query.exec("CREATE TABLE \"my data\" (" + columns.join(',') + ')') &&
                  query.prepare("INSERT INTO \"my data\" VALUES (" + QStringList(columns.size(), "?").join(',') + ')');
    for (const Row row : allRows(table.rowCount())) {
        for (const ColumnPtr& column : table.columns)
            query.addBindValue(column->isMissing(row)               ? QVariant()
                               : column->type == ColumnType::Number ? QVariant(column->numbers[row])
                                                                    : column->text(row));
        loaded = loaded && query.exec();
    }
    if (!loaded)
        throw Error(query.lastError().text());
    return query;
}

} // namespace coppice::test
