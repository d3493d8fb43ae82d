#include "ui/segments/segment_facts.h"

#include "core/formats/grids/segment_grids.h"
#include "ui/widgets/controls.h"

namespace coppice {

SegmentFacts::SegmentFacts(const Document& document, const Focus& focus)
    : document_(document), focus_(focus), facts_(new NodeFacts),
      more_(makeLabel({}, TextStyle::Muted, "segmentFacts")) {
    makeColumn(this, 0, 0, {facts_, more_});
    connect(&document, &Document::analysisChanged, this, &SegmentFacts::refresh);
    connect(&focus, &Focus::nodeChanged, this, &SegmentFacts::refresh);
    connect(&focus, &Focus::styleChanged, this, &SegmentFacts::refresh);
}

void SegmentFacts::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void SegmentFacts::refresh() {
    constexpr int mostCategories = 100;
    if (!isVisible() || !document_.tree())
        return;
    const Analysis& analysis = *document_.analysis();
    const ModelResult& result = analysis.current();
    const SegmentationPtr all = segmentationOf(analysis.experiment, result);
    const auto segment = std::ranges::find(all->segments, focus_.node(), &Segment::node);
    facts_->setVisible(segment != all->segments.end());
    if (segment == all->segments.end()) {
        more_->setText(tr("Select a segment to see its whole rule here."));
        return;
    }
    facts_->showNode(TreeContent(analysis.experiment, result, focus_.style()), result, segment->node, mostCategories);
    const SegmentWords words(all, focus_.style());
    QStringList lines = {tr("95% range in training: %1").arg(words.interval(*segment))};
    if (all->amount)
        lines << words.total(segment->own);
    more_->setText(lines.join('\n'));
}

} // namespace coppice
