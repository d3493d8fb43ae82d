#pragma once

#include "ui/data/recipe/formula_edit.h"
#include "ui/data/recipe/row_picker.h"
#include "ui/data/recipe/step_dialog.h"

#include <QComboBox>

namespace coppice {

/// Picks the rows of a filter or a holdout: by ticking, by dragging, or by a formula, which the other two write.
class ConditionDialog : public StepDialog {
    Q_OBJECT
public:
    struct Subject {
        bool isHoldout = false;
        TablePtr table;
        /// The column to start from, unless the condition names one alone.
        QString column;
        QString condition = {};
        /// Only the rows that pass these are counted.
        QStringList otherFilters = {};
        /// Of that table; may be null.
        TargetPtr target = {};
        int positive = 0;
    };

    ConditionDialog(Subject subject, QWidget* parent);

    QString condition() const { return formula_->toPlainText().trimmed(); }

private:
    void check();
    void showCount(std::int64_t picked, std::int64_t rows, const QString& warning);

    Subject subject_;
    QComboBox* columns_;
    RowPicker* picker_;
    FormulaEdit* formula_;
    Jobs jobs_;
};

} // namespace coppice
