#pragma once

#include "core/formats/grids/grid.h"
#include "ui/document/document.h"

#include <QTableView>

namespace coppice {

class GridModel;

/// Shows a Grid by rows, sorts it by any column, and copies it for a spreadsheet.
class GridView : public QTableView {
    Q_OBJECT
public:
    GridView(Document& document, const QString& name, const char* id);

    /// `wideColumn` takes the spare width; -1 shares it among all.
    void setGrid(Grid grid, int wideColumn = -1);
    /// For a grid of the same rows and columns. They keep their order, selection and place.
    void updateGrid(Grid grid);
    /// Copied in the shown grid's place. It has the same rows.
    void setCopiedGrid(Grid grid) { copied_ = std::move(grid); }
    /// Until the next setGrid().
    void setColumnShown(int column, bool shown);
    /// The delegate stores what is typed.
    void setEditableColumns(const QList<int>& columns);
    /// With smaller text and margins, for a table that shares its room.
    void makeCompact();
    /// Makes the view exactly as tall as its rows.
    void fitHeightToRows();
    /// Makes each row as tall as the text of its wide column.
    void wrapRows();
    /// Rows are those of the grid, however it is sorted. -1 is none.
    int currentGridRow() const;
    int gridRowOf(const QModelIndex& index) const;
    /// In the order shown.
    std::vector<int> selectedGridRows() const;
    void selectGridRow(int row);
    /// With headings; the selected rows if `selection` and there are several, or else all.
    void copy(bool selection) const;

Q_SIGNALS:
    /// By the analyst.
    void gridRowChosen(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void sortRows();
    void showInOrder(std::vector<int> order);
    void measureColumns();
    void shareWidth();
    void fitVisibleRows();
    int wrappedHeight(int row) const;

    Document& document_;
    GridModel* model_;
    std::optional<Grid> copied_;
    /// Numbers the sorts, so that one that was overtaken is dropped.
    int latestSort_ = 0;
    std::vector<int> neededWidths_;
    int wideColumn_ = -1;
    int headingMargin_ = 26;
    bool fitsHeight_ = false;
    bool wraps_ = false;
    bool updating_ = false;
};

} // namespace coppice
