#include "ui/tree/tree_view.h"

#include "core/tree/conditions.h"

#include <QKeyEvent>

#include <queue>

namespace coppice {

TreeView::TreeView(Document& document, Focus& focus) : document_(document), focus_(focus) {
    setObjectName("tree");
    setAccessibleName(tr("Decision tree"));
    connect(&document, &Document::analysisChanged, this, &TreeView::followAnalysis);
    connect(&focus, &Focus::nodeChanged, this, &TreeView::followSelection);
    connect(&focus, &Focus::pointedChanged, this, &TreeView::refreshMarks);
    connect(&focus, &Focus::cutoffChanged, this, &TreeView::refreshMarks);
    connect(this, &TreeCanvas::nodeClicked, &focus, &Focus::selectNode);
    connect(this, &TreeCanvas::nodeToggled, this, &TreeView::toggle);
    connect(this, &TreeCanvas::nodeHovered, this,
            [this](int node) { focus_.pointAt(node > 0 ? std::vector{node} : std::vector<int>()); });
}

void TreeView::followAnalysis(const AnalysisPtr& before, Document::Change change) {
    const TreePtr tree = document_.tree();
    const TreePtr former = before && before->treeResult() ? before->tree() : nullptr;
    const int anchorBefore = marks().selected;
    if (tree && former && (tree == former || change == Document::Change::Edited)) {
        const bool showedAll = folding_.depth() >= former->depth();
        folding_.carryOver(*former, *tree);
        if (showedAll && tree->size() < 4 * former->size() + 64)
            folding_.deepenTo(tree->depth());
        folding_.reveal(*tree, focus_.node());
        if (tree != former)
            folding_.setOpen(focus_.node(), true);
    } else if (tree) {
        constexpr int mostCardsOnSlider = 127;
        fit();
        awaitsSize_ = !isVisible();
        change == Document::Change::Pruned ? folding_.setDepth(depthWithin(*tree, 0, mostCardsOnSlider))
                                           : foldToReadableSize();
        folding_.reveal(*tree, focus_.node());
    }
    rebuild(anchorBefore, focus_.node());
}

void TreeView::showEvent(QShowEvent* /*event*/) {
    if (!std::exchange(awaitsSize_, false))
        return;
    QTimer::singleShot(0, this, [this] {
        if (!document_.tree())
            return;
        foldToReadableSize();
        folding_.reveal(*document_.tree(), focus_.node());
        rebuild(0, 0);
    });
}

std::shared_ptr<const TreeDiagram> TreeView::makeDiagram() const {
    const TreePtr tree = document_.tree();
    if (!tree)
        return nullptr;
    return std::make_shared<TreeDiagram>(document_.analysis()->experiment, *document_.analysis()->treeResult(), 0,
                                         [&](int id) { return folding_.isOpen(*tree, id); });
}

void TreeView::foldToReadableSize() {
    constexpr double readableZoom = 0.68;
    constexpr int mostCards = 60;
    const Tree& tree = *document_.tree();
    const auto isReadable = [&] { return fittingZoom(makeDiagram()->size()) >= readableZoom; };
    folding_.setDepth(depthWithin(tree, 0, mostCards));
    while (folding_.depth() > 2 && !isReadable())
        folding_.setDepth(folding_.depth() - 1);

    // Any room that is left goes to the largest of the closed nodes.
    std::priority_queue<std::pair<std::int64_t, int>> closed;
    const auto offer = [&](int id) {
        if (!tree.nodes[id].isLeaf() && tree.nodes[id].split.branches < mostCards)
            closed.emplace(tree.nodes[id].rows, id);
    };
    const std::shared_ptr<const TreeDiagram> shown = makeDiagram();
    for (const Card& card : shown->cards())
        if (card.hidden > 0)
            offer(card.node);
    for (int tries = 0; tries < mostCards / 3 && !closed.empty() && std::ssize(shown->cards()) < mostCards; ++tries) {
        const int id = closed.top().second;
        closed.pop();
        folding_.setOpen(id, true);
        if (isReadable())
            std::ranges::for_each(tree.children(id), offer);
        else
            folding_.setOpen(id, false);
    }
}

void TreeView::rebuild(int anchorBefore, int anchor) {
    setDiagram(makeDiagram(), anchorBefore, anchor);
    find(sought_);
    Q_EMIT diagramChanged();
}

int TreeView::shownDepth() const {
    int depth = 0;
    for (const Card& card : diagram()->cards())
        depth = std::max(depth, diagram()->tree().nodes[card.node].depth);
    return depth;
}

void TreeView::showToDepth(int depth) {
    if (!document_.tree())
        return;
    folding_.setDepth(depth);
    fit();
    rebuild(0, 0);
    focus_.selectNode(diagram()->cardFor(focus_.node()).node);
}

void TreeView::followSelection() {
    const TreePtr tree = document_.tree();
    if (folding_.reveal(*tree, focus_.node()))
        rebuild(focus_.node(), diagram()->cardFor(focus_.node()).node);
    refreshMarks();
    ensureVisible(focus_.node(), true);
}

void TreeView::refreshMarks() {
    if (!diagram())
        return;
    std::vector<int> nodes = found_;
    if (sought_.isEmpty() && !underMouse() && !focus_.pointedNodes().empty())
        nodes = focus_.pointedNodes();
    else if (sought_.isEmpty() && focus_.chosenCutoff())
        nodes = focus_.leavesUpTo(focus_.cutoff());
    std::vector<bool> lit(nodes.empty() ? 0 : diagram()->tree().size());
    for (const int node : nodes)
        lit[node] = true;
    setMarks(focus_.node(), std::move(lit));
    setAccessibleDescription(
        tr("Node %1: %2")
            .arg(QString::number(focus_.node()), branchText(diagram()->tree(), focus_.node(), {.mostCategories = 10})));
}

const std::vector<int>& TreeView::find(const QString& text) {
    sought_ = text.trimmed();
    found_.clear();
    const TreePtr tree = document_.tree();
    for (int id = 0; tree && !sought_.isEmpty() && id < tree->size(); ++id)
        if (!tree->nodes[id].isLeaf() && tree->featureOf(id).name.contains(sought_, Qt::CaseInsensitive))
            found_.push_back(id);
    refreshMarks();
    return found_;
}

void TreeView::selectNextFound() {
    if (const auto next = std::ranges::upper_bound(found_, focus_.node()); !found_.empty())
        focus_.selectNode(next == found_.end() ? found_.front() : *next);
}

void TreeView::toggle(int node) {
    constexpr double readableZoom = 0.5;
    const TreePtr tree = document_.tree();
    if (tree->nodes[node].isLeaf())
        return;
    const bool open = !folding_.isOpen(*tree, node);
    folding_.setOpen(node, open);
    if (open && fittingZoom(makeDiagram()->size()) < readableZoom)
        holdView();
    if (!open && tree->contains(node, focus_.node()))
        focus_.selectNode(node);
    rebuild(node, node);
    if (open)
        ensureVisible(node + 1, false);
}

int TreeView::neighbour(int step) const {
    const std::vector<Card>& cards = diagram()->cards();
    const Card& from = diagram()->cardFor(focus_.node());
    for (std::ptrdiff_t index = &from - cards.data() + step; index >= 0 && index < std::ssize(cards); index += step)
        if (cards[index].box.top() == from.box.top())
            return cards[index].node;
    return from.node;
}

void TreeView::keyPressEvent(QKeyEvent* event) {
    const int node = focus_.node();
    switch (diagram() ? event->key() : 0) {
    case Qt::Key_Up:
        focus_.selectNode(std::max(0, diagram()->tree().nodes[node].parent));
        break;
    case Qt::Key_Down:
        focus_.selectNode(diagram()->tree().nodes[node].isLeaf() ? node : node + 1);
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        focus_.selectNode(neighbour(event->key() == Qt::Key_Left ? -1 : 1));
        break;
    case Qt::Key_Home:
        focus_.selectNode(0);
        break;
    case Qt::Key_Space:
    case Qt::Key_Return:
        toggle(node);
        break;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
        zoomBy(event->key() == Qt::Key_Minus ? 0.8 : 1.25);
        break;
    case Qt::Key_0:
        fit();
        break;
    case Qt::Key_Escape:
        focus_.setCutoff({});
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace coppice
