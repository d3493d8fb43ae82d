#include "ui/data/table_model.h"

#include "core/base/names.h"
#include "core/base/sort.h"
#include "core/data/shown_values.h"
#include "core/recipe/preparation.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

namespace coppice {

namespace {

QFont missingFont() {
    QFont font = drawingFont(12);
    font.setItalic(true);
    return font;
}

/// The columns' names, with the long ones cut down to where they differ.
QStringList headingsOf(const Table& table) {
    constexpr int letters = 30;
    constexpr int width = 205;
    const QFontMetrics metrics(drawingFont(13, QFont::DemiBold));
    QStringList names;
    for (const ColumnPtr& column : table.columns)
        names << column->name;
    QStringList headings = toldApart(names, letters);
    for (qsizetype column = 0; column < names.size(); ++column)
        if (QString& heading = headings[column]; names[column].size() > letters)
            heading = metrics.elidedText(heading, heading == names[column] ? Qt::ElideMiddle : Qt::ElideRight, width);
    return headings;
}

} // namespace

void TableModel::show(TablePtr table, std::shared_ptr<const Rows> rows) {
    beginResetModel();
    table_ = std::move(table);
    headings_ = table_ ? headingsOf(*table_) : QStringList();
    rows_ = std::move(rows);
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
    // Qt measures a view's height in an int, which more rows than this would overflow.
    constexpr std::int64_t mostRows = 50'000'000;
    return parent.isValid() || !table_
               ? 0
               : static_cast<int>(std::min(mostRows, rows_ ? std::ssize(*rows_) : table_->rowCount()));
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || !table_ ? 0 : table_->columnCount();
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    constexpr int longestShown = 500;
    if (!index.isValid())
        return {};
    const Column& column = *table_->columns[index.column()];
    const Row row = rowAt(index.row());
    const bool missing = column.isMissing(row);
    switch (role) {
    case Qt::DisplayRole:
        return missing ? tr("missing") : shownCell(column, row).left(longestShown).simplified();
    case Qt::ToolTipRole:
        return column.hasLabels() ? plainTip(column.text(row).left(longestShown)) : QVariant();
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case Qt::ForegroundRole:
        return missing ? currentTheme().warning : QVariant();
    case Qt::FontRole:
        return missing ? missingFont() : QVariant();
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount({}) : columnCount({})))
        return {};
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole         ? QString::number(sourceRow(*table_, rowAt(section)) + 1)
               : role == Qt::TextAlignmentRole ? static_cast<int>(Qt::AlignRight | Qt::AlignVCenter)
                                               : QVariant();
    const Column& column = *table_->columns[section];
    switch (role) {
    case Qt::DisplayRole:
        return headings_[section];
    case Qt::DecorationRole:
        return typeMark(column.type);
    case Qt::ToolTipRole:
        return plainTip((column.name + '\n' + table_->labels.value(column.name)).trimmed() + '\n' +
                        columnTypes().title(column.type));
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter |
                                (column.type == ColumnType::Number ? Qt::AlignRight : Qt::AlignLeft));
    default:
        return {};
    }
}

Rows sortedRows(const Column& column, const Rows& rows, Qt::SortOrder order) {
    const double sign = order == Qt::AscendingOrder ? 1 : -1;
    Buffer<Keyed> present;
    Rows missing;
    for (const Row row : rows) {
        if (column.isMissing(row))
            missing.push_back(row);
        else
            present.push_back({sign * (column.isCategory() ? column.codes[row] : column.numbers[row]), row});
    }
    sortByValue(present);
    Rows sorted(present.size());
    std::ranges::transform(present, sorted.begin(), &Keyed::index);
    sorted.insert(sorted.end(), missing.begin(), missing.end());
    return sorted;
}

} // namespace coppice
