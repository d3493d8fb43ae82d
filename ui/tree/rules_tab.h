#pragma once

#include "ui/tree/node_actions.h"
#include "ui/widgets/grid_view.h"

#include <QLabel>

namespace coppice {

/// One row per leaf, selected together with the tree.
class RulesTab : public QWidget {
    Q_OBJECT
public:
    RulesTab(Document& document, Focus& focus, const NodeActions& actions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void followSelection();

    Document& document_;
    Focus& focus_;
    QLabel* caption_;
    GridView* grid_;
    /// The leaf in each row of the grid; empty while it is out of date.
    std::vector<int> leaves_;
};

} // namespace coppice
