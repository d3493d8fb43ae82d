#pragma once

#include "ui/tree/node_actions.h"
#include "ui/tree/tree_view.h"

#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace coppice {

/// The tree with its controls and its legend.
class TreeTab : public QWidget {
    Q_OBJECT
public:
    TreeTab(Document& document, Focus& focus, const NodeActions& actions);

    void startFinding();

private:
    void refreshControls();

    TreeView* view_;
    QSpinBox* depth_;
    QLineEdit* find_;
    QLabel* found_;
};

} // namespace coppice
