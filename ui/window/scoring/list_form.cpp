#include "ui/window/scoring/list_form.h"

#include "core/tree/conditions.h"
#include "ui/data/recipe/condition_dialog.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

namespace coppice {

ListForm::ListForm(ListChoices choices, Style style, QWidget* dialog)
    : QObject(dialog), choices_(std::move(choices)), style_(std::move(style)), dialog_(dialog),
      chooseCondition_(makeButton(tr("Choose…"), "chooseListCondition", tr("Pick the rows by ticking or dragging"))),
      tieBreak_(makeCombo(tr("What orders equal scores"), "listTieBreak")),
      control_(makeSpin(tr("Control group"), "listControl", 0, 90, tr("None"))) {
    withoutPositives_->setObjectName("withoutPositives");
    withoutPositives_->setAccessibleName(tr("Leave out the rows that already have the outcome"));
    withoutPositives_->setToolTip(
        plainTip(tr("They already have the outcome, like customers who have left or have bought.")));
    withoutPositives_->setChecked(choices_.order.withoutPositives);
    condition_->setObjectName("listCondition");
    condition_->setAccessibleName(tr("Only rows where"));
    condition_->setPlaceholderText(tr("A condition, such as Age >= 18"));
    condition_->setToolTip(plainTip(tr("It picks the rows of the list, and leaves the model alone.")));
    condition_->setClearButtonEnabled(true);
    condition_->setText(choices_.order.condition);
    chooseCondition_->setEnabled(false);
    tieBreak_->setToolTip(
        plainTip(tr("All rows of a leaf score alike. In a sorted table, their own order is a biased pick.")));
    control_->setSuffix(tr("% of the list, drawn at random"));
    control_->setToolTip(plainTip(tr("These rows are marked in the file. Leave them alone, to learn what the campaign "
                                     "adds.")));
    control_->setValue(qRound(100 * choices_.controlShare));
    buildPicker();

    connect(withoutPositives_, &QCheckBox::toggled, this, [this](bool ticked) {
        choices_.order.withoutPositives = ticked;
        Q_EMIT orderChanged();
    });
    connect(condition_, &QLineEdit::textChanged, this, [this](const QString& text) {
        choices_.order.condition = text.trimmed();
        Q_EMIT orderChanged();
    });
    connect(chooseCondition_, &QPushButton::clicked, this, &ListForm::chooseCondition);
    connect(tieBreak_, &QComboBox::activated, this, [this](int index) {
        choices_.order.tieBreak = tieBreaks_[index];
        Q_EMIT orderChanged();
    });
    connect(control_, &QSpinBox::valueChanged, this, [this](int percent) {
        choices_.controlShare = percent / 100.0;
        Q_EMIT layoutChanged();
    });
}

void ListForm::buildPicker() {
    columns_->setObjectName("listColumns");
    columns_->setAccessibleName(tr("Columns to write"));
    columns_->setToolTip(
        plainTip(tr("Drag a column to move it. The rank, the score and any reason are always written.")));
    columns_->setDragDropMode(QAbstractItemView::InternalMove);
    columns_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    columns_->setUniformItemSizes(true);
    QPushButton* all = makeFlatButton(tr("All"), "allListColumns", tr("Write every column"));
    QPushButton* none = makeFlatButton(tr("None"), "noListColumns", tr("Untick every column"));
    makeColumn(picker_, 0, 4, {columns_})
        ->insertLayout(0, makeRow({makeCaption(tr("Columns"), TextStyle::Section), nullptr, all, none}, 4));
    picker_->setFixedWidth(220);
    connect(all, &QPushButton::clicked, this, [this] { tickAll(true); });
    connect(none, &QPushButton::clicked, this, [this] { tickAll(false); });
    connect(columns_, &QListWidget::itemChanged, this, &ListForm::storeColumns);
    connect(columns_->model(), &QAbstractItemModel::rowsMoved, this, &ListForm::storeColumns);
}

void ListForm::addRowsTo(QFormLayout& form, QWidget* ties) const {
    form.addRow(QString(), withoutPositives_);
    withoutPositives_->hide();
    form.addRow(tr("Only rows where"), makeRow({condition_, chooseCondition_}));
    form.addRow(tr("Equal scores"), tieBreak_);
    form.addRow(tr("At the list’s end"), ties);
    form.addRow(tr("Control group"), control_);
}

std::optional<QStringList> ListForm::columns() const {
    std::optional<QStringList> present = choices_.columns;
    if (present)
        present->removeIf([this](const QString& name) { return matchName(names_, name) < 0; });
    return present;
}

QStringList ListForm::absentColumns() const {
    QStringList absent = choices_.columns.value_or(QStringList());
    absent.removeIf([this](const QString& name) { return matchName(names_, name) >= 0; });
    return absent;
}

void ListForm::offer(const Analysis& analysis, const ScoredRows& scored) {
    prepared_ = scored.prepared();
    chooseCondition_->setEnabled(true);
    offerTieBreaks(analysis, scored);
    if (std::exchange(names_, scored.table().names()) != names_)
        offerColumns();
}

ListChoices ListForm::choicesToKeep() const {
    ListChoices kept = choices_;
    kept.order.withoutPositives = ticksForPart_.value_or(kept.order.withoutPositives);
    return kept;
}

void ListForm::setForAllRows(bool isAll) {
    if (isAll == ticksForPart_.has_value())
        return;
    const QSignalBlocker quiet(this);
    const bool ticked = ticksForPart_.value_or(false);
    ticksForPart_ = isAll ? std::optional(withoutPositives_->isChecked()) : std::nullopt;
    withoutPositives_->setChecked(ticked);
}

void ListForm::showPositives(const Experiment& experiment, std::int64_t count) {
    const QString outcome = dialog_->fontMetrics().elidedText(style_.outcomeText(experiment), Qt::ElideMiddle, 170);
    withoutPositives_->setText(withLiteralAmpersands(
        plural("Leave out the %n with %1", "Leave out the %n with %1", static_cast<double>(count)).arg(outcome)));
    withoutPositives_->setVisible(count > 0);
}

void ListForm::offerTieBreaks(const Analysis& analysis, const ScoredRows& scored) {
    using Kind = TieBreak::Kind;
    tieBreaks_ = {{Kind::TableOrder}, {Kind::Draw}};
    for (const ModelResult& result : analysis.models)
        if (&result != &scored.result())
            tieBreaks_.push_back({Kind::Model, result.name});
    for (const ColumnPtr& column : prepared_->columns)
        if (!column->isCategory() && column->name != scored.experiment().target->column->name)
            tieBreaks_.push_back({Kind::Column, column->name});
    if (std::ranges::count(tieBreaks_, choices_.order.tieBreak) == 0)
        tieBreaks_.push_back(choices_.order.tieBreak);
    tieBreak_->clear();
    for (const TieBreak& each : tieBreaks_) {
        tieBreak_->addItem(each.kind == Kind::TableOrder ? tr("In the table’s order")
                           : each.kind == Kind::Draw     ? tr("In random order")
                           : each.kind == Kind::Model
                               ? tr("By the model %1").arg(quoted(each.name))
                               : tr("Highest %1 first").arg(readableName(style_.columnName(each.name))));
        if (each == choices_.order.tieBreak)
            tieBreak_->setCurrentIndex(tieBreak_->count() - 1);
    }
}

void ListForm::offerColumns() {
    const QSignalBlocker quiet(columns_);
    QStringList listed;
    for (const QString& name : columns().value_or(names_))
        listed << (choices_.columns ? names_[matchName(names_, name)] : name);
    listed.removeDuplicates();
    const qsizetype ticked = listed.size();
    listed << names_;
    listed.removeDuplicates();
    columns_->clear();
    for (const QString& name : listed) {
        auto* item = new QListWidgetItem(readableName(style_.columnName(name)), columns_);
        item->setData(Qt::UserRole, name);
        item->setCheckState(columns_->count() <= ticked ? Qt::Checked : Qt::Unchecked);
    }
}

void ListForm::chooseCondition() {
    auto* dialog =
        new ConditionDialog({.table = prepared_, .column = {}, .condition = choices_.order.condition}, dialog_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { condition_->setText(dialog->condition()); });
    dialog->open();
}

void ListForm::tickAll(bool ticked) {
    {
        const QSignalBlocker quiet(columns_);
        for (int row = 0; row < columns_->count(); ++row)
            columns_->item(row)->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
    }
    storeColumns();
}

void ListForm::storeColumns() {
    QStringList ticked;
    for (int row = 0; row < columns_->count(); ++row)
        if (const QListWidgetItem* item = columns_->item(row); item->checkState() == Qt::Checked)
            ticked << item->data(Qt::UserRole).toString();
    choices_.columns = ticked == names_ ? std::nullopt : std::optional(ticked);
    Q_EMIT layoutChanged();
}

} // namespace coppice
