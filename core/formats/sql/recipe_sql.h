#pragma once

#include "core/formats/sql/sql_words.h"
#include "core/recipe/preparation.h"

#include <QHash>

namespace coppice {

/// Writes the columns of a prepared table as expressions in those of its source, which the statement calls t.
class RecipeSql {
public:
    /// The table must outlive it.
    RecipeSql(const Table& table, const SqlWords& words);

    /// Whether the source has the column's values, under whatever name, and they need no more than a cast.
    bool isPlain(const Column& column) const;
    /// An ordered column gives its ranks. Throws if the column takes a step that SQL cannot.
    QString valueOf(const Column& column);
    /// Of an ordered column: its text, also where that has no rank.
    QString textOf(const Column& ordered);
    /// The source's column behind a plain one. valueOf() gives a plain column's text as the database spells it.
    const Column& originOf(const Column& plain) const;

    /// The conditions of the filters.
    QStringList filters();

    /// What must follow t in the FROM clause, for the values given so far.
    QString joins() const { return joins_.join(QString()); }
    /// The source's columns with zones among those values.
    const QStringList& zonedColumns() const { return zoned_; }

private:
    /// The last step that made or changed the column, among the first `count`; -1 if none did.
    int lastStepOf(const QString& name, int count) const;
    QString valueBefore(const QString& name, int count);
    QString sourceValue(const QString& name);
    QString spelledValue(const QString& name);
    QString withCodesMissing(const QString& name, const Correction& codes);
    QString correctedValue(const QString& name);
    QString shallow(const QString& value);
    QString after(int index);
    QString rankOf(int index);
    QString withType(int index);

    const Column& inputOf(int index) const { return *table_.preparation->outcomes[index].input; }
    QString input(int index) { return valueBefore(recipe_[index].column, index); }
    QString inputIsIn(int index, const QStringList& values);
    QString inputWithout(int index, const QStringList& values);
    QString inputAsText(int index);

    const Table& table_;
    const Recipe& recipe_;
    SqlWords words_;
    QHash<QString, ColumnPtr> sourceColumns_;
    QStringList joins_;
    /// The names of the values that `joins_` work out.
    QHash<QString, QString> lifted_;
    QStringList zoned_;
};

} // namespace coppice
