#include "ui/tree/category_dialog.h"

#include "core/analysis/narrative.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace coppice {
namespace {

enum Field : std::uint8_t { NameField, RowsField, RateField, BranchField };

/// Sorts by the number behind each cell's text. The name's number is the category's code, which is in text order.
class CategoryItem : public QTreeWidgetItem {
public:
    void set(Field field, const QString& text, double value) {
        setText(field, text);
        setData(field, Qt::UserRole, value);
        if (field == RowsField || field == RateField)
            setTextAlignment(field, Qt::AlignRight | Qt::AlignVCenter);
    }
    bool operator<(const QTreeWidgetItem& other) const override {
        const int field = treeWidget()->sortColumn();
        return data(field, Qt::UserRole).toDouble() < other.data(field, Qt::UserRole).toDouble();
    }
};

int numberIn(const QTreeWidgetItem* item, Field field) {
    return item->data(field, Qt::UserRole).toInt();
}

} // namespace

CategoryDialog::CategoryDialog(Split split, const Distribution& distribution, const Experiment& experiment,
                               QWidget* parent)
    : QDialog(parent), split_(std::move(split)), list_(new QTreeWidget), totals_(makeLabel({}, TextStyle::Muted)) {
    setWindowTitle(tr("Categories of %1").arg(distribution.column->name));
    resize(560, 480);
    list_->setObjectName("categories");
    list_->setAccessibleName(tr("Categories"));
    list_->setHeaderLabels(
        {tr("Category"), tr("Rows"), experiment.target->isRegression() ? tr("Mean") : tr("Rate"), tr("Branch")});
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(NameField, QHeaderView::Stretch);
    QList<QTreeWidgetItem*> items;
    for (std::size_t index = 0; index < distribution.codes.size(); ++index) {
        const int code = distribution.codes[index];
        const Bar& bar = distribution.bars[index];
        const int known = branchOfCategory(split_.categories, code);
        const int branch = known == noBranch ? split_.largestBranch : known;
        auto* item = new CategoryItem;
        item->set(NameField, distribution.column->categories.text(code).simplified(), code);
        item->set(RowsField, countText(bar.rows), bar.rows);
        item->set(RateField, rateText(experiment, bar.rate()), bar.rate());
        item->set(BranchField, branchName(branch), branch);
        items << item;
    }
    list_->addTopLevelItems(items);
    for (const Field field : {RowsField, RateField})
        list_->headerItem()->setTextAlignment(field, Qt::AlignRight | Qt::AlignVCenter);
    list_->setSortingEnabled(true);
    list_->sortByColumn(RateField, Qt::AscendingOrder);

    QComboBox* destination = makeCombo(tr("Move the selected categories"), "moveTo", {tr("Move selected to…")});
    for (int branch = 0; branch < split_.branches; ++branch)
        destination->addItem(branchName(branch));
    QPushButton* cancel = makeButton(tr("Cancel"), "categoriesCancel");
    QPushButton* apply = makeButton(tr("Apply"), "categoriesApply");
    apply->setDefault(true);
    makeColumn(this, 16, 10,
               {makeLabel(tr("Double-click a category to change its branch, or select several and move them.")), list_,
                totals_})
        ->addLayout(makeRow({destination, nullptr, cancel, apply}, 8));
    move({}, 0);

    connect(list_, &QTreeWidget::itemDoubleClicked, this,
            [this](QTreeWidgetItem* item) { move({item}, (numberIn(item, BranchField) + 1) % split_.branches); });
    connect(destination, &QComboBox::activated, this, [this, destination](int index) {
        destination->setCurrentIndex(0);
        if (index > 0)
            move(list_->selectedItems(), index - 1);
    });
    connect(apply, &QPushButton::clicked, this, &QDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
}

QString CategoryDialog::branchName(int branch) const {
    return split_.branches > 2 ? tr("Branch %1").arg(branch + 1) : branch == 0 ? tr("Left") : tr("Right");
}

void CategoryDialog::move(const QList<QTreeWidgetItem*>& items, int branch) {
    for (QTreeWidgetItem* item : items)
        dynamic_cast<CategoryItem&>(*item).set(BranchField, branchName(branch), branch);
    std::vector<double> rows(split_.branches);
    for (int index = 0; index < list_->topLevelItemCount(); ++index)
        rows[numberIn(list_->topLevelItem(index), BranchField)] += numberIn(list_->topLevelItem(index), RowsField);
    QStringList totals;
    for (int each = 0; each < split_.branches; ++each)
        totals << branchName(each) + ": " + rowsText(rows[each]);
    totals_->setText(listText(totals, 6));
}

Split CategoryDialog::split() const {
    Split moved = split_;
    moved.categories.clear();
    std::vector<int> used;
    for (int index = 0; index < list_->topLevelItemCount(); ++index) {
        moved.categories.push_back(
            {numberIn(list_->topLevelItem(index), NameField), numberIn(list_->topLevelItem(index), BranchField)});
        used.push_back(moved.categories.back().branch);
    }
    std::ranges::sort(moved.categories);
    if (moved.missingBranch != noBranch)
        used.push_back(moved.missingBranch);
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    if (used.size() < 2)
        return moved;
    const auto renumber = [&](int& branch) {
        branch = static_cast<int>(std::ranges::lower_bound(used, branch) - used.begin());
    };
    for (CategoryRoute& route : moved.categories)
        renumber(route.branch);
    if (moved.missingBranch != noBranch)
        renumber(moved.missingBranch);
    moved.branches = static_cast<int>(used.size());
    return moved;
}

} // namespace coppice
