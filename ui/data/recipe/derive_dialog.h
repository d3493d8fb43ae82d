#pragma once

#include "core/recipe/recipe.h"
#include "ui/data/recipe/formula_edit.h"
#include "ui/data/recipe/step_dialog.h"
#include "ui/data/table_view.h"
#include "ui/document/jobs.h"

#include <QLineEdit>

namespace coppice {

/// Writes the formula of a new column, and shows its values beside those that they come from.
class DeriveDialog : public StepDialog {
    Q_OBJECT
public:
    /// `table` has the columns that the formula may use. `taken` are the names that the column may not have.
    DeriveDialog(const TablePtr& table, QStringList taken, const Step& step, QWidget* parent);

    Step step() const;
    /// For a formula that makes no column.
    void hideName();

private:
    void check();

    TablePtr table_;
    QStringList taken_;
    QLineEdit* name_ = new QLineEdit;
    QLabel* nameCaption_;
    FormulaEdit* formula_;
    TableView* preview_;
    Jobs jobs_;
};

} // namespace coppice
