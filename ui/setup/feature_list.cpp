#include "ui/setup/feature_list.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace coppice {
namespace {

QString detailOf(const Column& column, const ColumnAdvice& advice) {
    if (advice.exclusion != Exclusion::None)
        return exclusionText(advice.exclusion);
    if (advice.missing > 0)
        return tr("%1 missing")
            .arg(percentText(static_cast<double>(advice.missing) / static_cast<double>(column.size()), 0));
    return column.isCategory() ? countText(column.categories.size(), tr("value"), tr("values")) : QString();
}

} // namespace

FeatureList::FeatureList(Document& document)
    : document_(document), count_(makeCaption({}, TextStyle::Muted, "featureCount")), search_(new QLineEdit),
      list_(new QTreeWidget) {
    search_->setObjectName("featureSearch");
    search_->setAccessibleName(tr("Search features"));
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    list_->setObjectName("features");
    list_->setAccessibleName(tr("Features"));
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setAllColumnsShowFocus(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setMinimumHeight(104);
    list_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    list_->header()->setStretchLastSection(false);
    list_->header()->setMinimumSectionSize(4);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    QPushButton* all = makeFlatButton(tr("All"), "tickAll", tr("Tick every feature in the list"));
    QPushButton* none = makeFlatButton(tr("None"), "tickNone", tr("Untick every feature in the list"));
    makeColumn(this, 0, 4, {search_, list_})
        ->insertLayout(0, makeRow({makeCaption(tr("Features"), TextStyle::Section), count_, nullptr, all, none}, 4));

    connect(&document, &Document::tableChanged, this, &FeatureList::fill);
    for (const auto signal : {&Document::settingsChanged, &Document::targetAdviceChanged})
        connect(&document, signal, this, &FeatureList::refresh);
    connect(search_, &QLineEdit::textChanged, this, &FeatureList::refresh);
    connect(all, &QPushButton::clicked, this, [this] { tickShown(true); });
    connect(none, &QPushButton::clicked, this, [this] { tickShown(false); });
    connect(list_, &QTreeWidget::itemChanged, this, &FeatureList::store);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            Q_EMIT columnChosen(list_->indexOfTopLevelItem(item));
    });
}

void FeatureList::fill() {
    {
        const QSignalBlocker quietList(list_);
        const QSignalBlocker quietSearch(search_);
        list_->clear();
        search_->clear();
        QList<QTreeWidgetItem*> items;
        for (const ColumnPtr& column : document_.table()->columns) {
            auto* item = items.emplace_back(new QTreeWidgetItem({column->name}));
            item->setIcon(0, typeMark(column->type));
            item->setFont(1, drawingFont(11));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
        list_->addTopLevelItems(items);
    }
    refresh();
}

void FeatureList::refresh() {
    const QSignalBlocker quiet(list_);
    const Settings& settings = document_.settings();
    const QStringList features = settings.features.value_or(QStringList());
    const QSet<QString> ticked(features.begin(), features.end());
    const Notes& warnings = document_.targetAdvice().notes;
    const QFontMetrics metrics(drawingFont(11));
    int detailWidth = 0;
    for (int index = 0; index < list_->topLevelItemCount(); ++index) {
        const Column& column = *document_.table()->columns[index];
        const auto leak = std::ranges::find(warnings, column.name, &Note::feature);
        const QString detail =
            leak != warnings.end() ? tr("leakage?") : detailOf(column, document_.columnAdvice()[index]);
        QTreeWidgetItem* item = list_->topLevelItem(index);
        item->setCheckState(0, ticked.contains(column.name) ? Qt::Checked : Qt::Unchecked);
        item->setText(1, detail);
        // A grey and an amber that read on light and dark alike.
        item->setForeground(1, QColor(leak != warnings.end() ? 0xc96a12 : 0x77838f));
        item->setToolTip(0, plainTip(column.name + '\n' + typeText(column.type)));
        item->setToolTip(1, plainTip(leak != warnings.end() ? leak->text : QString()));
        if (const bool hidden =
                column.name == settings.target || !column.name.contains(search_->text(), Qt::CaseInsensitive);
            hidden != item->isHidden())
            item->setHidden(hidden);
        detailWidth =
            std::max(detailWidth, item->isHidden() || detail.isEmpty() ? 0 : metrics.horizontalAdvance(detail) + 10);
    }
    list_->setColumnWidth(1, detailWidth);
    count_->setText(tr("%1 of %2").arg(countText(features.size()), countText(list_->topLevelItemCount() - 1)));
}

void FeatureList::store() {
    Settings settings = document_.settings();
    QStringList features;
    for (int index = 0; index < list_->topLevelItemCount(); ++index)
        if (const QTreeWidgetItem* item = list_->topLevelItem(index);
            item->checkState(0) == Qt::Checked && item->text(0) != settings.target)
            features << item->text(0);
    settings.features = features;
    document_.setSettings(settings);
}

void FeatureList::tickShown(bool ticked) {
    {
        const QSignalBlocker quiet(list_);
        for (int index = 0; index < list_->topLevelItemCount(); ++index)
            if (QTreeWidgetItem* item = list_->topLevelItem(index); !item->isHidden())
                item->setCheckState(0, ticked ? Qt::Checked : Qt::Unchecked);
    }
    store();
}

} // namespace coppice
