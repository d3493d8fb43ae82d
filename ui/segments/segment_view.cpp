#include "ui/segments/segment_view.h"

#include "core/formats/grids/segment_grids.h"
#include "core/formats/text/segment_files.h"
#include "core/tree/conditions.h"
#include "ui/segments/segment_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/decision_words.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>

namespace coppice {
namespace {

QMenu* makePassingMenu(QWidget* parent, const char* id) {
    auto* menu = new QMenu(parent);
    menu->setObjectName(id);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

} // namespace

SegmentView::SegmentView(Document& document, Focus& focus, QList<QAction*> nodeActions)
    : GridView(document, tr("Segments"), "segments"), document_(document), focus_(focus),
      nodeActions_(std::move(nodeActions)), cells_(new SegmentCells(this)) {
    setAccessibleDescription(tr("F2 names a segment. Type to give the selected ones a decision, and Delete takes it "
                                "away. Enter shows the segment in the tree."));
    setItemDelegate(cells_);
    setFrameShape(QFrame::NoFrame);
    setAlternatingRowColors(false);
    setEditTriggers(NoEditTriggers);
    verticalHeader()->setDefaultSectionSize(31);
    // Keys without Ctrl belong to the table.
    for (QAction* action : nodeActions_)
        if (!action->shortcut().isEmpty() && action->shortcut()[0].keyboardModifiers().testFlag(Qt::ControlModifier))
            addAction(action);

    connect(&focus, &Focus::nodeChanged, this, &SegmentView::followSelection);
    connect(this, &GridView::gridRowChosen, this, [this](int row) {
        if (row >= 0)
            focus_.selectNode(all_->segments[row].node);
    });
    connect(cells_, &SegmentCells::named, this,
            [this](int row, const QString& name) { nameSegment(document_, all_->segments[row].node, name); });
    connect(cells_, &SegmentCells::decided, this, &SegmentView::decide);
}

void SegmentView::showSegments(const SegmentationPtr& segmentation, Counted counted) {
    const SegmentationPtr before = std::exchange(all_, segmentation);
    offered_ = all_ ? decisionsToOffer(*all_->tree, all_->experiment->positive) : QStringList();
    cells_->setSegments(all_, offered_);
    setCopiedGrid(all_ ? segmentRecords(all_, focus_.style()) : Grid());
    Grid grid = all_ ? segmentGrid(all_, focus_.style(), counted) : Grid();
    setEditableColumns({segmentRuleColumn, grid.columnCount() - 1});
    const bool isDecided = all_ && !all_->tree->decisions().isEmpty();
    if (std::exchange(counted_, counted) == counted && before && all_ && grid.columnCount() == model()->columnCount() &&
        std::ranges::equal(before->segments, all_->segments, [](const Segment& one, const Segment& other) {
            return one.node == other.node && one.score == other.score;
        })) {
        updateGrid(std::move(grid));
        setColumnShown(decisionColumn(), isDecided || state() == EditingState);
        return;
    }
    setGrid(std::move(grid), segmentRuleColumn);
    if (all_)
        setColumnShown(decisionColumn(), isDecided);
    followSelection();
}

void SegmentView::followSelection() {
    if (!all_)
        return;
    const auto found = std::ranges::find(all_->segments, focus_.node(), &Segment::node);
    selectGridRow(found == all_->segments.end() ? -1 : static_cast<int>(found - all_->segments.begin()));
}

void SegmentView::editColumn(int column, QEvent* typed) {
    setColumnShown(column, true);
    const QModelIndex index = currentIndex().siblingAtColumn(column);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    if (edit(index, AllEditTriggers, nullptr) && typed)
        QCoreApplication::sendEvent(indexWidget(index), typed);
}

void SegmentView::startDeciding() {
    setFocus();
    if (selectedGridRows().empty())
        selectRow(0);
    focus_.selectNode(all_->segments[currentGridRow()].node);
    offerDecisions();
}

void SegmentView::decide(const QString& decision) {
    std::vector<int> rows = selectedGridRows();
    if (rows.empty() && currentIndex().isValid())
        rows = {currentGridRow()};
    Decisions decisions;
    for (const int row : rows)
        decisions.emplace_back(all_->segments[row].node, decision);
    decideSegments(document_, decisions);
}

void SegmentView::offerDecisions() {
    constexpr qsizetype mostOffered = 20;
    setColumnShown(decisionColumn(), true);
    QMenu* menu = makePassingMenu(this, "segmentDecisions");
    for (const QString& decision : offered_.mid(0, mostOffered))
        menu->addAction(withLiteralAmpersands(readableName(decision)), this, [this, decision] { decide(decision); });
    menu->addSeparator();
    menu->addAction(tr("&Type a decision"), this, [this] { editColumn(decisionColumn()); });
    menu->addAction(tr("&No decision"), this, [this] { decide({}); });
    const QRect cell = visualRect(currentIndex().siblingAtColumn(decisionColumn()));
    menu->popup(viewport()->mapToGlobal(cell.bottomLeft()));
}

void SegmentView::keyPressEvent(QKeyEvent* event) {
    const bool plain = !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    const QChar letter = event->text().isEmpty() ? QChar() : event->text().front();
    const int key = currentIndex().isValid() && state() != EditingState ? event->key() : -1;
    if (key == Qt::Key_F2)
        editColumn(segmentRuleColumn);
    else if (key == Qt::Key_Delete || key == Qt::Key_Backspace)
        decide({});
    else if (key == Qt::Key_Down && event->modifiers() == Qt::AltModifier)
        offerDecisions();
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        Q_EMIT focus_.treeRequested();
    else if (key >= 0 && plain && letter.isPrint() && !letter.isSpace())
        editColumn(decisionColumn(), event);
    else
        GridView::keyPressEvent(event);
}

void SegmentView::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->position().toPoint());
    if (!index.isValid() || index.column() != decisionColumn() || event->button() != Qt::LeftButton ||
        event->modifiers() != Qt::NoModifier) {
        GridView::mousePressEvent(event);
        if (index.isValid())
            Q_EMIT gridRowChosen(currentGridRow());
        return;
    }
    // A click on one of several selected rows decides them all.
    selectionModel()->setCurrentIndex(index, selectionModel()->isSelected(index)
                                                 ? QItemSelectionModel::NoUpdate
                                                 : QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    Q_EMIT gridRowChosen(currentGridRow());
    offerDecisions();
}

void SegmentView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->position().toPoint());
    if (!index.isValid() || index.row() != currentIndex().row() || index.column() == decisionColumn())
        mousePressEvent(event);
    else if (index.column() == segmentRuleColumn)
        editColumn(segmentRuleColumn);
    else
        Q_EMIT focus_.treeRequested();
}

void SegmentView::contextMenuEvent(QContextMenuEvent* event) {
    if (selectedGridRows().size() > 1) {
        offerDecisions();
    } else if (currentIndex().isValid()) {
        QMenu* menu = makePassingMenu(this, "segmentMenu");
        menu->addActions(nodeActions_);
        menu->popup(event->globalPos());
    }
}

} // namespace coppice
