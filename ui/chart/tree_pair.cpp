#include "ui/chart/tree_pair.h"

#include "core/analysis/wording/narrative.h"
#include "ui/drawing/tree/tree_picture.h"

namespace coppice {

TreePair::TreePair(Document& document, const Focus& focus, QAction* copyModel)
    : document_(document), focus_(focus), verdict_(makeLabel({}, TextStyle::Body, "treePairVerdict")),
      copy_(makeButton(copyModel, tr("Copy this tree"))) {
    auto* row = new QHBoxLayout(pair_);
    row->setContentsMargins({});
    row->setSpacing(18);
    for (Side& side : sides_) {
        const bool isLeft = &side == sides_.data();
        side = {isLeft ? makeCombo(tr("Tree on the left"), "leftTree")
                       : makeCombo(tr("Tree on the right"), "rightTree"),
                makeLabel({}, TextStyle::Muted, isLeft ? "leftTreeFacts" : "rightTreeFacts"), new PictureView};
        side.picture->setAccessibleName(side.choice->accessibleName());
        QScrollArea* scroll = makeScrollArea(side.picture);
        auto* half = new QWidget;
        makeColumn(half, 0, 6, {side.choice, side.facts, scroll})->setStretchFactor(scroll, 1);
        row->addWidget(half, 1);
        connect(side.choice, &QComboBox::activated, this, &TreePair::draw);
        connect(side.picture, &PictureView::drawn, this,
                [side] { side.facts->setText(side.picture->picture().subtitle); });
    }
    QVBoxLayout* layout = makeColumn(this, 18, 10, {verdict_, pair_, nullptr});
    layout->insertLayout(1, makeRow({copy_, nullptr}));
    layout->setStretchFactor(pair_, 1000);
    layout->setContentsMargins(18, 4, 18, 12);
    connect(&document, &Document::analysisChanged, this, &TreePair::listTrees);
    connect(&focus, &Focus::styleChanged, this, &TreePair::draw);
}

void TreePair::listTrees() {
    const auto [left, right] = std::pair(sides_[0].choice, sides_[1].choice);
    const QVariantList before = {left->currentData(), right->currentData()};
    const AnalysisPtr& analysis = document_.analysis();
    for (QComboBox* choice : {left, right}) {
        choice->clear();
        for (const ModelResult& result : analysis ? std::span(analysis->models) : std::span<const ModelResult>())
            if (result.asTree())
                choice->addItem(result.title(), result.name);
    }
    // The pair stays if it holds the current tree. Otherwise that one takes the right side.
    const int current = analysis ? right->findData(analysis->current().name) : -1;
    const int first = std::max(0, left->findData(before[0]));
    int second = current >= 0 && current != first ? current : right->findData(before[1]);
    if (second < 0 || second == first)
        second = first == 0 ? 1 : 0;
    left->setCurrentIndex(first);
    right->setCurrentIndex(second);
    draw();
}

void TreePair::draw() {
    const AnalysisPtr& analysis = document_.analysis();
    const bool hasPair = analysis && sides_[0].choice->count() > 1;
    pair_->setVisible(hasPair);
    copy_->setVisible(!hasPair && document_.tree());
    if (!hasPair) {
        verdict_->setText(tr("Two trees stand side by side here. Copy a tree and change the copy, or add one with "
                             "+ Model."));
        for (const Side& side : sides_)
            side.picture->setPicture({});
        return;
    }
    // In half of the width, the conditions need the room more than these columns do.
    Style style = focus_.style();
    style.hiddenLeafColumns.insert({LeafColumn::Share, LeafColumn::Bar});
    std::vector<int> places;
    for (const Side& side : sides_) {
        places.push_back(analysis->indexOf(*analysis->find(side.choice->currentData().toString())));
        side.picture->setMinimumHeight(heightOnScreen(*analysis->models[places.back()].tree()));
        side.picture->setPicture(
            [own = focusedOn(analysis, places.back())](const Theme& theme) { return treeOnScreen(*own, theme); },
            style);
    }
    std::ranges::sort(places);
    QString verdict = places[0] == places[1]           ? tr("Choose two different trees to test one against the other.")
                      : !analysis->experiment->holdout ? tr("The paired test needs a holdout.")
                                                       : tr("The paired test needs a CAP, and the holdout has none.");
    for (const Comparison& comparison : analysis->comparisonsOn(analysis->judgedSample()))
        if (comparison.first == places[0] && comparison.second == places[1])
            verdict = comparisonSentence(*analysis, comparison);
    verdict_->setText(verdict);
}

} // namespace coppice
