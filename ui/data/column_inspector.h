#pragma once

#include "ui/document/focus.h"
#include "ui/widgets/histogram.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>

namespace coppice {

/// Profiles the selected column, split by the target, over the rows that the grid shows.
class ColumnInspector : public QWidget {
    Q_OBJECT
public:
    ColumnInspector(Document& document, Focus& focus, QMenu* columnMenu);

private:
    void refresh();

    Document& document_;
    Focus& focus_;
    QLabel *title_, *scope_, *facts_, *heading_, *key_, *advice_, *notes_;
    Histogram* histogram_;
    QLabel* strength_;
    QWidget* trendRow_;
    QLabel* trendQuestion_;
    QComboBox* trend_;
    /// What is shown, so that other changes to the settings cost nothing.
    std::tuple<ColumnPtr, TargetPtr, int, std::shared_ptr<const Rows>> shown_;
    ShownRows node_;
    Jobs jobs_;
};

} // namespace coppice
