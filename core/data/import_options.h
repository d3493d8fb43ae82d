#pragma once

#include "core/data/column.h"

#include <QMap>
#include <QStringList>

#include <optional>
#include <vector>

namespace coppice {

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

inline const Keys<DateOrder>& dateOrders() {
    static const Keys<DateOrder> orders = {{DateOrder::DayFirst, "dmy", QT_TR_NOOP("Day first (31/12/2024)")},
                                           {DateOrder::MonthFirst, "mdy", QT_TR_NOOP("Month first (12/31/2024)")}};
    return orders;
}

/// How a cell holds a separator, a line end or a quotation mark.
enum class QuoteStyle : std::uint8_t { Double, Backslash, None };

inline const Keys<QuoteStyle>& quoteStyles() {
    static const Keys<QuoteStyle> styles = {
        {QuoteStyle::Double, "double", QT_TR_NOOP(R"(Enclose cells; "" is a quotation mark)")},
        {QuoteStyle::Backslash, "backslash", QT_TR_NOOP(R"(Enclose cells; \" is a quotation mark)")},
        {QuoteStyle::None, "none", QT_TR_NOOP("Are ordinary text")}};
    return styles;
}

/// Two-digit years fall in the hundred years from this one, as POSIX has it.
constexpr int usualFirstYear = 1969;
constexpr int leastFirstYear = 1000;
constexpr int greatestFirstYear = 9900;

/// How a file is written. As options, what is unset is worked out from the file.
struct Dialect {
    QString encoding;
    std::optional<char> separator;
    std::optional<char> decimal;
    /// Lines above the header.
    std::optional<int> skipRows;
    std::optional<bool> header;
    std::optional<DateOrder> dateOrder;
    std::optional<QuoteStyle> quote = {};
    /// Two-digit years fall in the hundred years from this one.
    std::optional<int> firstYear = {};

    bool operator==(const Dialect&) const = default;
};

/// What is taken of the rows that share a key.
enum class Summary : std::uint8_t { Count, Sum, Mean, Latest };

const Keys<Summary>& summaryKinds();

/// The column that tells which file each of a stack's rows came from.
constexpr QLatin1StringView sourceFileColumn("Source file");

/// Another table, whose rows go under a table's own, or whose columns are joined to them.
struct AddedTable {
    enum class Kind : std::uint8_t { Stack, Join };

    Kind kind = Kind::Stack;
    QString path;
    QString sheet = {};
    /// From here to `latestBy`, all is of a join. Added rows are read as the table's own are.
    Dialect dialect = {};
    QStringList ourKeys = {};
    QStringList theirKeys = {};
    /// Without any, a key may not repeat.
    std::vector<Summary> summaries = {};
    /// The column that tells which row is the latest; if empty, it is the last in the file.
    QString latestBy = {};
    /// The rest is set once it is added. This tells its columns from others of their name.
    QString label = {};
    /// Those that it brought.
    QStringList columns = {};
    /// Those that it brought, or that found a match in it.
    std::int64_t rows = 0;

    QString fileName() const;
    /// One of the table's notes, about this.
    QString note(const QString& text) const { return fileName() + ": " + text; }
    bool operator==(const AddedTable&) const = default;
};

/// Added rows come first.
using AddedTables = std::vector<AddedTable>;

struct ImportOptions {
    Dialect dialect;
    /// Cells that are missing in every column.
    QStringList missing;
    QMap<QString, ColumnType> types;
    /// Keeps rows of units, totals and footnotes, and repeated headers.
    bool keepAllRows = false;
    /// Of a workbook, or a database's table; if empty, the one with the largest table.
    QString sheet = {};
    /// Of a database: what to read in place of a table, and how many of its rows to draw at random; 0 for all.
    QString query = {};
    std::int64_t sampleRows = 0;
    AddedTables added = {};

    bool operator==(const ImportOptions&) const = default;
};

/// `options`, with all that `change` sets.
ImportOptions withChange(ImportOptions options, const ImportOptions& change);

/// Another way to read a file, which one of the table's notes offers.
struct ReadingRemedy {
    QString note;
    /// What it does, as a button says it. The command line adds the flags.
    QString title;
    /// Only the options that it sets.
    ImportOptions change;
};

/// The options for another file that is written alike, whose column types and joins come from the first.
inline ImportOptions withoutTypes(ImportOptions options) {
    options.types.clear();
    options.added.clear();
    return options;
}

} // namespace coppice
