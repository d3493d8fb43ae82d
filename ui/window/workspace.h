#pragma once

#include "ui/chart/chart_tab.h"
#include "ui/data/recipe/recipe_actions.h"
#include "ui/tree/tree_tab.h"

#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace coppice {

class DataTab;
class ReviewPanel;
class SidePanel;

/// What an action or a tab needs before it can be used.
enum class Needs : std::uint8_t { Nothing, Table, Analysis, Tree, Segments, HoldoutFile };

bool isMet(Needs needs, const Document& document);

/// The actions that the panels show as buttons.
struct PanelActions {
    QAction* train;
    QAction* holdoutFile;
    QAction* changeRule;
    QAction* copyModel;
    QAction* scoreTable;
    QAction* decideByCutoff;
    QAction* addTables;
    const NodeActions* node;
    RecipeActions* recipe;
};

/// The set-up on the left, the tabs in the middle, and on the right the inspector that belongs to the tab.
class Workspace : public QSplitter {
    Q_OBJECT
public:
    enum class Tab : std::uint8_t { Data, Tree, Chart, Segments, Compare, Validate };

    Workspace(Document& document, Focus& focus, const PanelActions& actions);
    ~Workspace() override;

    /// A tab, with all that goes with it. Its texts are not yet translated.
    struct Page {
        Tab tab;
        const char* title;
        const char* menuText;
        const char* meaning;
        Needs needs;
        QWidget* view;
        /// Null if it has none.
        QWidget* inspector;
        /// The key of what Export offers first.
        std::function<QString()> subject;
    };

    const std::vector<Page>& pages() const { return pages_; }
    Tab tab() const { return current().tab; }
    /// Does nothing if the tab has nothing to show yet.
    void showTab(Tab tab);
    ReviewPanel& review() const { return *review_; }
    /// Review takes the inspector's place until it is closed, or the analyst turns to a node or another tab.
    void showReview(bool shown);
    void toggleReview();
    /// Leaves the Data tab for the tree, or else the chart.
    void showResults();
    /// A row if the Data tab is in view or there is no tree, and otherwise a feature in the tree.
    void startFinding();
    /// Each shows or hides a side panel.
    QList<QAction*> panelSwitches() const { return {showSetup_, showInspector_}; }
    /// What Export offers first.
    QString subjectInView() const { return current().subject(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What the second tab holds for the models of some kinds.
    struct ModelPage {
        bool (*applies)(const ModelResult&);
        /// Not yet translated.
        const char* title;
        QWidget* view;
        /// Null if it has none.
        QWidget* inspector;
        /// The key of what Export offers first.
        const char* subject;
    };

    /// Gives a scorecard its own second tab, and score bands as its segments.
    void addScorecardPages();
    void followModel();
    const Page& current() const { return pages_[tabs_->currentIndex()]; }
    void enableTabs();
    void followTab();

    Document& document_;
    Focus& focus_;
    QTabBar* tabs_;
    QStackedWidget* views_;
    SidePanel* inspectors_;
    DataTab* data_;
    TreeTab* tree_;
    ReviewPanel* review_;
    bool showsReview_ = false;
    /// The first training of this table is still to come.
    bool offersReview_ = false;
    QAction *showSetup_, *showInspector_;
    std::vector<Page> pages_;
    /// The first that applies is shown.
    std::vector<ModelPage> modelPages_;
};

} // namespace coppice
