#include "ui/tree/tree_view.h"

#include "core/recipe/preparation.h"
#include "ui/drawing/tree/tree_arrangers.h"
#include "ui/drawing/tree/tree_picture.h"
#include "ui/tree/tree_keys.h"

#include <QKeyEvent>
#include <QTimer>

#include <queue>

namespace coppice {

TreeView::TreeView(Document& document, Focus& focus) : document_(document), focus_(focus) {
    setObjectName("tree");
    setAccessibleName(tr("Decision tree"));
    connect(&document, &Document::analysisChanged, this, &TreeView::followAnalysis);
    connect(&focus, &Focus::nodeChanged, this, &TreeView::followSelection);
    connect(&focus, &Focus::pointedChanged, this, &TreeView::refreshMarks);
    connect(&focus, &Focus::rowChanged, this, &TreeView::refreshMarks);
    connect(&focus, &Focus::cutoffChanged, this, &TreeView::refreshMarks);
    connect(&focus, &Focus::treeLayoutChanged, this, [this] {
        refit();
        if (diagram())
            ensureVisible(focus_.node(), false);
    });
    connect(&focus, &Focus::styleChanged, this, [this] {
        renewContent();
        // Other figures may call for another layout.
        isFitted() ? present(makeDiagram(focus_.treeLayout()), focus_.node(), focus_.node())
                   : rebuild(focus_.node(), focus_.node());
    });
    connect(&document, &Document::tableChanged, this, [this] { recorded_.reset(); });
    connect(this, &TreeCanvas::nodeClicked, &focus, &Focus::selectNode);
    connect(this, &TreeCanvas::nodeToggled, this, &TreeView::toggle);
    connect(this, &TreeCanvas::nodeHovered, this,
            [this](int node) { focus_.pointAt(node > 0 ? std::vector{node} : std::vector<int>()); });
}

void TreeView::followAnalysis(const AnalysisPtr& before, Document::Change change) {
    const TreePtr tree = document_.tree();
    const TreePtr former = before ? before->tree() : nullptr;
    const int anchorBefore = marks().selected;
    renewContent();
    if (tree && former && (tree == former || change == Document::Change::Edited)) {
        const bool showedAll = folding_.depth() >= former->depth();
        folding_.carryOver(*former, *tree);
        if (showedAll && tree->size() < 4 * former->size() + 64)
            folding_.deepenTo(tree->depth());
        folding_.reveal(*tree, focus_.node());
        if (tree != former)
            folding_.setOpen(focus_.node(), true);
        rebuild(anchorBefore, focus_.node());
        // Edits can outgrow the layout that was chosen for them.
        if (isFitted() && zoom() < 0.85 * room().readableScale() && focus_.treeLayout() == TreeLayout::Auto &&
            tree != former)
            present(makeDiagram(TreeLayout::Auto), focus_.node(), focus_.node());
        return;
    }
    if (tree)
        foldNewTree(change);
    refit();
}

void TreeView::renewContent() {
    const AnalysisPtr& analysis = document_.analysis();
    content_ = document_.tree()
                   ? std::make_shared<const TreeContent>(analysis->experiment, analysis->current(), focus_.style())
                   : nullptr;
}

void TreeView::foldNewTree(Document::Change change) {
    constexpr int mostCardsAtFirst = 127;
    const Tree& tree = content_->tree();
    const bool restored = focus_.folded() && focus_.folded() != recorded_;
    const bool foldsToSize = !restored && change != Document::Change::Pruned && focus_.treeLayout() == TreeLayout::Down;
    awaitsSize_ = foldsToSize && !isVisible();
    if (restored)
        folding_.closeOnly(tree, *focus_.folded());
    if (foldsToSize)
        foldToReadableSize();
    else if (!restored || folding_.shownCards(tree) > TreeFolding::mostCards)
        folding_.setDepth(depthWithin(tree, 0, mostCardsAtFirst));
    folding_.reveal(tree, focus_.node());
}

void TreeView::showEvent(QShowEvent* /*event*/) {
    if (!std::exchange(awaitsSize_, false))
        return;
    QTimer::singleShot(0, this, [this] {
        if (!content_)
            return;
        foldToReadableSize();
        folding_.reveal(content_->tree(), focus_.node());
        refit();
    });
}

void TreeView::resizeEvent(QResizeEvent* event) {
    if (diagram() && isFitted() && diagram()->cards().size() <= mostFittedCards)
        present(makeDiagram(focus_.treeLayout()), focus_.node(), focus_.node());
    else
        TreeCanvas::resizeEvent(event);
}

std::shared_ptr<const TreeDiagram> TreeView::makeDiagram(TreeLayout layout) const {
    if (!content_)
        return nullptr;
    return std::make_shared<TreeDiagram>(
        content_, 0, [&](int id) { return folding_.isOpen(content_->tree(), id); }, layout, room());
}

void TreeView::foldToReadableSize() {
    constexpr double readableZoom = 0.68;
    constexpr int mostCards = 60;
    const Tree& tree = *document_.tree();
    const auto isReadable = [&] { return makeDiagram(TreeLayout::Down)->scale() >= readableZoom; };
    folding_.setDepth(depthWithin(tree, 0, mostCards));
    while (folding_.depth() > 2 && !isReadable())
        folding_.setDepth(folding_.depth() - 1);

    // Any room that is left goes to the largest of the closed nodes.
    std::priority_queue<std::pair<std::int64_t, int>> closed;
    const auto offer = [&](int id) {
        if (!tree.nodes[id].isLeaf() && tree.nodes[id].split.branches < mostCards)
            closed.emplace(tree.nodes[id].rows, id);
    };
    const std::shared_ptr<const TreeDiagram> shown = makeDiagram(TreeLayout::Down);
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

void TreeView::present(std::shared_ptr<const TreeDiagram> made, int anchorBefore, int anchor) {
    setDiagram(std::move(made), anchorBefore, anchor);
    if (diagram()) {
        recorded_.emplace();
        for (const Card& card : diagram()->cards())
            if (card.hidden > 0)
                recorded_->push_back(card.node);
        focus_.setFolded(*recorded_);
    }
    find(sought_);
    Q_EMIT diagramChanged();
}

void TreeView::rebuild(int anchorBefore, int anchor) {
    present(makeDiagram(diagram() ? diagram()->layout() : focus_.treeLayout()), anchorBefore, anchor);
}

void TreeView::refit() {
    present(makeDiagram(focus_.treeLayout()), 0, 0);
    fit();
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
    refit();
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
    std::vector<int> inPart;
    QString label = focus_.highlight().label;
    if (sought_.isEmpty() && !underMouse() && !focus_.pointedNodes().empty()) {
        nodes = focus_.pointedNodes();
        label = tr("pointed at");
    } else if (sought_.isEmpty() && focus_.row() && &diagram()->tree() == document_.tree().get()) {
        nodes = focus_.rowPath();
        label = tr("the way of row %1").arg(sourceRow(*document_.analysis()->experiment->table, *focus_.row()) + 1);
    } else if (sought_.isEmpty() && focus_.chosenCutoff()) {
        nodes = focus_.leavesUpTo(focus_.cutoff());
        label = cutoffLabel(focus_.cutoff(), focus_.style());
        if (document_.tree())
            inPart = leavesCutThrough(*document_.analysis(), document_.analysis()->current(), focus_.cutoff());
    }
    const TreeContent& content = diagram()->content();
    std::vector<bool> lit(nodes.empty() ? 0 : content.tree().size());
    for (const int node : nodes)
        lit[node] = true;
    setMarks(focus_.node(), std::move(lit), std::move(inPart), label);
    setAccessibleDescription(tr("Node %1: %2")
                                 .arg(QString::number(content.tree().number(focus_.node())),
                                      content.words().branch(focus_.node(), content.wording(10))));
}

const std::vector<int>& TreeView::find(const QString& text) {
    sought_ = text.trimmed();
    found_.clear();
    const TreePtr tree = document_.tree();
    std::vector<bool> matches;
    for (std::size_t feature = 0; tree && !sought_.isEmpty() && feature < tree->features.size(); ++feature) {
        const QString& name = tree->features[feature]->name;
        matches.push_back(name.contains(sought_, Qt::CaseInsensitive) ||
                          focus_.style().columnName(name).contains(sought_, Qt::CaseInsensitive));
    }
    for (int id = 0; !matches.empty() && id < tree->size(); ++id)
        if (!tree->nodes[id].isLeaf() && matches[tree->nodes[id].split.feature])
            found_.push_back(id);
    focus_.setHighlight({found_, tr("splits on %1").arg(quoted(sought_))});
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
    const std::shared_ptr<const TreeDiagram> made = makeDiagram(diagram()->layout());
    if (open && made->scale() < readableZoom)
        holdView();
    if (!open && tree->contains(node, focus_.node()))
        focus_.selectNode(node);
    present(made, node, node);
    if (open)
        ensureVisible(nodeAfterKey(*made, node, made->hasLines() ? Qt::Key_Right : Qt::Key_Down), false);
}

void TreeView::keyPressEvent(QKeyEvent* event) {
    const int node = focus_.node();
    switch (diagram() ? event->key() : 0) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_Left:
    case Qt::Key_Right:
        focus_.selectNode(nodeAfterKey(*diagram(), node, static_cast<Qt::Key>(event->key())));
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
        refit();
        break;
    case Qt::Key_Escape:
        focus_.row() ? focus_.selectRow({}) : focus_.setCutoff({});
        break;
    default:
        QWidget::keyPressEvent(event);
    }
}

} // namespace coppice
