#pragma once

#include "core/data/table.h"
#include "core/formats/sql/sql_spellings.h"

#include <QHash>
#include <QSet>

#include <map>

namespace coppice {

/// A model's SELECT. It reads a table like the source file, called t, with the columns that the recipe adds or changes.
/// Like a scored file it has every row, so filters are only stated, unless they are asked for.
class SqlSource {
public:
    enum class Rows : std::uint8_t { All, Filtered };

    /// `used` are columns of `training`. Throws if one of them takes a step that SQL cannot.
    SqlSource(const Table& training, const std::vector<ColumnPtr>& used, const QString& tableName, SqlDialect dialect,
              Rows rows = Rows::All);

    const SqlWords& words() const { return words_; }
    /// One of the used columns. An ordered one holds its ranks.
    QString column(const Column& used) const { return columns_.value(used.name); }
    /// One of the used columns that has labels, as text.
    QString text(const Column& used) const { return texts_.value(used.name, column(used)); }
    /// For the right of > or <=, beside one of the used columns.
    QString limit(const Column& used, double value) const { return words_.limit(valueTypeOf(used), value); }
    /// Whether one of the used columns holds one of these categories.
    QString isIn(const Column& used, const std::vector<int>& codes, bool negated = false) const;

    /// A condition of the recipe's language on the used columns of `training`.
    QString condition(const QString& formula, const Table& training) const;

    /// Gives the table further columns, each a name and a value, which results can then read. Returns how to read them.
    QStringList addStep(const std::vector<std::pair<QString, QString>>& columns);
    /// Selects it after the table's own columns. If one of them has the name, it gets another, with a note.
    void addResult(const QString& name, const QString& value);
    /// The value that was added under that name; empty if none was.
    QString result(const QString& name) const { return values_.value(name); }
    /// In place of select(): just these values, each under its name.
    QString selectOnly(const std::vector<std::pair<QString, QString>>& values) const;
    /// Adds to `notes`, if given, what the analyst should know.
    QString select(QStringList* notes) const;
    /// In place of select(): one row with the number of rows, and under each name, of those that meet its condition.
    QString count(const std::vector<std::pair<QString, QString>>& conditions);

private:
    QString takeName(QString name);
    void addComment(const QString& text);

    SqlWords words_;
    QHash<QString, QString> columns_, texts_, values_;
    /// Of the used categories that come straight from the table.
    std::map<QString, SqlSpellings> spellings_;
    /// In folded case, as most engines compare them.
    QSet<QString> taken_;
    QStringList notes_;
    QString comments_;
    QString results_;
    QString from_;
};

/// A line of comment. Nothing in it can end it, or mean something to a tool that expands variables or splits
/// statements.
QString sqlComment(QString text);

} // namespace coppice
