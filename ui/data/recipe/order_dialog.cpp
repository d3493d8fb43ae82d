#include "ui/data/recipe/order_dialog.h"

#include "ui/widgets/controls.h"

namespace coppice {

OrderDialog::OrderDialog(const QString& column, const ValueCounts& counts, const QStringList& earlier, QWidget* parent)
    : StepDialog(tr("Put %1 in order").arg(column), parent) {
    resize(480, 420);
    list_->fill(counts, false);
    if (counts.values.contains(QString()))
        delete list_->takeTopLevelItem(list_->topLevelItemCount() - 1);
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    const QStringList natural = order();
    QPushButton* up = makeFlatButton(tr("Move up"), "moveUp", tr("Alt+Up"));
    QPushButton* down = makeFlatButton(tr("Move down"), "moveDown", tr("Alt+Down"));
    QPushButton* reverse = makeFlatButton(tr("Reverse"), "reverseOrder");
    QPushButton* sort = makeFlatButton(tr("Sort"), "naturalOrder", tr("Like A1, A2, A10, B1"));
    up->setShortcut(Qt::ALT | Qt::Key_Up);
    down->setShortcut(Qt::ALT | Qt::Key_Down);
    body().addWidget(makeLabel(tr("Drag the values into order, lowest first. Models then split the column only between "
                                  "neighbours, and it can be charted as a score.")));
    body().addWidget(list_, 1);
    body().addLayout(makeRow({up, down, nullptr, reverse, sort}, 2));
    arrange(earlier);

    connect(up, &QPushButton::clicked, this, [this] { shift(-1); });
    connect(down, &QPushButton::clicked, this, [this] { shift(1); });
    connect(sort, &QPushButton::clicked, this, [this, natural] { arrange(natural); });
    connect(reverse, &QPushButton::clicked, this, [this] {
        const QStringList now = order();
        arrange({now.rbegin(), now.rend()});
    });
    for (const auto signal : {&QAbstractItemModel::rowsInserted, &QAbstractItemModel::rowsRemoved})
        connect(list_->model(), signal, this, &OrderDialog::describe, Qt::QueuedConnection);
}

/// Values that `order` lacks come last.
void OrderDialog::arrange(const QStringList& order) {
    QList<QTreeWidgetItem*> items = list_->invisibleRootItem()->takeChildren();
    QHash<QString, qsizetype> places;
    for (const QString& value : order)
        places.insert(value, places.size());
    std::ranges::stable_sort(
        items, {}, [&](const QTreeWidgetItem* item) { return places.value(ValueList::valueOf(*item), order.size()); });
    list_->addTopLevelItems(items);
    list_->setCurrentItem(items.value(0));
    describe();
}

void OrderDialog::shift(int by) {
    const int from = list_->indexOfTopLevelItem(list_->currentItem());
    if (from < 0 || from + by < 0 || from + by >= list_->topLevelItemCount())
        return;
    QTreeWidgetItem* item = list_->takeTopLevelItem(from);
    list_->insertTopLevelItem(from + by, item);
    list_->setCurrentItem(item);
}

void OrderDialog::describe() {
    const QStringList values = order();
    if (values.size() < 2)
        refuse(tr("An order needs at least two values."));
    else
        allow(tr("From %1 up to %2.").arg(quoted(values.front()), quoted(values.back())));
}

} // namespace coppice
