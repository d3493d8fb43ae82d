#include "ui/data/row_bar.h"

#include "core/formats/scoring/row_story.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_story_label.h"

#include <QHideEvent>
#include <QShortcut>

namespace coppice {

RowBar::RowBar(Document& document, Focus& focus, TableView& view)
    : document_(document), focus_(focus), view_(view), finder_(new RowFinder(view)),
      showInTree_(makeFlatButton(tr("Show in the tree"), "showRowInTree", tr("Light this row's way through the tree"))),
      story_(
          makeScrollArea(makeRowStoryLabel(document, focus, tr("Select a row to read how it comes by its score.")))) {
    constexpr int storyLines = 3;
    setObjectName("rowBar");
    setFrameShape(QFrame::StyledPanel);
    // Its height is fixed, so that the grid stays where it is from one row to the next.
    story_->setFixedHeight(storyLines * fontMetrics().lineSpacing() + 2);
    story_->setAccessibleName(tr("The selected row's way through the tree"));
    QHBoxLayout* controls = makeRow({showInTree_, nullptr, finder_});
    QVBoxLayout* layout = makeColumn(this, 0, 2, {story_});
    layout->addLayout(controls);
    layout->setContentsMargins(12, 6, 8, 5);

    connect(view.selectionModel(), &QItemSelectionModel::selectionChanged, this, &RowBar::followGrid);
    connect(&view, &QAbstractItemView::clicked, this, &RowBar::followGrid);
    connect(view.model(), &QAbstractItemModel::modelReset, this, &RowBar::followGrid);
    connect(&document, &Document::analysisChanged, this, &RowBar::refresh);
    connect(&focus, &Focus::rowChanged, this, &RowBar::refresh);
    connect(finder_, &RowFinder::failed, &document, &Document::failed);
    connect(showInTree_, &QPushButton::clicked, &focus, &Focus::treeRequested);
    for (const auto& [keys, direction] :
         {std::pair(Qt::Key_F3 | Qt::NoModifier, 1), std::pair(Qt::Key_F3 | Qt::ShiftModifier, -1)})
        connect(new QShortcut(keys, this), &QShortcut::activated, finder_,
                [this, by = direction] { finder_->step(by); });
    refresh();
}

bool RowBar::hasStories() const {
    return document_.analysis() && hasRowStories(*document_.analysis()) &&
           document_.analysis()->experiment->table == view_.tableModel().table();
}

std::optional<Row> RowBar::selectedRow() const {
    const QItemSelection selection = view_.selectionModel()->selection();
    const auto isInFirstRow = [&](const QItemSelectionRange& range) {
        return range.height() == 1 && range.top() == selection.front().top();
    };
    if (selection.isEmpty() || !std::ranges::all_of(selection, isInFirstRow))
        return std::nullopt;
    return view_.tableModel().rowAt(selection.front().top());
}

void RowBar::followGrid() {
    focus_.selectRow(hasStories() ? selectedRow() : std::nullopt);
    refresh();
}

void RowBar::refresh() {
    story_->setVisible(hasStories());
    showInTree_->setText(document_.tree() ? tr("Show in the tree") : tr("Show its points"));
    showInTree_->setVisible(focus_.row().has_value());
}

void RowBar::hideEvent(QHideEvent* event) {
    // Only now, or stepping through the grid would unfold branch after branch.
    if (!event->spontaneous() && focus_.row() && document_.tree())
        focus_.selectNode(focus_.rowPath().back());
}

} // namespace coppice
