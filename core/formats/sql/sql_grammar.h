#pragma once

#include "core/formats/sql/sql_dialect.h"

namespace coppice {

/// How one dialect is written. In a pattern, %1 and %2 are expressions, and the whole needs no brackets.
struct SqlGrammar {
    SqlDialect dialect;
    QString (*identifier)(const QString& name);
    QString (*string)(const QString& text);
    QString (*number)(double value);

    const char* asDouble;
    const char* asText;
    const char* asDate;
    const char* asTime;
    /// A constant date or time has to be cast. Otherwise it is left as text, and so may the column be.
    bool castsConstants = true;
    /// A table's column of text, and one of dates, as Coppice would read them.
    const char* textColumn = nullptr;
    const char* dateColumn = "%1";
    /// A table's column of dates with zones, as the date and time in UTC. Null if the dialect cannot say that.
    QString (*inUtc)(const QString& column) = nullptr;
    /// What the analyst must do for that to be right, as a comment.
    const char* zoneAdvice = nullptr;
    /// Text that compares by code point, whatever its collation.
    const char* exactText = "%1";

    /// Two texts joined; NULL if either is.
    const char* joined = "(%1 || %2)";
    /// Whether a column that should hold numbers holds text. Null if its engines would refuse or convert that.
    const char* holdsText = nullptr;

    /// Null where there is no such function, and the date's digits have to do.
    const char* year = nullptr;
    const char* month = nullptr;
    const char* hour = nullptr;
    const char* daysBetween = nullptr;
    const char* ln = "LN(%1)";

    /// How deep CASE can nest; 0 for no limit. A dialect with a limit has CROSS APPLY.
    int deepestCase = 0;
    /// The names of results can hold only letters, digits and underscores.
    bool needsPlainNames = false;
    /// Its tools read a script as UTF-8 only after a byte-order mark.
    bool needsByteOrderMark = false;
};

const SqlGrammar& grammarOf(SqlDialect dialect);

} // namespace coppice
