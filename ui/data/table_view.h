#pragma once

#include "ui/data/table_model.h"

#include <QTableView>

namespace coppice {

/// A grid that stays quick at millions of rows.
class TableView : public QTableView {
    Q_OBJECT
public:
    TableView(const QString& name, const char* id);

    TableModel& tableModel() const { return *model_; }
    /// Sizes the columns by their names and first cells.
    void fitColumns();
    /// Scrolls sideways until the column shows.
    void reveal(int column);

Q_SIGNALS:
    void columnChosen(int column);
    void copyRequested();
    void sortRequested(int column);
    /// At a position on the screen.
    void menuRequested(int column, QPoint position);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    TableModel* model_;
};

} // namespace coppice
