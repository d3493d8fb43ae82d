#include "core/formats/sql/sql_grammar.h"

#include <QRegularExpression>

namespace coppice {
namespace {

QString enclosed(const QString& text, QChar open, QChar close) {
    return open + QString(text).replace(close, QString(2, close)) + close;
}

QString inSingleQuotes(const QString& text) {
    return enclosed(text, '\'', '\'');
}

QString inBackticks(const QString& name) {
    return enclosed(name, '`', '`');
}

QString backslashed(const QString& text, QChar quote) {
    return quote +
           QString(text)
               .replace('\\', "\\\\")
               .replace(quote, QString('\\') + quote)
               .replace('\n', "\\n")
               .replace('\r', "\\r") +
           quote;
}

/// The text in pieces: each match of `awkward` is one, and so is what lies between them.
QStringList piecesOf(const QString& text, const QRegularExpression& awkward, QString (*plain)(const QString&),
                     QString (*coded)(const QString&)) {
    QStringList pieces;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : awkward.globalMatch(text)) {
        if (match.capturedStart() > done)
            pieces << plain(text.mid(done, match.capturedStart() - done));
        pieces << coded(match.captured());
        done = match.capturedEnd();
    }
    if (done < text.size() || pieces.isEmpty())
        pieces << plain(text.mid(done));
    return pieces;
}

/// Spark would expand ${name}.
QString sparkString(const QString& text) {
    return backslashed(text, '\'').replace("${", "$\\u007b");
}

/// What a backslash means depends on the server's sql_mode, and a connection may be unable to carry emoji, so both are
/// written as bytes.
QString mySqlString(const QString& text) {
    static const QRegularExpression awkward(R"([\\\x00-\x1f\x{10000}-\x{10ffff}]+)");
    if (text.toUtf8().size() == text.size() && !text.contains(awkward))
        return inSingleQuotes(text);
    // A bare piece would have the connection's collation, which CONCAT cannot join with that of the others.
    const auto plain = [](const QString& piece) { return QString("_utf8mb4" + inSingleQuotes(piece)); };
    const auto coded = [](const QString& piece) {
        return QString("_utf8mb4 X'" + QString::fromLatin1(piece.toUtf8().toHex()) + '\'');
    };
    const QStringList pieces = piecesOf(text, awkward, plain, coded);
    return pieces.size() == 1 ? pieces.front() : "CONCAT(" + pieces.join(", ") + ')';
}

/// A backslash would swallow a line end, and sqlcmd would obey a line that says GO and expand $(name).
QString sqlServerString(const QString& text) {
    static const QRegularExpression awkward(R"([\x00-\x1f]|\$(?=\())");
    const auto plain = [](const QString& piece) { return QString('N' + inSingleQuotes(piece)); };
    const auto coded = [](const QString& letter) {
        return QStringLiteral("NCHAR(%1)").arg(int{letter.front().unicode()});
    };
    const QStringList pieces = piecesOf(text, awkward, plain, coded);
    return pieces.size() == 1 ? pieces.front() : '(' + pieces.join(" + ") + ')';
}

/// Without an exponent, a fraction would be a DECIMAL.
QString withExponent(double value) {
    const QString text = exactText(value);
    return text.contains('.') && !text.contains('e') ? text + "e0" : text;
}

/// A TIMESTAMP is a moment already, and so is text with a zone.
QString sparkInUtc(const QString& column) {
    return QStringLiteral(
               "CASE WHEN TYPEOF(%1) = 'timestamp' OR CAST(%1 AS STRING) RLIKE ':.*[-+ZUG]' THEN TIMESTAMP_NTZ "
               "'1970-01-01 00:00:00' + "
               "UNIX_MICROS(CAST(%1 AS TIMESTAMP)) * INTERVAL '0.000001' SECOND ELSE CAST(%1 AS TIMESTAMP_NTZ) END")
        .arg(column);
}

/// No type holds a zone, so only text has one. CONVERT_TZ leaves alone what lies outside 1970 to 2038.
QString mySqlInUtc(const QString& column) {
    const QString zone = QStringLiteral("REPLACE(REGEXP_REPLACE(SUBSTR(%1, 17), '^[^+-]+', ''), ':', '')").arg(column);
    return QStringLiteral("(CAST(CONCAT(LEFT(%1, 16), REGEXP_REPLACE(SUBSTR(%1, 17), '[^:.0-9].*', '')) AS "
                          "DATETIME(6)) - INTERVAL "
                          "(60 * CAST(CONCAT(LEFT(%2, 1), '0', SUBSTR(%2, 2, 2)) AS SIGNED) + CAST(CONCAT(LEFT(%2, 1), "
                          "'0', SUBSTR(%2, 4, 2)) AS SIGNED)) MINUTE)")
        .arg(column, zone);
}

const std::vector<SqlGrammar>& sqlGrammars() {
    static const std::vector<SqlGrammar> all = {
        {.dialect = SqlDialect::Ansi,
         .identifier = [](const QString& name) { return enclosed(name, '"', '"'); },
         .string = inSingleQuotes,
         .number = exactText,
         .asDouble = "CAST(%1 AS DOUBLE PRECISION)",
         .asText = "CAST(%1 AS VARCHAR(40))",
         .asDate = "%1",
         .asTime = "%1",
         .castsConstants = false,
         .textColumn = "TRIM(CAST(%1 AS VARCHAR(4000)))",
         // SQLite sorts text after every number, once COALESCE has hidden the column's type from it.
         .holdsText = "COALESCE(%1, 0) > 1.7e308"},
        {.dialect = SqlDialect::Spark,
         .identifier = inBackticks,
         .string = sparkString,
         .number = [](double value) { return QString(exactText(value) + 'D'); },
         .asDouble = "CAST(%1 AS DOUBLE)",
         .asText = "CAST(%1 AS STRING)",
         .asDate = "CAST(%1 AS TIMESTAMP)",
         .asTime = "%1",
         .castsConstants = false,
         .textColumn = "TRIM(CAST(%1 AS STRING))",
         .inUtc = sparkInUtc,
         .year = "YEAR(%1)",
         .month = "MONTH(%1)",
         .hour = "HOUR(%1)",
         .daysBetween = "DATEDIFF(%2, %1)"},
        {.dialect = SqlDialect::MySql,
         .identifier = inBackticks,
         .string = mySqlString,
         .number = withExponent,
         .asDouble = "CAST(%1 AS DOUBLE)",
         .asText = "CAST(%1 AS CHAR)",
         .asDate = "CAST(%1 AS DATETIME(6))",
         .asTime = "CAST(%1 AS TIME(6))",
         .textColumn = "TRIM(%1)",
         .inUtc = mySqlInUtc,
         .zoneAdvice = "If such a column is a TIMESTAMP, first run SET time_zone = '+00:00'",
         .exactText = "CAST(CONVERT(%1 USING utf8mb4) AS BINARY)",
         .joined = "CONCAT(%1, CONVERT(%2 USING utf8mb4))",
         .year = "YEAR(%1)",
         .month = "MONTH(%1)",
         .hour = "HOUR(%1)",
         .daysBetween = "DATEDIFF(%2, %1)"},
        {.dialect = SqlDialect::SqlServer,
         .identifier = [](const QString& name) { return enclosed(name, '[', ']'); },
         .string = sqlServerString,
         .number = withExponent,
         .asDouble = "CAST(%1 AS FLOAT)",
         .asText = "CAST(%1 AS NVARCHAR(40))",
         .asDate = "CAST(%1 AS DATETIME2)",
         .asTime = "CAST(%1 AS TIME)",
         // Its comparisons ignore spaces at the end.
         .textColumn = "LTRIM(CAST(%1 AS NVARCHAR(4000)))",
         .inUtc =
             [](const QString& column) {
                 return QString("CAST(SWITCHOFFSET(CAST(" + column + " AS DATETIMEOFFSET), '+00:00') AS DATETIME2)");
             },
         .exactText = "%1 COLLATE Latin1_General_100_BIN2",
         .joined = "(%1 + %2)",
         .year = "YEAR(%1)",
         .month = "MONTH(%1)",
         .hour = "DATEPART(hour, %1)",
         .daysBetween = "DATEDIFF(day, %1, %2)",
         .ln = "LOG(%1)",
         .deepestCase = 10,
         .needsByteOrderMark = true},
        {.dialect = SqlDialect::BigQuery,
         .identifier = [](const QString& name) { return backslashed(name, '`'); },
         .string = [](const QString& text) { return backslashed(text, '\''); },
         .number = exactText,
         .asDouble = "CAST(%1 AS FLOAT64)",
         .asText = "CAST(%1 AS STRING)",
         .asDate = "CAST(%1 AS DATETIME)",
         .asTime = "CAST(%1 AS TIME)",
         // It compares no number with a text, and no TIMESTAMP with a DATETIME.
         .textColumn = "COLLATE(TRIM(CAST(%1 AS STRING)), '')",
         .dateColumn = "CAST(%1 AS DATETIME)",
         .inUtc = [](const QString& column) { return QString("DATETIME(CAST(" + column + " AS TIMESTAMP), 'UTC')"); },
         .year = "EXTRACT(YEAR FROM %1)",
         .month = "EXTRACT(MONTH FROM %1)",
         .hour = "EXTRACT(HOUR FROM %1)",
         .daysBetween = "DATE_DIFF(DATE(%2), DATE(%1), DAY)",
         .needsPlainNames = true}};
    return all;
}

} // namespace

const Keys<SqlDialect>& sqlDialects() {
    static const Keys<SqlDialect> dialects = {{SqlDialect::Ansi, "ansi", QT_TR_NOOP("ANSI")},
                                              {SqlDialect::Spark, "spark", QT_TR_NOOP("Spark")},
                                              {SqlDialect::MySql, "mysql", QT_TR_NOOP("MySQL, MariaDB")},
                                              {SqlDialect::SqlServer, "sqlserver", QT_TR_NOOP("SQL Server")},
                                              {SqlDialect::BigQuery, "bigquery", QT_TR_NOOP("BigQuery")}};
    return dialects;
}

const SqlGrammar& grammarOf(SqlDialect dialect) {
    const auto found = std::ranges::find(sqlGrammars(), dialect, &SqlGrammar::dialect);
    if (found == sqlGrammars().end())
        throw std::logic_error("a dialect has no grammar");
    return *found;
}

} // namespace coppice
