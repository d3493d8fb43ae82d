#include "ui/data/data_tab.h"

#include "core/analysis/study/targets.h"
#include "core/formats/grids/spreadsheet_text.h"
#include "core/recipe/preparation.h"
#include "core/tree/conditions.h"
#include "core/tree/router.h"
#include "ui/data/recipe/recipe_bar.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QScrollBar>

namespace coppice {
namespace {

/// A block of the grid as a spreadsheet pastes it. Whole columns come with their names.
QString blockText(const Table& table, const Rows* rows, const QRect& block, bool withNames, Progress& progress) {
    progress.begin(tr("Copying"), block.height());
    std::string text;
    for (int position = block.top() - (withNames ? 1 : 0); position <= block.bottom(); ++position) {
        for (int index = block.left(); index <= block.right(); ++index) {
            const Column& column = *table.columns[index];
            const QString cell =
                position < block.top() ? column.name : column.text(rows ? (*rows)[position] : position);
            appendCell(text, cell.toStdString(), '\t');
            text += index < block.right() ? '\t' : '\n';
        }
        progress.advance();
    }
    text.pop_back();
    return QString::fromStdString(text);
}

} // namespace

DataTab::DataTab(Document& document, Focus& focus, RecipeActions& actions)
    : document_(document), focus_(focus), view_(new TableView(tr("Data"), "dataGrid")), filterBar_(new QWidget),
      filterText_(makeLabel({}, TextStyle::Body, "rowFilter")), rowBar_(new RowBar(document, focus, *view_)) {
    QPushButton* showAll = makeButton(tr("Show all rows"), "showAllRows");
    QHBoxLayout* bar = makeRow({filterText_, showAll});
    bar->setStretch(0, 1);
    bar->setContentsMargins(12, 6, 12, 6);
    filterBar_->setLayout(bar);
    makeColumn(this, 0, 0, {new RecipeBar(document, actions), filterBar_, view_, rowBar_})->setStretchFactor(view_, 1);
    filterBar_->hide();
    view_->setFrameShape(QFrame::NoFrame);
    QHeaderView* header = view_->horizontalHeader();
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);

    connect(&document, &Document::tableChanged, this, &DataTab::showTable);
    connect(&document, &Document::analysisChanged, this, [this] {
        if (filter_)
            showAllRows();
    });
    connect(&focus, &Focus::rowsRequested, this, &DataTab::showNode);
    connect(showAll, &QPushButton::clicked, this, &DataTab::showAllRows);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &DataTab::arrangeRows);
    connect(view_, &TableView::columnChosen, this, &DataTab::selectColumn);
    connect(view_, &TableView::menuRequested, this, [this, menu = actions.columnMenu()](int column, QPoint position) {
        // Without a current cell, the grid would choose its first column when the menu hands the focus back.
        view_->selectionModel()->setCurrentIndex(view_->model()->index(std::max(0, view_->rowAt(0)), column),
                                                 QItemSelectionModel::NoUpdate);
        selectColumn(column);
        menu->popup(position);
    });
    connect(&actions, &RecipeActions::columnAdded, view_, &TableView::reveal);
    connect(view_, &TableView::copyRequested, this, &DataTab::copySelection);
    connect(view_, &TableView::sortRequested, this, [header](int column) {
        const bool ascending =
            header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
        header->setSortIndicator(column, ascending ? Qt::DescendingOrder : Qt::AscendingOrder);
    });
    connect(&jobs_, &Jobs::failed, &document, &Document::failed);
}

void DataTab::showTable() {
    filter_.reset();
    filterBar_->hide();
    Q_EMIT focus_.rowsShown({});
    view_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    jobs_.cancel();
    const int scrolled = view_->horizontalScrollBar()->value();
    const TablePtr before = view_->tableModel().table();
    view_->tableModel().show(document_.table());
    view_->fitColumns();
    if (before && sourceOf(before) == sourceOf(document_.table())) {
        view_->doItemsLayout();
        view_->horizontalScrollBar()->setValue(scrolled);
    }
}

void DataTab::selectColumn(int column) {
    const qsizetype own = document_.table()->names().indexOf(view_->tableModel().table()->columns[column]->name);
    if (own >= 0)
        focus_.selectColumn(static_cast<int>(own));
}

void DataTab::showNode(int node) {
    filter_ = document_.analysis();
    node_ = node;
    arrangeRows();
}

void DataTab::showAllRows() {
    filter_.reset();
    arrangeRows();
}

void DataTab::arrangeRows() {
    const TablePtr table = filter_ ? filter_->experiment->table : document_.table();
    const int column = view_->horizontalHeader()->sortIndicatorSection();
    const Qt::SortOrder order = view_->horizontalHeader()->sortIndicatorOrder();
    const auto arrange = [table, column, order, filter = filter_, node = node_](Progress&) {
        const Tree* tree = filter ? filter->tree().get() : nullptr;
        Rows rows = tree ? rowsOfNode(*tree, node, tree->features, knownRows(*filter->experiment->target))
                         : allRows(table->rowCount());
        const bool sorted = column >= 0 && column < table->columnCount();
        return std::make_shared<const Rows>(sorted ? sortedRows(*table->columns[column], rows, order)
                                                   : std::move(rows));
    };
    jobs_.replace(arrange, [this, table](const std::shared_ptr<const Rows>& rows) {
        const int current = view_->currentIndex().column();
        view_->tableModel().show(table, rows);
        if (view_->hasFocus() && current >= 0) {
            const QSignalBlocker quiet(view_);
            view_->selectionModel()->setCurrentIndex(view_->model()->index(0, current), QItemSelectionModel::NoUpdate);
        }
        filterBar_->setVisible(filter_ != nullptr);
        Q_EMIT focus_.rowsShown(filter_ ? ShownRows{filter_, node_, rows} : ShownRows());
        if (filter_)
            filterText_->setText(tr("Node %1, training and holdout, %2: %3")
                                     .arg(QString::number(filter_->tree()->number(node_)), rowsText(rows->size()),
                                          ruleText(*filter_->tree(), node_,
                                                   {.mostCategories = 5, .names = focus_.style().columnNames})));
    });
}

void DataTab::copySelection() {
    constexpr std::int64_t mostCells = 25'000'000;
    const QItemSelection selection = view_->selectionModel()->selection();
    if (selection.isEmpty())
        return;
    QRect block;
    for (const QItemSelectionRange& range : selection)
        block |= QRect(range.left(), range.top(), range.width(), range.height());
    if (std::int64_t{block.width()} * block.height() > mostCells) {
        Q_EMIT document_.failed(
            tr("That is more than %1 cells, too many for the clipboard. Select fewer.").arg(countText(mostCells)));
        return;
    }
    const TableModel& model = view_->tableModel();
    const bool withNames = block.height() > 1 && block.height() == model.rowCount({});
    document_.output().start(
        [table = model.table(), rows = model.rows(), block, withNames](Progress& progress) {
            return blockText(*table, rows.get(), block, withNames, progress);
        },
        [](const QString& text) { QApplication::clipboard()->setText(text); });
}

} // namespace coppice
