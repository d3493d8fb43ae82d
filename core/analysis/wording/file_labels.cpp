#include "core/analysis/wording/file_labels.h"

namespace coppice {

Style withFileLabels(Style style, const Table& table) {
    for (const ColumnPtr& column : table.columns)
        if (table.labels.contains(column->name) && !style.columnNames.contains(column->name))
            style.columnNames.insert(column->name, table.labels[column->name]);
    return style;
}

} // namespace coppice
