#include "ui/data/recipe/row_picker.h"

#include "core/data/dates.h"
#include "core/recipe/evaluation.h"
#include "ui/widgets/controls.h"

namespace coppice {

struct RowPicker::Study {
    std::optional<ValueCounts> counts;
    Distribution distribution;
    /// Of all the rows, and of those that are picked.
    ColumnSummary summary;
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    bool picksMissing = false;
};

RowPicker::RowPicker(bool forHoldout, TargetPtr target, int positive)
    : forHoldout_(forHoldout), target_(std::move(target)), positive_(positive) {
    addWidget(new QWidget);
    addWidget(valuesPage());
    addWidget(rangePage());
    QLabel* tooMany = makeLabel(tr("This column has too many values to tick. Write a formula below."), TextStyle::Muted,
                                "tooManyValues");
    tooMany->setAlignment(Qt::AlignCenter);
    addWidget(tooMany);
}

QWidget* RowPicker::valuesPage() {
    search_->setObjectName("valueSearch");
    search_->setAccessibleName(tr("Search values"));
    search_->setPlaceholderText(tr("Search"));
    QPushButton* all = makeFlatButton(tr("All"), "allValues", tr("Tick every value in the list"));
    QPushButton* none = makeFlatButton(tr("None"), "noValues", tr("Untick every value in the list"));
    auto* page = new QWidget;
    makeColumn(page, 0, 6, {values_})->insertLayout(0, makeRow({search_, all, none}, 4));
    for (QPushButton* button : {all, none})
        connect(button, &QPushButton::clicked, this, [this, state = button == all ? Qt::Checked : Qt::Unchecked] {
            const QSignalBlocker quiet(values_);
            for (QTreeWidgetItemIterator item(values_, QTreeWidgetItemIterator::NotHidden); *item; ++item)
                (*item)->setCheckState(0, state);
            pickValues();
        });
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (QTreeWidgetItemIterator item(values_); *item; ++item)
            (*item)->setHidden(!(*item)->text(0).contains(text, Qt::CaseInsensitive));
    });
    connect(values_, &QTreeWidget::itemChanged, this, &RowPicker::pickValues);
    return page;
}

QWidget* RowPicker::rangePage() {
    missing_->setObjectName("withMissing");
    missing_->setText(tr("Also the rows where it is missing"));
    QHBoxLayout* row = makeRow({makeCaption(tr("The last"))}, 2);
    QPushButton* week = makeFlatButton(tr("7 days"), "lastWeek");
    row->addWidget(week);
    connect(week, &QPushButton::clicked, this, [this] {
        range_->setRange((std::floor(latest_ / secondsPerDay) - 6) * secondsPerDay, HUGE_VAL);
        pickRange();
    });
    for (const int months : {1, 3, 6, 12}) {
        QPushButton* button =
            makeFlatButton(plural("%n months", "%n month", months), qPrintable(QString("last%1Months").arg(months)));
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, months] { pickLastMonths(months); });
    }
    row->addStretch(1);
    months_->setLayout(row);
    auto* page = new QWidget;
    makeColumn(page, 0, 8, {range_, months_, missing_, nullptr});
    connect(range_, &RangeHistogram::rangeChanged, this, &RowPicker::pickRange);
    connect(missing_, &QCheckBox::clicked, this, &RowPicker::pickRange);
    return page;
}

RowPicker::Study RowPicker::study(const Table& table, const ColumnPtr& column, const QString& condition,
                                  Progress& progress) {
    constexpr int fewNumbers = 12;
    const Rows all = allRows(table.rowCount());
    const Rows rows = condition.isEmpty() ? all : rowsWhere(parseCondition(condition, table), all, progress);
    Study found;
    found.summary = summarise(*column, 1);
    if (column->type != ColumnType::Date || found.summary.distinct == 0)
        found.counts = countValues(*column, rows, column->hasLabels() ? ValueList::mostValues : fewNumbers);
    for (const Row row : found.counts || column->hasLabels() ? Rows() : rows) {
        found.lowest = std::fmin(found.lowest, column->numbers[row]);
        found.highest = std::fmax(found.highest, column->numbers[row]);
        found.picksMissing |= column->isMissing(row);
    }
    return found;
}

void RowPicker::pickFrom(const TablePtr& table, const ColumnPtr& column, const QString& condition) {
    setCurrentIndex(0);
    const auto work = [table, column, condition, target = target_, positive = positive_](Progress& progress) {
        Study found = study(*table, column, condition, progress);
        if (!found.counts && !column->hasLabels())
            found.distribution = distributionOf(column, allRows(column->size()), target.get(), positive);
        return found;
    };
    jobs_.replace(work, [this, column, isNew = condition.isEmpty()](const Study& found) {
        column_ = column;
        present(found, isNew);
    });
}

void RowPicker::present(const Study& found, bool isNew) {
    constexpr int usualMonths = 6;
    if (found.counts) {
        ValueCounts counts = *found.counts;
        if (isNew && forHoldout_)
            counts.marked.assign(counts.marked.size(), false);
        search_->clear();
        values_->fill(counts, true);
        setCurrentWidget(values_->parentWidget());
        return;
    }
    if (column_->hasLabels()) {
        setCurrentIndex(count() - 1);
        return;
    }
    const bool dates = column_->type == ColumnType::Date;
    latest_ = found.summary.max;
    range_->setOpenEnded(dates && forHoldout_);
    range_->present(found.distribution, target_ && target_->isRegression());
    const double last = dates ? (std::floor(found.highest / secondsPerDay) + 1) * secondsPerDay : found.highest;
    const bool any = found.lowest <= found.highest;
    range_->setRange(any && found.lowest > found.summary.min ? found.lowest : -HUGE_VAL,
                     any && found.highest < latest_ ? last : HUGE_VAL);
    months_->setVisible(dates);
    missing_->setVisible(found.summary.missing > 0);
    missing_->setChecked(found.picksMissing && !(isNew && forHoldout_));
    setCurrentWidget(range_->parentWidget());
    if (isNew && forHoldout_ && dates && startOfLastMonths(latest_, usualMonths) > found.summary.min)
        pickLastMonths(usualMonths);
}

void RowPicker::pickValues() {
    const auto having = [this](Qt::CheckState state) {
        return values_->values([state](const QTreeWidgetItem& item) { return item.checkState(0) == state; });
    };
    Q_EMIT picked(conditionOnValues(*column_, having(Qt::Checked), having(Qt::Unchecked)));
}

void RowPicker::pickRange() {
    const bool unbounded = std::isinf(range_->low()) && std::isinf(range_->high());
    Q_EMIT picked(unbounded && missing_->isHidden()
                      ? QString()
                      : conditionOnRange(*column_, range_->low(), range_->high(), missing_->isChecked()));
}

void RowPicker::pickLastMonths(int months) {
    range_->setRange(startOfLastMonths(latest_, months), HUGE_VAL);
    pickRange();
}

} // namespace coppice
