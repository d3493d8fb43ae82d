#include "ui/data/recipe/condition_dialog.h"

#include "core/recipe/evaluation.h"
#include "core/recipe/tokens.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

namespace coppice {

ConditionDialog::ConditionDialog(Subject subject, QWidget* parent)
    : StepDialog(subject.isHoldout ? tr("Choose the holdout") : tr("Filter rows"), parent),
      subject_(std::move(subject)), columns_(makeCombo(tr("Column"), "conditionColumn")),
      picker_(new RowPicker(subject_.isHoldout, subject_.target, subject_.positive)),
      formula_(new FormulaEdit(subject_.table,
                               tr("Pick rows above, or write a condition such as Age >= 18 AND Job <> 'None'"))) {
    resize(600, 440);
    for (const ColumnPtr& column : subject_.table->columns)
        columns_->addItem(typeMark(column->type), column->name);
    QHBoxLayout* top = makeRow(
        {makeCaption(subject_.isHoldout ? tr("Hold out rows by") : tr("Keep rows by"), TextStyle::Section), columns_},
        10);
    top->setStretch(1, 1);
    body().addLayout(top);
    body().addWidget(picker_, 1);
    body().addWidget(formula_);

    const QStringList named = namesIn(subject_.condition);
    const int first = std::max(0, matchName(subject_.table->names(), named.value(0, subject_.column)));
    columns_->setCurrentIndex(first);
    formula_->setPlainText(subject_.condition);
    formula_->moveCursor(QTextCursor::End);
    picker_->pickFrom(subject_.table, subject_.table->columns[first],
                      named.size() == 1 ? subject_.condition : QString());
    check();
    connect(columns_, &QComboBox::activated, this, [this](int index) {
        formula_->clear();
        picker_->pickFrom(subject_.table, subject_.table->columns[index], {});
    });
    connect(picker_, &RowPicker::picked, formula_, &QPlainTextEdit::setPlainText);
    connect(formula_, &QPlainTextEdit::textChanged, this, &ConditionDialog::check);
}

void ConditionDialog::check() {
    jobs_.cancel();
    formula_->pointAt(nullptr);
    if (condition().isEmpty()) {
        say(subject_.isHoldout ? tr("Pick some rows to hold out.")
                               : tr("Pick some rows to keep, and some to leave out."),
            false, false);
        return;
    }
    try {
        const Formula formula = parseCondition(formula_->toPlainText(), *subject_.table);
        const auto count = [formula, table = subject_.table, others = subject_.otherFilters](Progress& progress) {
            Rows rows = allRows(table->rowCount());
            for (const QString& other : others)
                rows = rowsWhere(parseCondition(other, *table), rows, progress);
            return std::pair(std::ssize(rowsWhere(formula, rows, progress)), std::ssize(rows));
        };
        jobs_.replace(count, [this, warning = formula.warnings.value(0)](auto counts) {
            showCount(counts.first, counts.second, warning);
        });
        allow(outcome());
    } catch (const FormulaError& error) {
        formula_->pointAt(&error);
        refuse(error.problem());
    }
}

void ConditionDialog::showCount(std::int64_t picked, std::int64_t rows, const QString& warning) {
    const QString share = percentText(static_cast<double>(picked) / static_cast<double>(rows), 0);
    const QString text = (subject_.isHoldout ? tr("Holds out %1 of %2 (%3).") : tr("Keeps %1 of %2 (%3)."))
                             .arg(countText(picked), rowsText(rows), share);
    const bool usable = picked > 0 && (picked < rows || !subject_.isHoldout);
    say((text + ' ' + warning).trimmed(), usable, !usable || !warning.isEmpty());
}

} // namespace coppice
