#include "ui/window/workspace.h"

#include "core/workflow/reviewing.h"
#include "ui/chart/compare_tab.h"
#include "ui/chart/cutoff_inspector.h"
#include "ui/chart/model_tab.h"
#include "ui/data/column_inspector.h"
#include "ui/data/data_tab.h"
#include "ui/review/review_panel.h"
#include "ui/scorecard/card_inspector.h"
#include "ui/scorecard/cutoff_panel.h"
#include "ui/scorecard/score_bands_tab.h"
#include "ui/scorecard/scorecard_tab.h"
#include "ui/segments/decision_panel.h"
#include "ui/segments/segments_tab.h"
#include "ui/setup/setup_panel.h"
#include "ui/strategy/strategy_view.h"
#include "ui/tree/node_inspector.h"
#include "ui/validate/validate_inspector.h"
#include "ui/validate/validate_tab.h"
#include "ui/widgets/controls.h"
#include "ui/window/side_panel.h"
#include "ui/window/stale_notice.h"

#include <QAction>
#include <QKeyEvent>
#include <QSettings>
#include <QToolButton>

namespace coppice {
namespace {

QAction* makePanelSwitch(const QString& text, const char* id, const char* icon, Qt::Key key, QObject* parent) {
    auto* action = new QAction(QIcon(icon), text, parent);
    action->setObjectName(id);
    action->setShortcut(key);
    action->setCheckable(true);
    action->setChecked(true);
    action->setIconVisibleInMenu(false);
    action->setToolTip(tr("Show or hide: %1 (%2)").arg(action->iconText(), action->shortcut().toString()));
    return action;
}

QToolButton* makePanelButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setAccessibleName(action->iconText());
    return button;
}

} // namespace

bool isMet(Needs needs, const Document& document) {
    return needs == Needs::Nothing || (needs == Needs::Table && document.table()) ||
           (needs == Needs::Analysis && document.analysis()) || (needs == Needs::Tree && document.tree()) ||
           (needs == Needs::Segments && document.analysis() &&
            (document.tree() || scorecardOf(document.analysis()->current()))) ||
           (needs == Needs::HoldoutFile && !document.settings().holdout.file.isEmpty());
}

Workspace::Workspace(Document& document, Focus& focus, const PanelActions& actions)
    : document_(document), focus_(focus), tabs_(new QTabBar), views_(new QStackedWidget),
      inspectors_(new SidePanel(document, focus)), data_(new DataTab(document, focus, *actions.recipe)),
      tree_(new TreeTab(document, focus, *actions.node)), review_(new ReviewPanel(document, focus)),
      showSetup_(makePanelSwitch(tr("Set-&up panel"), "showSetup", ":/icons/panel-left.svg", Qt::Key_F9, this)),
      showInspector_(makePanelSwitch(tr("&Inspector"), "showInspector", ":/icons/panel-right.svg", Qt::Key_F8, this)) {
    setObjectName("workspace");
    tabs_->setObjectName("tabs");
    tabs_->setAccessibleName(tr("Views"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    auto* chart = new ChartTab(document, focus);
    auto* node = new NodeInspector(document, focus, *actions.node);
    auto* segments = new SegmentsTab(document, focus, actions.node->all());
    auto* decisions = new DecisionPanel(document, focus, actions.decideByCutoff);
    auto* validation = new ValidateTab(document, focus, actions.train, actions.addTables);
    auto* cutoff = new CutoffInspector(document, focus);
    inspectors_->pairWithProfile(node, tr("Split"), SegmentChoice::Kind::Node);
    inspectors_->pairWithProfile(cutoff, tr("Cut-off"), SegmentChoice::Kind::AboveCutoff);
    inspectors_->pairWithProfile(decisions, tr("Decisions"), SegmentChoice::Kind::Node);
    auto* strategy = new StrategyView(document, focus);
    const auto always = [](const QString& key) { return [key] { return key; }; };
    modelPages_ = {
        {[](const ModelResult& result) { return result.asTree() != nullptr; }, QT_TR_NOOP("Tree"), tree_, node, "tree"},
        {[](const ModelResult&) { return true; }, QT_TR_NOOP("Model"), new ModelTab(document, focus), nullptr,
         "effects"}};
    pages_ = {{Tab::Data, QT_TR_NOOP("Data"), QT_TR_NOOP("&Data"), QT_TR_NOOP("The table, and steps that prepare it"),
               Needs::Table, data_, new ColumnInspector(document, focus, actions.recipe->columnMenu()),
               always("report")},
              {Tab::Tree, QT_TR_NOOP("Tree"), QT_TR_NOOP("&Tree or model"), QT_TR_NOOP("The current model itself"),
               Needs::Analysis, tree_, node, always("tree")},
              {Tab::Chart, QT_TR_NOOP("CAP"), QT_TR_NOOP("&CAP"),
               QT_TR_NOOP("The cumulative accuracy profile: how well each model ranks the rows"), Needs::Analysis,
               chart, cutoff, [chart] { return chart->subjectInView(); }},
              {Tab::Segments, QT_TR_NOOP("Segments"), QT_TR_NOOP("&Segments"),
               QT_TR_NOOP("The model's groups of rows as a table, to name and decide on"), Needs::Segments, segments,
               decisions, always("segments")},
              {Tab::Compare, QT_TR_NOOP("Compare"), QT_TR_NOOP("Co&mpare"),
               QT_TR_NOOP("The models side by side, and what their decisions are worth in money"), Needs::Analysis,
               new CompareTab(document, focus, actions.copyModel, actions.scoreTable, strategy), nullptr,
               [strategy] { return strategy->isVisible() ? strategy->subjectInView() : QString("report"); }},
              {Tab::Validate, QT_TR_NOOP("Validate"), QT_TR_NOOP("&Validate"),
               QT_TR_NOOP("Checks of whether the model can be trusted, also on newer data"), Needs::Analysis,
               validation, new ValidateInspector(document, focus, actions.train, actions.addTables),
               [validation] { return validation->subjectInView(); }}};
    for (const Page& page : pages_) {
        tabs_->addTab(tr(page.title));
        views_->addWidget(page.view);
        inspectors_->add(page.inspector);
    }

    addScorecardPages();
    for (const ModelPage& page : modelPages_) {
        views_->addWidget(page.view);
        inspectors_->add(page.inspector);
    }

    inspectors_->add(review_);
    auto* stale = new StaleNotice(document, actions.train);
    const auto dimAll = [stale](const auto& pages) {
        for (const auto& page : pages)
            for (QWidget* panel : {page.view, page.inspector})
                stale->dim(panel);
    };
    dimAll(std::span(pages_).subspan(1)); // the Data tab shows no results
    dimAll(modelPages_);
    auto* strip = new QFrame;
    strip->setObjectName("tabStrip");
    strip->setLayout(makeRow({tabs_, nullptr, stale, makePanelButton(showSetup_), makePanelButton(showInspector_)}, 2));
    strip->setFrameShape(QFrame::StyledPanel);
    auto* centre = new QFrame;
    centre->setObjectName("centre");
    makeColumn(centre, 0, 0, {strip, views_});
    auto* setup = new SetupPanel(document, focus,
                                 {actions.train, actions.recipe->groupTarget(), actions.recipe->holdoutByDate(),
                                  actions.recipe->holdoutByCondition(), actions.holdoutFile, actions.changeRule});
    inspectors_->setMinimumWidth(290);
    for (QWidget* part : QList<QWidget*>{setup, centre, inspectors_})
        addWidget(part);
    setChildrenCollapsible(false);
    setStretchFactor(1, 1);
    setSizes({262, 700, 304});
    restoreState(QSettings().value("panels").toByteArray());
    setHandleWidth(1);

    connect(showSetup_, &QAction::toggled, setup, &QWidget::setVisible);
    connect(showInspector_, &QAction::toggled, this, &Workspace::followTab);
    connect(&document, &Document::opened, this,
            [this] { showSetup_->setChecked(showSetup_->isChecked() || !document_.analysis()); });
    connect(tabs_, &QTabBar::currentChanged, this, [this] { showReview(false); });
    connect(&document, &Document::opened, this, [this] {
        offersReview_ = !document_.analysis();
        showReview(false);
    });
    connect(review_, &ReviewPanel::closeRequested, this, [this] { showReview(false); });
    connect(validation, &ValidateTab::reviewRequested, this, [this] { showReview(true); });
    tree_->findChild<QWidget*>("tree")->installEventFilter(this);
    connect(&document, &Document::analysisChanged, this, [this](const AnalysisPtr& before) {
        followModel();
        if (!before || !document_.analysis())
            document_.analysis() ? showResults() : showTab(Tab::Data);
        // After the results have found their tab.
        if (document_.analysis() && std::exchange(offersReview_, false) &&
            !setAsideAmong(document_.analysis()->experiment->corrections).empty())
            QTimer::singleShot(0, this, [this] { showReview(true); });
    });
    connect(&focus, &Focus::rowsRequested, this, [this] { showTab(Tab::Data); });
    connect(validation, &ValidateTab::capRequested, this, [this] { showTab(Tab::Chart); });
    connect(&focus, &Focus::treeRequested, this, [this] { showTab(Tab::Tree); });
    enableTabs();
}

Workspace::~Workspace() {
    if (parent() && showSetup_->isChecked() && inspectors_->isVisibleTo(this))
        QSettings().setValue("panels", saveState());
}

void Workspace::addScorecardPages() {
    auto* card = new CardFocus(document_, focus_, this);
    modelPages_.insert(modelPages_.begin(),
                       {[](const ModelResult& result) { return scorecardOf(result) != nullptr; },
                        QT_TR_NOOP("Scorecard"), new ScorecardTab(*card), new CardInspector(*card), "scorecard"});
    Page bands = *std::ranges::find(pages_, Tab::Segments, &Page::tab);
    bands.view = new ScoreBandsTab(*card);
    bands.inspector = new CutoffPanel(*card);
    bands.subject = [] { return QStringLiteral("scorecard"); };
    views_->addWidget(bands.view);
    inspectors_->add(bands.inspector);
    connect(card, &CardFocus::cardChanged, this, [this, card, view = bands.view, other = bands]() mutable {
        Page& page = *std::ranges::find(pages_, Tab::Segments, &Page::tab);
        if (card->words().has_value() == (page.view == view))
            return;
        std::swap(page, other);
        if (card->words())
            showReview(false);
        else if (tab() == Tab::Segments)
            followTab();
    });
    // A click on a characteristic asks for its own panel.
    modelPages_.front().view->findChild<QAbstractItemView*>("characteristics")->viewport()->installEventFilter(this);
}

void Workspace::followModel() {
    if (const AnalysisPtr& analysis = document_.analysis()) {
        const ModelPage& own = *std::ranges::find_if(
            modelPages_, [&](const ModelPage& page) { return page.applies(analysis->current()); });
        const auto second = std::ranges::find(pages_, Tab::Tree, &Page::tab);
        const auto index = static_cast<int>(second - pages_.begin());
        if (std::exchange(second->view, own.view) != own.view) {
            second->inspector = own.inspector;
            second->subject = [key = QString(own.subject)] { return key; };
            tabs_->setTabText(index, tr(own.title));
            if (tabs_->currentIndex() == index)
                followTab();
        }
        if (!isMet(current().needs, document_))
            tabs_->setCurrentIndex(index);
    }
    enableTabs();
}

void Workspace::enableTabs() {
    for (int index = 0; index < std::ssize(pages_); ++index) {
        const Needs needs = pages_[index].needs;
        const bool enabled = needs == Needs::Table || isMet(needs, document_);
        tabs_->setTabEnabled(index, enabled);
        tabs_->setTabToolTip(index, enabled                    ? tr(pages_[index].meaning)
                                    : needs == Needs::Segments ? tr("For a trained decision tree or scorecard")
                                                               : tr("Train first"));
    }
}

void Workspace::followTab() {
    views_->setCurrentWidget(current().view);
    QWidget* const inspector = showsReview_ ? review_ : current().inspector;
    if (inspector)
        inspectors_->turnTo(inspector);
    inspectors_->setVisible(inspector && showInspector_->isChecked());
    if (!tabs_->hasFocus())
        views_->currentWidget()->setFocus();
}

void Workspace::showReview(bool shown) {
    showsReview_ = shown;
    if (shown)
        showInspector_->setChecked(true);
    followTab();
}

void Workspace::toggleReview() {
    showReview(!review_->isVisible());
}

bool Workspace::eventFilter(QObject* watched, QEvent* event) {
    // A click or an arrow key in the tree asks for the node's own panel.
    const auto* key = event->type() == QEvent::KeyRelease ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    const bool isArrow = key && key->key() >= Qt::Key_Left && key->key() <= Qt::Key_Down;
    if ((event->type() == QEvent::MouseButtonRelease || isArrow) && showsReview_)
        showReview(false);
    return QSplitter::eventFilter(watched, event);
}

void Workspace::showTab(Tab tab) {
    if (const auto index = static_cast<int>(std::ranges::find(pages_, tab, &Page::tab) - pages_.begin());
        tabs_->isTabEnabled(index))
        tabs_->setCurrentIndex(index);
}

void Workspace::showResults() {
    if (tab() == Tab::Data)
        showTab(document_.analysis() && document_.analysis()->experiment->learns() ? Tab::Tree : Tab::Chart);
}

void Workspace::startFinding() {
    if (tab() == Tab::Data || !document_.tree()) {
        showTab(Tab::Data);
        data_->startFinding();
        return;
    }
    showTab(Tab::Tree);
    tree_->startFinding();
}

} // namespace coppice
