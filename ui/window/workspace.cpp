#include "ui/window/workspace.h"

#include "ui/chart/compare_tab.h"
#include "ui/chart/cutoff_inspector.h"
#include "ui/data/column_inspector.h"
#include "ui/data/data_tab.h"
#include "ui/setup/setup_panel.h"
#include "ui/tree/node_inspector.h"
#include "ui/tree/rules_tab.h"
#include "ui/widgets/controls.h"

#include <QSettings>

namespace coppice {

Workspace::Workspace(Document& document, Focus& focus, const PanelActions& actions)
    : document_(document), focus_(focus), tabs_(new QTabBar), pages_(new QStackedWidget),
      inspectors_(new QStackedWidget), tree_(new TreeTab(document, focus, *actions.node)) {
    setObjectName("workspace");
    tabs_->setObjectName("tabs");
    tabs_->setAccessibleName(tr("Views"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    for (const QString& name : {tr("Data"), tr("Tree"), tr("CAP"), tr("Rules"), tr("Compare")})
        tabs_->addTab(name);
    for (QWidget* page : QList<QWidget*>{new DataTab(document, focus), tree_, new ChartTab(document, focus),
                                         new RulesTab(document, focus, *actions.node),
                                         new CompareTab(document, actions.keepReference, actions.scoreTable)})
        pages_->addWidget(page);
    for (QWidget* inspector :
         QList<QWidget*>{new ColumnInspector(document, focus), new NodeInspector(document, focus, *actions.node),
                         new CutoffInspector(document, focus)})
        inspectors_->addWidget(inspector);

    auto* strip = new QFrame;
    strip->setObjectName("tabStrip");
    strip->setLayout(makeRow({tabs_, nullptr}));
    strip->setFrameShape(QFrame::StyledPanel);
    auto* centre = new QFrame;
    centre->setObjectName("centre");
    makeColumn(centre, 0, 0, {strip, pages_});
    auto* setup = new SetupPanel(document, focus, actions.train);
    setup->setMinimumWidth(236);
    inspectors_->setMinimumWidth(290);
    for (QWidget* part : QList<QWidget*>{setup, centre, inspectors_})
        addWidget(part);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({262, 700, 304});
    restoreState(QSettings().value("panels").toByteArray());
    setHandleWidth(1);

    connect(tabs_, &QTabBar::currentChanged, this, &Workspace::followTab);
    connect(&document, &Document::analysisChanged, this, [this](const AnalysisPtr& before) {
        enableTabs();
        if (!before)
            document_.analysis() ? showResults() : showTab(Tab::Data);
    });
    connect(&focus, &Focus::rowsRequested, this, [this] { showTab(Tab::Data); });
    connect(&focus, &Focus::treeRequested, this, [this] { showTab(Tab::Tree); });
    enableTabs();
}

Workspace::~Workspace() {
    if (parent() && inspectors_->isVisibleTo(this))
        QSettings().setValue("panels", saveState());
}

void Workspace::enableTabs() {
    for (const Tab each : {Tab::Tree, Tab::Chart, Tab::Rules, Tab::Compare}) {
        const bool needsTree = each == Tab::Tree || each == Tab::Rules;
        const bool enabled = needsTree ? document_.tree() != nullptr : document_.analysis() != nullptr;
        tabs_->setTabEnabled(static_cast<int>(each), enabled);
        tabs_->setTabToolTip(static_cast<int>(each), enabled     ? QString()
                                                     : needsTree ? tr("Train a decision tree first")
                                                                 : tr("Train first"));
    }
}

void Workspace::followTab() {
    pages_->setCurrentIndex(tabs_->currentIndex());
    inspectors_->setCurrentIndex(tab() == Tab::Data ? 0 : tab() == Tab::Chart ? 2 : 1);
    inspectors_->setVisible(tab() != Tab::Compare);
    if (!tabs_->hasFocus())
        pages_->currentWidget()->setFocus();
}

void Workspace::showTab(Tab tab) {
    if (tabs_->isTabEnabled(static_cast<int>(tab)))
        tabs_->setCurrentIndex(static_cast<int>(tab));
}

void Workspace::showResults() {
    if (tab() == Tab::Data)
        showTab(document_.tree() ? Tab::Tree : Tab::Chart);
}

void Workspace::findInTree() {
    showTab(Tab::Tree);
    tree_->startFinding();
}

Subject Workspace::subjectInView() const {
    if (tab() == Tab::Chart)
        return static_cast<Subject>(static_cast<int>(Subject::Cap) + static_cast<int>(focus_.chart().kind));
    return tab() == Tab::Tree ? Subject::Tree : tab() == Tab::Rules ? Subject::Rules : Subject::Report;
}

} // namespace coppice
