#pragma once

#include "core/data/table.h"

#include <QAbstractTableModel>

namespace coppice {

/// Some rows of a table, in some order, without copying a cell.
class TableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Null `rows` shows all, in the file's order.
    void show(TablePtr table, std::shared_ptr<const Rows> rows = {});
    const TablePtr& table() const { return table_; }
    const std::shared_ptr<const Rows>& rows() const { return rows_; }
    Row rowAt(int position) const { return rows_ ? (*rows_)[position] : static_cast<Row>(position); }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    TablePtr table_;
    QStringList headings_;
    std::shared_ptr<const Rows> rows_;
};

/// The rows in the order of a column. Missing cells come last, and equal ones keep their order.
Rows sortedRows(const Column& column, const Rows& rows, Qt::SortOrder order);

} // namespace coppice
