#pragma once

#include "ui/chart/chart_tab.h"
#include "ui/export/export_request.h"
#include "ui/tree/tree_tab.h"

#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace coppice {

/// The actions that the panels show as buttons.
struct PanelActions {
    QAction* train;
    QAction* keepReference;
    QAction* scoreTable;
    const NodeActions* node;
};

/// The set-up on the left, the tabs in the middle, and on the right the inspector that belongs to the tab.
class Workspace : public QSplitter {
    Q_OBJECT
public:
    enum class Tab : std::uint8_t { Data, Tree, Chart, Rules, Compare };

    Workspace(Document& document, Focus& focus, const PanelActions& actions);
    ~Workspace() override;

    Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
    /// Does nothing if the tab has nothing to show yet.
    void showTab(Tab tab);
    /// Leaves the Data tab for the tree, or else the chart.
    void showResults();
    void findInTree();
    /// What Export offers first.
    Subject subjectInView() const;

private:
    void enableTabs();
    void followTab();

    Document& document_;
    Focus& focus_;
    QTabBar* tabs_;
    QStackedWidget *pages_, *inspectors_;
    TreeTab* tree_;
};

} // namespace coppice
