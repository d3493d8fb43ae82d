#pragma once

#include "ui/data/recipe/step_dialog.h"
#include "ui/data/recipe/value_list.h"

namespace coppice {

/// Puts a column's values in order, by dragging them or with buttons.
class OrderDialog : public StepDialog {
    Q_OBJECT
public:
    /// `earlier` is the order so far, if any.
    OrderDialog(const QString& column, const ValueCounts& counts, const QStringList& earlier, QWidget* parent);

    QStringList order() const { return list_->values(); }

private:
    void arrange(const QStringList& order);
    void shift(int by);
    void describe();

    ValueList* list_ = new ValueList;
};

} // namespace coppice
