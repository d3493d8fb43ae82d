#include "ui/setup/feature_list.h"

#include "core/base/names.h"
#include "core/corrections/kinds.h"
#include "core/workflow/reviewing.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

#include <QStyledItemDelegate>

namespace coppice {
namespace {

constexpr int featureHeight = 21;
/// A list with no more than so many needs no search.
constexpr int fewFeatures = 12;
constexpr int detailRole = Qt::AccessibleDescriptionRole;
constexpr int warningRole = Qt::UserRole;
constexpr int columnRole = Qt::UserRole + 1;
/// Its text is read from its start: a label, or a name already cut down to where it differs.
constexpr int labelRole = Qt::UserRole + 2;

/// Puts a feature's detail at the right, and gives its name all the room that is left.
class FeatureDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {1, featureHeight};
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        painter->save();
        drawLabel(*painter, option.rect.adjusted(0, 0, -4, 0), detailIn(option, index), font_,
                  index.data(warningRole).toBool() ? currentTheme().warning : currentTheme().muted, Qt::AlignRight);
        painter->restore();
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        const int detail = QFontMetrics(font_).horizontalAdvance(detailIn(*option, index));
        option->text = option->fontMetrics.elidedText(option->text,
                                                      index.data(labelRole).toBool() ? Qt::ElideRight : Qt::ElideMiddle,
                                                      option->rect.width() - tickAndMark - detail);
    }

private:
    static constexpr int tickAndMark = 54;

    /// It gives way to a name of ordinary length.
    QString detailIn(const QStyleOptionViewItem& option, const QModelIndex& index) const {
        const int room = option.rect.width() - tickAndMark;
        const int name = std::min(option.fontMetrics.horizontalAdvance(index.data().toString()) + 2, 3 * room / 5);
        return QFontMetrics(font_).elidedText(index.data(detailRole).toString(), Qt::ElideRight, room - name);
    }

    QFont font_ = drawingFont(11);
};

QString detailOf(const Column& column, const ColumnAdvice& advice, const Settings& settings,
                 const QStringList& scores) {
    if (column.name == settings.weights.column)
        return tr("weight");
    if (scores.contains(column.name))
        return tr("benchmark");
    if (settings.monotone.contains(column.name))
        return settings.monotone.value(column.name) == Trend::Rising ? tr("only rises") : tr("only falls");
    return advice.exclusion != Exclusion::None ? exclusionText(advice.exclusion) : QString();
}

QString valuesDetailOf(const Column& column, const ColumnAdvice& advice) {
    if (advice.missing > 0)
        return tr("%1 missing")
            .arg(percentText(static_cast<double>(advice.missing) / static_cast<double>(column.size()), 0));
    return column.isCategory() ? plural("%n values", "%n value", column.categories.size()) : QString();
}

/// The corrections that speak against a column.
QHash<QString, const Correction*> reasonsByColumn(const Corrections& review) {
    QHash<QString, const Correction*> reasons;
    for (const Correction& correction : review)
        if (kindOf(correction).setsAside() ||
            (correction.isOn && (correction.kind == possibleLeakKind || correction.kind == repeatedIdentifierKind)))
            reasons.insert(correction.column, &correction);
    return reasons;
}

Qt::CheckState stateOfAll(bool allAreTicked, bool anyIsTicked) {
    return allAreTicked ? Qt::Checked : anyIsTicked ? Qt::PartiallyChecked : Qt::Unchecked;
}

} // namespace

FeatureList::FeatureList(Document& document, const Focus& focus)
    : document_(document), focus_(focus), count_(makeCaption({}, TextStyle::Muted, "featureCount")),
      all_(new QCheckBox), search_(new QLineEdit),
      rank_(makeFlatButton(tr("Sort"), "rankFeatures",
                           tr("Put the features with the highest information value (IV) first: those that, each alone, "
                              "tell the positive class from the rest most clearly."))),
      list_(new QTreeWidget) {
    rank_->setCheckable(true);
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
    all_->setObjectName("tickAll");
    all_->setAccessibleName(tr("All features"));
    all_->setToolTip(
        plainTip(tr("Tick or untick every feature in the list. Features are the columns to predict from.")));
    QLabel* heading = makeCaption(tr("Features"), TextStyle::Section);
    heading->setToolTip(plainTip(tr("The columns to predict from.")));
    QHBoxLayout* top = makeRow({all_, heading, count_, nullptr, rank_}, 4);
    top->setContentsMargins(5, 0, 0, 0); // above the list's own boxes
    QVBoxLayout* rows = makeColumn(this, 0, 2, {search_, list_});
    rows->insertLayout(0, top);
    rows->setStretchFactor(list_, 1);

    connect(&document, &Document::tableChanged, this, &FeatureList::fill);
    connect(&document, &Document::settingsChanged, this, &FeatureList::refresh);
    connect(&document, &Document::targetAdviceChanged, this, &FeatureList::arrange);
    connect(&focus, &Focus::styleChanged, this, [this] {
        if (document_.table() && items_.size() == document_.table()->columnCount())
            refresh();
    });
    connect(rank_, &QPushButton::toggled, this, &FeatureList::arrange);
    connect(search_, &QLineEdit::textChanged, this, &FeatureList::refresh);
    connect(all_, &QCheckBox::clicked, this, &FeatureList::tickShown);
    connect(list_, &QTreeWidget::itemChanged, this, &FeatureList::store);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            Q_EMIT columnChosen(item->data(0, columnRole).toInt());
    });
}

void FeatureList::fill() {
    {
        const QSignalBlocker quietList(list_);
        const QSignalBlocker quietSearch(search_);
        list_->clear();
        search_->clear();
        items_.clear();
        for (const ColumnPtr& column : document_.table()->columns) {
            auto* item = items_.emplace_back(new QTreeWidgetItem({column->name}));
            item->setData(0, columnRole, items_.size() - 1);
            item->setIcon(0, typeMark(column->type));
        }
        list_->addTopLevelItems(items_);
    }
    refresh();
}

void FeatureList::arrange() {
    const TargetAdvice& advice = document_.targetAdvice();
    rank_->setVisible(!advice.target || !advice.target->isRegression());
    QList<QTreeWidgetItem*> order = items_;
    if (rank_->isChecked() && !advice.informationValues.empty())
        std::ranges::stable_sort(order, std::greater(), [&](const QTreeWidgetItem* item) {
            return std::fmax(-1.0, advice.informationValues[item->data(0, columnRole).toInt()]);
        });
    bool inOrder = true;
    for (int place = 0; place < order.size(); ++place)
        inOrder = inOrder && list_->topLevelItem(place) == order[place];
    if (!inOrder) {
        const QSignalBlocker quiet(list_);
        list_->invisibleRootItem()->takeChildren();
        list_->addTopLevelItems(order);
        list_->scrollToTop();
    }
    refresh();
}

void FeatureList::refresh() {
    const QSignalBlocker quiet(list_);
    const Settings& settings = document_.settings();
    const QStringList features = document_.features();
    const QSet<QString> ticked(features.begin(), features.end());
    const TargetAdvice& advice = document_.targetAdvice();
    const QStringList scores = document_.setUp().scoreColumns();
    const Corrections review = reviewOf(settings, document_.advisedTable(), advice);
    const QHash<QString, const Correction*> reasons = reasonsByColumn(review);
    constexpr int nameRoom = 26;
    QStringList shownNames;
    for (const ColumnPtr& column : document_.table()->columns)
        shownNames << focus_.style().columnName(column->name).simplified();
    shownNames = toldApart(shownNames, nameRoom);
    int tickable = 0;
    bool allAreTicked = true;
    for (int index = 0; index < items_.size(); ++index) {
        const Column& column = *document_.table()->columns[index];
        const double value = advice.informationValues.empty() ? missingNumber : advice.informationValues[index];
        QString detail = detailOf(column, document_.columnAdvice()[index], settings, scores);
        const QString shownName = focus_.style().columnName(column.name);
        const QString names = shownName == column.name ? column.name : column.name + '\n' + shownName;
        const Correction* const reason = reasons.value(column.name);
        QStringList tip = {names, reason ? reason->text : columnTypes().title(column.type)};
        // A label needs all of the line.
        const bool isLabelled = shownName != column.name;
        if (const QString values = valuesDetailOf(column, document_.columnAdvice()[index]);
            isLabelled && !values.isEmpty())
            tip << values;
        else if (detail.isEmpty())
            detail = values;
        if (!std::isnan(value))
            tip << tr("Information value %1: %2").arg(fixedText(value, 2), strengthText(value));
        if (rank_->isChecked() && !std::isnan(value))
            detail = tr("IV %1").arg(fixedText(value, 2));
        QTreeWidgetItem* item = items_[index];
        item->setText(0, shownNames[index]);
        const bool isWeight = column.name == settings.weights.column;
        item->setFlags(item->flags().setFlag(Qt::ItemIsUserCheckable, !isWeight));
        item->setCheckState(0, ticked.contains(column.name) && !isWeight ? Qt::Checked : Qt::Unchecked);
        item->setData(0, detailRole, reason ? coppice::tr(kindOf(*reason).title) : detail);
        item->setData(0, labelRole, isLabelled || shownNames[index] != shownName.simplified());
        item->setData(0, warningRole, reason != nullptr && ticked.contains(column.name));
        item->setToolTip(0, plainTip(tip.join('\n')));
        const bool isListed = column.name != settings.target && !document_.columnAdvice()[index].tellsCodesApart;
        tickable += isListed ? 1 : 0;
        const bool hidden = !isListed || !names.contains(search_->text(), Qt::CaseInsensitive);
        allAreTicked &= hidden || isWeight || ticked.contains(column.name);
        if (hidden != item->isHidden())
            item->setHidden(hidden);
    }
    all_->setCheckState(stateOfAll(allAreTicked, !features.isEmpty()));
    search_->setVisible(tickable > fewFeatures || !search_->text().isEmpty());
    count_->setText(tr("%1 of %2").arg(countText(features.size()), countText(tickable)));
    // In a language of long words, the count gives way to the button.
    constexpr int headRoom = 234;
    count_->show();
    QLayoutItem* head = layout()->itemAt(0);
    head->invalidate();
    count_->setVisible(head->minimumSize().width() <= headRoom);
}

void FeatureList::store() {
    QStringList features;
    for (const QTreeWidgetItem* item : items_)
        if (item->checkState(0) == Qt::Checked)
            features << document_.table()->columns[item->data(0, columnRole).toInt()]->name;
    document_.setFeatures(features);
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
