#pragma once

#include "core/data/column.h"

#include <QMap>
#include <QStringList>

#include <optional>

namespace coppice {

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst };

inline const Keys<DateOrder>& dateOrders() {
    static const Keys<DateOrder> orders = {{DateOrder::DayFirst, "dmy", QT_TR_NOOP("Day first (31/12/2024)")},
                                           {DateOrder::MonthFirst, "mdy", QT_TR_NOOP("Month first (12/31/2024)")}};
    return orders;
}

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

/// The options for another file that is written alike, whose column types come from the first.
inline ImportOptions withoutTypes(ImportOptions options) {
    options.types.clear();
    return options;
}

} // namespace coppice
