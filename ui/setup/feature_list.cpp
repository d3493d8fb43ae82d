#include "ui/setup/feature_list.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

#include <QStyledItemDelegate>

namespace coppice {
namespace {

constexpr int detailRole = Qt::AccessibleDescriptionRole;
constexpr int warningRole = Qt::UserRole;

/// Puts a feature's detail at the right, and gives its name all the room that is left.
class FeatureDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        painter->save();
        drawLabel(*painter, option.rect.adjusted(0, 0, -4, 0), index.data(detailRole).toString(), font_,
                  index.data(warningRole).toBool() ? currentTheme().warning : currentTheme().muted, Qt::AlignRight);
        painter->restore();
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        constexpr int tickAndMark = 54;
        QStyledItemDelegate::initStyleOption(option, index);
        const int detail = QFontMetrics(font_).horizontalAdvance(index.data(detailRole).toString());
        option->text =
            option->fontMetrics.elidedText(option->text, Qt::ElideMiddle, option->rect.width() - tickAndMark - detail);
    }

private:
    QFont font_ = drawingFont(11);
};

QString detailOf(const Column& column, const ColumnAdvice& advice) {
    if (advice.exclusion != Exclusion::None)
        return exclusionText(advice.exclusion);
    if (advice.missing > 0)
        return tr("%1 missing")
            .arg(percentText(static_cast<double>(advice.missing) / static_cast<double>(column.size()), 0));
    return column.isCategory() ? plural("%n values", "%n value", column.categories.size()) : QString();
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
    list_->setHeaderHidden(true);
    list_->setItemDelegate(new FeatureDelegate(list_));
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setMinimumHeight(104);
    list_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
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
    for (int index = 0; index < list_->topLevelItemCount(); ++index) {
        const Column& column = *document_.table()->columns[index];
        const auto leak = std::ranges::find(warnings, column.name, &Note::feature);
        const bool leaks = leak != warnings.end();
        QTreeWidgetItem* item = list_->topLevelItem(index);
        item->setCheckState(0, ticked.contains(column.name) ? Qt::Checked : Qt::Unchecked);
        item->setData(0, detailRole, leaks ? tr("leakage?") : detailOf(column, document_.columnAdvice()[index]));
        item->setData(0, warningRole, leaks);
        item->setToolTip(0, plainTip(column.name + '\n' + (leaks ? leak->text : columnTypes().title(column.type))));
        const bool hidden =
            column.name == settings.target || !column.name.contains(search_->text(), Qt::CaseInsensitive);
        if (hidden != item->isHidden())
            item->setHidden(hidden);
    }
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
