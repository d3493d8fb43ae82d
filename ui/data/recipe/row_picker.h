#pragma once

#include "ui/data/recipe/range_histogram.h"
#include "ui/data/recipe/value_list.h"
#include "ui/document/jobs.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QStackedWidget>

namespace coppice {

/// Writes a condition on one column from ticks, or from a range that is dragged.
class RowPicker : public QStackedWidget {
    Q_OBJECT
public:
    /// For a holdout it starts from no rows, or the latest months, and not from all. `target` colours the bars; it may
    /// be null.
    RowPicker(bool forHoldout, TargetPtr target, int positive);

    /// Shows what `condition` picks, which is empty or names only this column of the table.
    void pickFrom(const TablePtr& table, const ColumnPtr& column, const QString& condition);

Q_SIGNALS:
    void picked(const QString& condition);

private:
    struct Study;

    QWidget* valuesPage();
    QWidget* rangePage();
    static Study study(const Table& table, const ColumnPtr& column, const QString& condition, Progress& progress);
    void present(const Study& found, bool isNew);
    void pickValues();
    void pickRange();
    void pickLastMonths(int months);

    bool forHoldout_;
    TargetPtr target_;
    int positive_;
    ColumnPtr column_;
    double latest_ = 0;
    ValueList* values_ = new ValueList;
    QLineEdit* search_ = new QLineEdit;
    RangeHistogram* range_ = new RangeHistogram;
    QCheckBox* missing_ = new QCheckBox;
    QWidget* months_ = new QWidget;
    Jobs jobs_;
};

} // namespace coppice
