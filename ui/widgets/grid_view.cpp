#include "ui/widgets/grid_view.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/copied_cells.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPointer>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <numeric>

namespace coppice {

class GridModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const Grid& grid() const { return grid_; }
    const std::vector<int>& order() const { return order_; }
    void setGrid(Grid grid) {
        beginResetModel();
        grid_ = std::move(grid);
        order_.resize(grid_.rowCount);
        std::iota(order_.begin(), order_.end(), 0);
        endResetModel();
    }
    void updateGrid(Grid grid) {
        grid_ = std::move(grid);
        Q_EMIT dataChanged(index(0, 0), index(grid_.rowCount - 1, grid_.columnCount() - 1));
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, grid_.columnCount() - 1);
    }
    void setEditable(const QList<int>& columns) { editable_ = columns; }
    void setOrder(std::vector<int> order) {
        beginResetModel();
        order_ = std::move(order);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : grid_.rowCount; }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : grid_.columnCount(); }
    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, editable_.contains(index.column()));
    }
    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid())
            return {};
        if (role == Qt::DisplayRole)
            return grid_.cell(order_[index.row()], index.column()).text;
        return role == Qt::ToolTipRole || role == Qt::TextAlignmentRole
                   ? headerData(index.column(), Qt::Horizontal, role)
                   : QVariant();
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical || section < 0 || section >= grid_.columnCount())
            return {};
        const Grid::Heading& heading = grid_.headings[section];
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignVCenter | (heading.isText ? Qt::AlignLeft : Qt::AlignRight));
        return role == Qt::DisplayRole   ? heading.title
               : role == Qt::ToolTipRole ? plainTip(heading.explanation)
                                         : QVariant();
    }

private:
    Grid grid_;
    std::vector<int> order_;
    QList<int> editable_;
};

GridView::GridView(Document& document, const QString& name, const char* id)
    : document_(document), model_(new GridModel(this)) {
    setObjectName(id);
    setAccessibleName(name);
    QTableView::setModel(model_);
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(26);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(40);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorClearable(true);
    horizontalHeader()->setSortIndicatorShown(true);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &GridView::sortRows);
    connect(this, &QAbstractItemView::clicked, this, [this] { Q_EMIT gridRowChosen(currentGridRow()); });
}

void GridView::setGrid(Grid grid, int wideColumn) {
    const QScopedValueRollback guard(updating_, true);
    wideColumn_ = wideColumn;
    for (int column = 0; column < model_->grid().columnCount(); ++column)
        showColumn(column);
    model_->setGrid(std::move(grid));
    measureColumns();
    sortRows();
}

void GridView::updateGrid(Grid grid) {
    model_->updateGrid(std::move(grid));
    measureColumns();
    shareWidth();
}

void GridView::setColumnShown(int column, bool shown) {
    setColumnHidden(column, !shown);
    measureColumns();
    shareWidth();
}

void GridView::setEditableColumns(const QList<int>& columns) {
    model_->setEditable(columns);
}

void GridView::measureColumns() {
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    neededWidths_.clear();
    for (int column = 0; column < model_->grid().columnCount(); ++column) {
        constexpr int widest = 260;
        const int leastWide = property("compact").toBool() ? 120 : 173;
        const int heading = QFontMetrics(bold).size(0, model_->grid().headings[column].title).width();
        neededWidths_.push_back(
            isColumnHidden(column)
                ? 0
                : std::max(heading + headingMargin_,
                           column == wideColumn_ ? leastWide : std::min(widest, sizeHintForColumn(column) + 6)));
    }
}

void GridView::sortRows() {
    constexpr int sortedAtOnce = 200;
    const Grid& grid = model_->grid();
    const int column = horizontalHeader()->sortIndicatorSection();
    const Qt::SortOrder order = horizontalHeader()->sortIndicatorOrder();
    const int number = ++latestSort_;
    if (column < 0 || column >= grid.columnCount()) {
        std::vector<int> rows(grid.rowCount);
        std::iota(rows.begin(), rows.end(), 0);
        showInOrder(std::move(rows));
    } else if (grid.rowCount <= sortedAtOnce) { // so that it is never seen unsorted
        Progress unwatched;
        showInOrder(sortedGridRows(grid, column, order, unwatched));
    } else {
        shareWidth();
        document_.output().start([=](Progress& progress) { return sortedGridRows(grid, column, order, progress); },
                                 [view = QPointer(this), number](std::vector<int> rows) {
                                     if (view && view->latestSort_ == number)
                                         view->showInOrder(std::move(rows));
                                 });
    }
}

void GridView::showInOrder(std::vector<int> order) {
    const int row = currentGridRow();
    model_->setOrder(std::move(order));
    shareWidth();
    selectGridRow(row);
}

void GridView::makeCompact() {
    setProperty("compact", true);
    verticalHeader()->setDefaultSectionSize(23);
    headingMargin_ = 21;
}

void GridView::fitHeightToRows() {
    fitsHeight_ = true;
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void GridView::wrapRows() {
    wraps_ = true;
    setVerticalScrollMode(ScrollPerPixel);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &GridView::fitVisibleRows);
}

// Only rows in sight are measured, since a tree can have a hundred thousand leaves.
void GridView::fitVisibleRows() {
    for (int row = std::max(0, rowAt(0));
         wraps_ && row < model_->grid().rowCount && rowViewportPosition(row) < viewport()->height(); ++row)
        setRowHeight(row, wrappedHeight(row));
}

int GridView::wrappedHeight(int row) const {
    const QString text = model_->index(row, std::max(0, wideColumn_)).data().toString();
    return fontMetrics().boundingRect(0, 0, columnWidth(wideColumn_) - 26, 0, Qt::TextWordWrap, text).height() + 12;
}

void GridView::shareWidth() {
    const int count = static_cast<int>(neededWidths_.size());
    const int spare = viewport()->width() - std::accumulate(neededWidths_.begin(), neededWidths_.end(), 0);
    for (int column = 0; column < count; ++column)
        setColumnWidth(column, neededWidths_[column] + std::max(0, wideColumn_ < 0         ? (spare + column) / count
                                                                   : column == wideColumn_ ? spare
                                                                                           : 0));
    fitVisibleRows();
    if (fitsHeight_)
        setFixedHeight(horizontalHeader()->sizeHint().height() +
                       model_->grid().rowCount * verticalHeader()->defaultSectionSize() + 2 * frameWidth() +
                       (spare < 0 ? horizontalScrollBar()->sizeHint().height() : 0));
}

int GridView::currentGridRow() const {
    return gridRowOf(currentIndex());
}

int GridView::gridRowOf(const QModelIndex& index) const {
    return index.isValid() ? model_->order()[index.row()] : -1;
}

std::vector<int> GridView::selectedGridRows() const {
    std::vector<bool> selected(model_->order().size());
    for (const QItemSelectionRange& range : selectionModel()->selection())
        std::fill_n(selected.begin() + range.top(), range.height(), true);
    std::vector<int> rows;
    for (std::size_t position = 0; position < selected.size(); ++position)
        if (selected[position])
            rows.push_back(model_->order()[position]);
    return rows;
}

void GridView::selectGridRow(int row) {
    const QScopedValueRollback guard(updating_, true);
    const auto found = std::ranges::find(model_->order(), row);
    if (found == model_->order().end())
        selectionModel()->clear();
    else if (currentGridRow() != row)
        selectionModel()->setCurrentIndex(model_->index(static_cast<int>(found - model_->order().begin()), 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void GridView::copy(bool selection) const {
    std::vector<int> rows = selectedGridRows();
    if (!selection || rows.size() < 2)
        rows = model_->order();
    document_.output().start([grid = copied_.value_or(model_->grid()),
                              rows](Progress& progress) { return CopiedCells(grid, rows, progress); },
                             [&document = document_, count = rows.size()](const CopiedCells& cells) {
                                 cells.putOnClipboard();
                                 Q_EMIT document.announced(plural("Copied %n rows.", "Copied %n row.", count));
                             });
}

void GridView::keyPressEvent(QKeyEvent* event) {
    if (event == QKeySequence::Copy) {
        copy(true);
    } else if (event->key() == Qt::Key_Space && currentIndex().isValid()) {
        const int column = currentIndex().column();
        const bool ascending = horizontalHeader()->sortIndicatorSection() == column &&
                               horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder;
        horizontalHeader()->setSortIndicator(column, ascending ? Qt::DescendingOrder : Qt::AscendingOrder);
    } else {
        QTableView::keyPressEvent(event);
    }
}

void GridView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    shareWidth();
}

void GridView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    // Taking the focus also makes a row current, which is no choice of the analyst's.
    if (!updating_ && current.isValid() && previous.isValid())
        Q_EMIT gridRowChosen(currentGridRow());
}

} // namespace coppice
