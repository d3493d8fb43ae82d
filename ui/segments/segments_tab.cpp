#include "ui/segments/segments_tab.h"

#include "core/formats/grids/segment_grids.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QAction>

namespace coppice {

SegmentsTab::SegmentsTab(Document& document, Focus& focus, const QList<QAction*>& nodeActions)
    : document_(document), focus_(focus), caption_(makeLabel({}, TextStyle::Muted, "segmentsOrder")),
      counted_(makeCombo(tr("Whose rows are counted"), "countedRows", countedRows().titles())),
      view_(new SegmentView(document, focus, nodeActions)) {
    counted_->setToolTip(
        plainTip(tr("Whose rows are counted. The holdout, which the tree did not learn from, is the fairest test.")));
    counted_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    counted_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QPushButton* decide =
        makeFlatButton(tr("Decide…"), "decideSegments", tr("Say what is to be done with the selected segments"));
    QPushButton* copy = makeFlatButton(tr("Copy"), "copySegments", tr("Copy the table, to paste into a spreadsheet"));
    QHBoxLayout* top = makeRow({caption_, counted_, decide, copy});
    top->setStretch(0, 1);
    top->setContentsMargins(14, 8, 8, 6);
    makeColumn(this, 0, 0, {view_})->insertLayout(0, top);
    setFocusProxy(view_);

    connect(&document, &Document::analysisChanged, this, &SegmentsTab::refresh);
    connect(&focus, &Focus::styleChanged, this, &SegmentsTab::refresh);
    connect(counted_, &QComboBox::activated, this, &SegmentsTab::refresh);
    connect(decide, &QPushButton::clicked, view_, &SegmentView::startDeciding);
    connect(copy, &QPushButton::clicked, this, [this] { view_->copy(false); });
}

void SegmentsTab::showEvent(QShowEvent* /*event*/) {
    if (outOfDate_)
        refresh();
}

void SegmentsTab::refresh() {
    outOfDate_ = !isVisible() || !document_.tree();
    if (outOfDate_) {
        view_->showSegments(nullptr, Counted::All);
        return;
    }
    const SegmentationPtr all = segmentationOf(document_.analysis()->experiment, document_.analysis()->current());
    caption_->setText(SegmentWords(all, focus_.style()).order() + ' ' + tr("Double-click a rule to name it."));
    counted_->setVisible(all->holdout != nullptr);
    view_->showSegments(all, all->holdout ? countedRows().at(counted_->currentIndex()) : Counted::All);
}

} // namespace coppice
