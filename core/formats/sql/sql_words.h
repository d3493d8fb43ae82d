#pragma once

#include "core/formats/sql/sql_grammar.h"
#include "core/recipe/formula.h"

namespace coppice {

/// Writes names, constants and small expressions in a dialect.
class SqlWords {
public:
    /// With `meetsZones`, a dialect that cannot bring a date to UTC holds every date as seconds since 1970.
    explicit SqlWords(SqlDialect dialect, bool meetsZones = false)
        : grammar_(&grammarOf(dialect)), inSeconds_(meetsZones && !grammar_->inUtc) {}

    const SqlGrammar& grammar() const { return *grammar_; }
    bool datesAreSeconds() const { return inSeconds_; }

    QString identifier(const QString& name) const { return grammar_->identifier(name); }
    /// A full stop separates a schema.
    QString tableName(const QString& name) const;
    QString string(const QString& text) const { return grammar_->string(text); }
    QString number(double value) const { return grammar_->number(value); }
    /// A number, date or time, for the right of > or <=.
    QString limit(ValueType type, double value) const;
    /// The same, to stand anywhere.
    QString constant(ValueType type, double value) const;

    /// These two give conditions, and take a `value` that binds more tightly than a comparison.
    QString isIn(const QString& value, ValueType type, const std::vector<Constant>& constants,
                 bool negated = false) const;
    /// Whether a date or time is before the constant, or with `negated`, is not.
    QString isBefore(const QString& value, ValueType type, double constant, bool negated) const;

    /// The rest take expressions, and give one that needs no brackets.
    /// A column of the database's table as Coppice would read it.
    QString read(const QString& column, const Column& like) const;
    /// For one side of a comparison.
    QString exactText(const QString& text) const;
    QString asDouble(const QString& value) const;
    QString asText(const QString& value) const;
    /// A text as a number, date or time.
    QString parsed(const QString& text, ValueType type) const;
    /// Whether parsed() makes that value of the text.
    bool parses(const QString& text, ValueType type, double value) const;
    QString ln(const QString& value) const;
    QString year(const QString& date) const;
    QString month(const QString& date) const;
    QString hour(const QString& value, ValueType type) const;
    QString daysBetween(const QString& from, const QString& to) const;

private:
    /// SQLite and Spark may hold it as text, with or without its last zeros.
    bool mayBeText(ValueType type) const;

    const SqlGrammar* grammar_;
    bool inSeconds_;
};

} // namespace coppice
