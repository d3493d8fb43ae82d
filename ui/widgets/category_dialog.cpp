#include "ui/widgets/category_dialog.h"

#include "core/analysis/wording/narrative.h"
#include "core/tree/bands.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>

#include <set>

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

QString CategoryDialog::branchName(int branch) const {
    return (areBins_ ? tr("Bin %1") : tr("Branch %1")).arg(branch + 1);
}

void CategoryDialog::putIn(QTreeWidgetItem* item, int branch) const {
    dynamic_cast<CategoryItem&>(*item).set(BranchField, branchName(branch), branch);
}

CategoryDialog::CategoryDialog(Split split, const Distribution& distribution, ExperimentPtr experiment, QWidget* parent,
                               Groups groups)
    : QDialog(parent), areBins_(groups == Groups::Bins), split_(std::move(split)), experiment_(std::move(experiment)),
      list_(new QTreeWidget), totals_(makeLabel({}, TextStyle::Muted, "branchTotals")),
      destination_(makeCombo(tr("Move the selected categories"), "moveTo")),
      apply_(makeButton(tr("Apply"), "categoriesApply")) {
    setWindowTitle(tr("Categories of %1").arg(distribution.column->name));
    resize(600, 480);
    list_->setObjectName("categories");
    list_->setAccessibleName(tr("Categories"));
    list_->setHeaderLabels({tr("Category"), tr("Rows"), experiment_->target->isRegression() ? tr("Mean") : tr("Rate"),
                            areBins_ ? tr("Bin") : tr("Branch")});
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(NameField, QHeaderView::Stretch);
    QList<QTreeWidgetItem*> items;
    const auto add = [&](const QString& name, int code, const Bar& bar, int branch) {
        auto* item = new CategoryItem;
        item->set(NameField, name, code);
        item->set(RowsField, countText(bar.rows), bar.rows);
        item->set(RateField, rateText(*experiment_, bar.rate()), bar.rate());
        item->set(BranchField, branchName(branch), branch);
        items << item;
        bars_[code] = bar;
    };
    for (std::size_t index = 0; index < distribution.codes.size(); ++index) {
        const int code = distribution.codes[index];
        const int known = branchOfCategory(split_.categories, code);
        add(distribution.column->categories.text(code).simplified(), code, distribution.bars[index],
            known == noBranch ? split_.largestBranch : known);
    }
    if (distribution.missing.rows > 0)
        add(tr("(missing)"), missingCode, distribution.missing, split_.branchOfMissing());
    list_->addTopLevelItems(items);
    for (const Field field : {RowsField, RateField})
        list_->headerItem()->setTextAlignment(field, Qt::AlignRight | Qt::AlignVCenter);
    list_->setSortingEnabled(true);
    list_->sortByColumn(RateField, Qt::AscendingOrder);

    QPushButton* apart = makeButton(
        areBins_ ? tr("A bin each") : tr("A branch each"), "branchEach",
        areBins_ ? tr("Give each of the selected categories a bin of its own, or all if none is selected")
                 : tr("Give each of the selected categories a branch of its own, or all if none is selected"));
    QPushButton* cancel = makeButton(tr("Cancel"), "categoriesCancel");
    apply_->setDefault(true);
    makeColumn(
        this, 16, 10,
        {makeLabel(areBins_
                       ? tr("Select categories and move them to another bin, or to a new one. A double-click moves one "
                            "to the next bin.")
                       : tr("Select categories and move them to another branch, or to a new one. A double-click moves "
                            "one to the next branch.")),
         list_, totals_})
        ->addLayout(makeRow({destination_, apart, nullptr, cancel, apply_}, 8));
    destination_->setMinimumWidth(160);
    refresh();

    connect(list_, &QTreeWidget::itemDoubleClicked, this,
            [this](QTreeWidgetItem* item) { move({item}, (numberIn(item, BranchField) + 1) % split_.branches); });
    connect(destination_, &QComboBox::activated, this, [this](int index) {
        if (index > 0)
            move(list_->selectedItems(), index - 1);
    });
    connect(apart, &QPushButton::clicked, this, &CategoryDialog::separate);
    connect(apply_, &QPushButton::clicked, this, &QDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
}

void CategoryDialog::move(const QList<QTreeWidgetItem*>& items, int branch) {
    for (QTreeWidgetItem* item : items) {
        putIn(item, branch);
        split_.branches = std::max(split_.branches, branch + 1);
    }
    refresh();
}

void CategoryDialog::separate() {
    const bool all = list_->selectedItems().isEmpty();
    QList<QTreeWidgetItem*> items;
    std::set<int> taken;
    for (int index = 0; index < list_->topLevelItemCount(); ++index)
        if (QTreeWidgetItem* item = list_->topLevelItem(index); all || item->isSelected())
            items << item;
        else
            taken.insert(numberIn(item, BranchField));
    int branch = 0;
    for (QTreeWidgetItem* item : items) {
        while (taken.contains(branch))
            ++branch;
        putIn(item, branch++);
    }
    split_.branches = std::max(split_.branches, branch);
    refresh();
}

void CategoryDialog::refresh() {
    std::vector<Bar> branches(split_.branches);
    for (int index = 0; index < list_->topLevelItemCount(); ++index) {
        Bar& branch = branches[numberIn(list_->topLevelItem(index), BranchField)];
        branch = branch + bars_[numberIn(list_->topLevelItem(index), NameField)];
    }
    QStringList totals;
    QStringList destinations = {tr("Move selected to…")};
    for (int branch = 0; branch < split_.branches; ++branch) {
        destinations << branchName(branch);
        if (branches[branch].rows > 0)
            totals << tr("%1: %2 of %3")
                          .arg(branchName(branch), rateText(*experiment_, branches[branch].rate()),
                               rowsText(branches[branch].rows));
    }
    destination_->clear();
    destination_->addItems(destinations << (areBins_ ? tr("A new bin") : tr("A new branch")));
    apply_->setEnabled(totals.size() > 1);
    totals_->setText(totals.size() > 1 ? listText(totals, 6)
                     : areBins_        ? tr("At least two bins are needed.")
                                       : tr("A split needs at least two branches."));
}

Split CategoryDialog::split() const {
    Split moved = split_;
    moved.categories.clear();
    for (int index = 0; index < list_->topLevelItemCount(); ++index)
        moved.categories.push_back(
            {numberIn(list_->topLevelItem(index), NameField), numberIn(list_->topLevelItem(index), BranchField)});
    std::ranges::sort(moved.categories);
    if (moved.categories.front().code == missingCode) {
        moved.missingBranch = moved.categories.front().branch;
        moved.categories.erase(moved.categories.begin());
    } else if (keepsMissingApart(moved)) {
        moved.missingBranch = noBranch; // the node has no missing values to fill a branch with
    }
    return withoutEmptyGroups(std::move(moved));
}

} // namespace coppice
