#include "ui/segments/segments_tab.h"

#include "core/formats/grids/segment_grids.h"
#include "ui/widgets/controls.h"

#include <QAction>

namespace coppice {

SegmentsTab::SegmentsTab(Document& document, Focus& focus, const QList<QAction*>& nodeActions)
    : document_(document), focus_(focus), caption_(makeLabel({}, TextStyle::Muted, "segmentsOrder")),
      view_(new SegmentView(document, focus, nodeActions)) {
    QPushButton* details =
        makeFlatButton(tr("Details"), "segmentDetails", tr("Inspect and split the selected segment"));
    details->setCheckable(true);
    QPushButton* copy = makeFlatButton(tr("Copy"), "copySegments", tr("Copy the table, to paste into a spreadsheet"));
    QHBoxLayout* top = makeRow({caption_, details, copy});
    top->setStretch(0, 1);
    top->setContentsMargins(14, 8, 8, 6);
    makeColumn(this, 0, 0, {view_})->insertLayout(0, top);
    setFocusProxy(view_);

    connect(&document, &Document::analysisChanged, this, &SegmentsTab::refresh);
    connect(&focus, &Focus::styleChanged, this, &SegmentsTab::refresh);
    connect(details, &QPushButton::toggled, this, &SegmentsTab::detailsToggled);
    connect(copy, &QPushButton::clicked, this, [this] { view_->copy(false); });
}

void SegmentsTab::showEvent(QShowEvent* /*event*/) {
    if (outOfDate_)
        refresh();
}

void SegmentsTab::refresh() {
    outOfDate_ = !isVisible() || !document_.tree();
    if (outOfDate_) {
        view_->showSegments(nullptr);
        return;
    }
    const SegmentationPtr all = segmentationOf(document_.analysis()->experiment, document_.analysis()->current());
    caption_->setText(SegmentWords(all, focus_.style()).order() + ' ' + tr("Double-click a rule to name it."));
    view_->showSegments(all);
}

} // namespace coppice
