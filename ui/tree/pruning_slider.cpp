#include "ui/tree/pruning_slider.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

namespace coppice {

PruningSlider::PruningSlider(Document& document)
    : document_(document), slider_(new QSlider(Qt::Horizontal)),
      leaves_(makeCaption({}, TextStyle::Section, "leafCount")) {
    slider_->setObjectName("leaves");
    slider_->setAccessibleName(tr("Number of leaves"));
    slider_->setToolTip(plainTip(tr("Prune the tree to the best one of each size. Edits, names and decisions that it "
                                    "hides come back with their nodes.")));
    slider_->setMinimumWidth(70);
    slider_->setMaximumWidth(220);
    leaves_->setMinimumWidth(26);
    setLayout(makeRow({makeCaption(tr("Leaves")), slider_, leaves_}, 8));
    connect(&document, &Document::analysisChanged, this, &PruningSlider::refresh);
    connect(&document.actions(), &ActionQueue::changed, this, &PruningSlider::refresh);
    connect(slider_, &QSlider::valueChanged, this, &PruningSlider::choose);
}

void PruningSlider::refresh() {
    if (!document_.tree())
        return;
    const TreeModel& model = *document_.analysis()->current().asTree();
    const std::vector<PruningStep>& steps = model.sliderPath().steps;
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, static_cast<int>(steps.size()) - 1);
    slider_->setEnabled(steps.size() > 1);
    if (!document_.actions().holds(Change::Pruned)) // else the analyst has already moved on
        slider_->setValue(stepAt(model.sliderStep()));
    leaves_->setText(countText(model.tree()->leafCount()));
}

void PruningSlider::choose() {
    if (document_.tree())
        document_.setPruningStep(stepAt(slider_->value()));
}

} // namespace coppice
