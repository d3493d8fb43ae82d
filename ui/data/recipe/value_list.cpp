#include "ui/data/recipe/value_list.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace coppice {

ValueList::ValueList() {
    setObjectName("values");
    setAccessibleName(tr("Values"));
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->resizeSection(1, 116);
}

void ValueList::fill(const ValueCounts& counts, bool ticks) {
    const QSignalBlocker quiet(this);
    clear();
    QList<QTreeWidgetItem*> items;
    for (int index = 0; index < counts.values.size(); ++index) {
        const QString& value = counts.values[index];
        auto* item = items.emplace_back(new QTreeWidgetItem(
            {value.isEmpty() ? tr("missing") : value.left(200).simplified(), rowsText(counts.rows[index])}));
        item->setData(0, Qt::UserRole, value);
        item->setToolTip(0, plainTip(value.left(500)));
        item->setFlags(item->flags() & ~Qt::ItemIsDropEnabled);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, currentTheme().muted);
        if (value.isEmpty())
            item->setForeground(0, currentTheme().warning);
        if (ticks)
            item->setCheckState(0, counts.marked[index] ? Qt::Checked : Qt::Unchecked);
    }
    addTopLevelItems(items);
}

QStringList ValueList::values(const std::function<bool(const QTreeWidgetItem&)>& wanted) const {
    QStringList found;
    for (int index = 0; index < topLevelItemCount(); ++index)
        if (!wanted || wanted(*topLevelItem(index)))
            found << valueOf(*topLevelItem(index));
    return found;
}

} // namespace coppice
