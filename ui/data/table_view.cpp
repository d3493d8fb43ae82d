#include "ui/data/table_view.h"

#include "core/recipe/preparation.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace coppice {

TableView::TableView(const QString& name, const char* id) : model_(new TableModel(this)) {
    setObjectName(id);
    setAccessibleName(name);
    QTableView::setModel(model_);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setSelectionMode(ContiguousSelection);
    verticalHeader()->setDefaultSectionSize(24);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setResizeContentsPrecision(0);
    horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
    // A header that knows the selection checks every row of a column each time it is drawn.
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setHighlightSections(false);
        header->setSelectionModel(new QItemSelectionModel(model_, header));
    }
    disconnect(horizontalHeader(), &QHeaderView::sectionPressed, this, nullptr);
    disconnect(horizontalHeader(), &QHeaderView::sectionEntered, this, nullptr);
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &TableView::columnChosen);
    horizontalHeader()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(horizontalHeader(), &QWidget::customContextMenuRequested, this, [this](QPoint position) {
        if (const int column = horizontalHeader()->logicalIndexAt(position); column >= 0)
            Q_EMIT menuRequested(column, horizontalHeader()->mapToGlobal(position));
    });
}

void TableView::fitColumns() {
    constexpr int widest = 260;
    const int looked = std::min(model_->rowCount({}), model_->columnCount({}) > 200 ? 3 : 40);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    const QFontMetrics headings(bold);
    for (int column = 0; column < model_->columnCount({}); ++column) {
        int width = headings.horizontalAdvance(model_->table()->columns[column]->name) + 50;
        for (int row = 0; row < looked; ++row)
            width = std::max(width, fontMetrics().horizontalAdvance(model_->index(row, column).data().toString()) + 28);
        setColumnWidth(column, std::clamp(width, 76, widest));
    }
    verticalHeader()->setFixedWidth(
        headings.horizontalAdvance(QString(QString::number(sourceOf(model_->table())->rowCount()).size(), '0')) + 20);
}

void TableView::reveal(int column) {
    doItemsLayout();
    scrollTo(model_->index(std::max(0, rowAt(0)), column));
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    const int column = event->reason() == QContextMenuEvent::Mouse ? columnAt(event->x()) : currentIndex().column();
    if (column >= 0)
        Q_EMIT menuRequested(column, event->globalPos());
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event == QKeySequence::Copy)
        Q_EMIT copyRequested();
    else if (event->key() == Qt::Key_Space && currentIndex().isValid())
        Q_EMIT sortRequested(currentIndex().column());
    else
        QTableView::keyPressEvent(event);
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (current.isValid())
        Q_EMIT columnChosen(current.column());
}

} // namespace coppice
