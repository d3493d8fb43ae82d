#include "ui/tree/rules_tab.h"

#include "core/formats/figure_grids.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>

namespace coppice {

RulesTab::RulesTab(Document& document, Focus& focus, const NodeActions& actions)
    : document_(document), focus_(focus), caption_(makeCaption({}, TextStyle::Muted, "rulesOrder")),
      grid_(new GridView(document, tr("Rules"), "rules")) {
    grid_->setFrameShape(QFrame::NoFrame);
    grid_->wrapRows();
    grid_->addActions(actions.all());
    grid_->setContextMenuPolicy(Qt::ActionsContextMenu);
    QPushButton* copy = makeFlatButton(tr("Copy"), "copyRules", tr("Copy the table, to paste into a spreadsheet"));
    QHBoxLayout* top = makeRow({caption_, nullptr, copy});
    top->setContentsMargins(14, 8, 8, 6);
    makeColumn(this, 0, 0, {grid_})->insertLayout(0, top);
    setFocusProxy(grid_);

    const auto renew = [this] {
        leaves_.clear();
        grid_->setGrid({});
        if (isVisible())
            refresh();
    };
    connect(&document, &Document::analysisChanged, this, renew);
    connect(&focus, &Focus::styleChanged, this, renew);
    connect(&focus, &Focus::nodeChanged, this, &RulesTab::followSelection);
    connect(grid_, &GridView::gridRowChosen, this, [this](int row) {
        if (row >= 0)
            focus_.selectNode(leaves_[row]);
    });
    connect(grid_, &GridView::activated, &focus, &Focus::treeRequested);
    connect(copy, &QPushButton::clicked, this, [this] { grid_->copy(false); });
}

void RulesTab::showEvent(QShowEvent* /*event*/) {
    if (leaves_.empty())
        refresh();
}

void RulesTab::refresh() {
    constexpr int ruleColumn = 1;
    if (!document_.tree())
        return;
    const Analysis& analysis = *document_.analysis();
    const Tree& tree = *document_.tree();
    const QString order = tree.isGuided()        ? tr("One rule per leaf, highest score first.")
                          : tree.classCount == 0 ? tr("One rule per leaf, highest mean first.")
                                                 : tr("One rule per leaf, highest rate first.");
    caption_->setText(order + ' ' + tr("Double-click one to see it in the tree."));
    leaves_ = leavesByScore(tree, analysis.experiment->positive);
    grid_->setGrid(ruleGrid(analysis.experiment, *analysis.treeResult(), {.names = focus_.style().columnNames}),
                   ruleColumn);
    followSelection();
}

void RulesTab::followSelection() {
    const auto found = std::ranges::find(leaves_, focus_.node());
    grid_->selectGridRow(found == leaves_.end() ? -1 : static_cast<int>(found - leaves_.begin()));
}

} // namespace coppice
