#pragma once

#include "core/data/column.h"

#include <QMap>
#include <QStringList>

#include <optional>

namespace coppice {

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

/// How a file is written. As options, what is unset is worked out from the file.
struct Dialect {
    QString encoding;
    std::optional<char> separator;
    std::optional<char> decimal;
    /// Lines above the header.
    std::optional<int> skipRows;
    std::optional<bool> header;
    std::optional<DateOrder> dateOrder;

    bool operator==(const Dialect&) const = default;
};

struct ImportOptions {
    Dialect dialect;
    /// Cells that are missing in every column.
    QStringList missing;
    QMap<QString, ColumnType> types;
    /// Keeps rows of units, totals and footnotes, and repeated headers.
    bool keepAllRows = false;

    bool operator==(const ImportOptions&) const = default;
};

} // namespace coppice
