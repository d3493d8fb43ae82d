#include "ui/scorecard/characteristic_list.h"

#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace coppice {
namespace {

enum ListColumn : std::uint8_t { NameColumn, InformationColumn, PointsColumn };

int featureIn(const QTreeWidgetItem* item) {
    return item->data(NameColumn, Qt::UserRole).toInt();
}

} // namespace

CharacteristicList::CharacteristicList(CardFocus& card) : card_(card) {
    setObjectName("characteristics");
    setAccessibleName(tr("Characteristics"));
    setHeaderLabels({tr("Characteristic"), tr("IV"), tr("Points")});
    headerItem()->setToolTip(InformationColumn,
                             plainTip(tr("Information value: how well the bins alone tell good from bad. Under 0.02 is "
                                         "next to nothing, and over 0.3 is strong.")));
    headerItem()->setToolTip(PointsColumn, plainTip(tr("The fewest and the most points, or why it is left out.")));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideMiddle);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    // Fixed, so that an edit need not measure every line again.
    header()->setSectionResizeMode(QHeaderView::Fixed);
    const auto widthOf = [this](const QString& text) { return fontMetrics().horizontalAdvance(text); };
    setColumnWidth(InformationColumn, std::max(widthOf(fixedText(0, 2)), widthOf(tr("IV")) + 8) + 16);
    setColumnWidth(PointsColumn, std::max(widthOf(tr("%1 to %2").arg("-88", "+88")), widthOf(tr("wrong sign"))) + 14);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    for (const int column : {InformationColumn, PointsColumn})
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);

    for (const auto signal : {&CardFocus::cardChanged, &CardFocus::leftOutChanged, &CardFocus::selectionChanged})
        connect(&card, signal, this, &CharacteristicList::refresh);
    connect(this, &QTreeWidget::itemChanged, this, &CharacteristicList::tick);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            card_.select(featureIn(item));
    });
}

void CharacteristicList::showEvent(QShowEvent* event) {
    QTreeWidget::showEvent(event);
    heldOrder_.clear();
    refresh();
}

void CharacteristicList::keyPressEvent(QKeyEvent* event) {
    // The tick is in the first column, whichever one was clicked.
    if (QTreeWidgetItem* item = currentItem(); item && event->key() == Qt::Key_Space)
        item->setCheckState(NameColumn, item->checkState(NameColumn) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    else
        QTreeWidget::keyPressEvent(event);
}

std::vector<int> CharacteristicList::featuresInOrder() {
    const CardWords& words = *card_.words();
    std::vector<int> features;
    for (const Characteristic& each : words.card().parts().characteristics)
        features.push_back(each.feature);
    for (const LeftOut& each : card_.leftOut())
        features.push_back(each.characteristic.feature);
    if (heldFeatures_ != words.card().features() || !words.experiment().settings.scorecard.characteristics ||
        heldOrder_.size() != features.size()) {
        heldOrder_.clear();
        heldFeatures_.clear();
    }
    return heldOrder_.empty() ? features : heldOrder_;
}

void CharacteristicList::describe(QTreeWidgetItem& item, int feature) const {
    const CardWords& words = *card_.words();
    const Characteristic& each = *card_.characteristic(feature);
    const LeftOut* off = card_.leftOut(feature);
    item.setData(NameColumn, Qt::UserRole, feature);
    item.setCheckState(NameColumn, off ? Qt::Unchecked : Qt::Checked);
    item.setText(NameColumn, readableName(words.name(feature)));
    item.setText(InformationColumn, fixedText(each.binning.informationValue(), 2));
    item.setText(PointsColumn, off ? words.shortReason(*off) : pointRangeText(each));
    for (const int column : {NameColumn, InformationColumn, PointsColumn}) {
        item.setToolTip(column, plainTip(words.name(feature) + (off ? '\n' + words.reason(*off) : QString())));
        item.setData(column, Qt::ForegroundRole, off ? QVariant(currentTheme().muted) : QVariant());
        if (column != NameColumn)
            item.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
}

void CharacteristicList::refresh() {
    if (!isVisible() || !card_.words())
        return;
    card_.needLeftOut();
    const QSignalBlocker quiet(this);
    shownOrder_ = featuresInOrder();
    while (topLevelItemCount() > std::ssize(shownOrder_))
        delete takeTopLevelItem(topLevelItemCount() - 1);
    for (int row = 0; const int feature : shownOrder_) {
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        ++row;
        describe(*item, feature);
        if (card_.selected() && feature == card_.selected()->feature && currentItem() != item)
            setCurrentItem(item);
    }
}

void CharacteristicList::tick(QTreeWidgetItem* item) {
    const bool isWanted = item->checkState(NameColumn) == Qt::Checked;
    const int feature = featureIn(item);
    heldOrder_ = shownOrder_;
    heldFeatures_ = card_.words()->card().features();
    card_.editCharacteristic(isWanted ? tr("Add a characteristic") : tr("Remove a characteristic"), feature,
                             [isWanted](CharacteristicEditor& editor, const Experiment&) {
                                 if (!isWanted)
                                     editor.takeOffCard();
                             });
}

} // namespace coppice
