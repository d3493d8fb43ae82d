#include "ui/tree/node_inspector.h"

#include "core/analysis/wording/narrative.h"
#include "core/tree/bands.h"
#include "core/tree/missing_shares.h"
#include "core/tree/router.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_story_label.h"

namespace coppice {

NodeInspector::NodeInspector(Document& document, Focus& focus, const NodeActions& actions)
    : document_(document), focus_(focus), facts_(new NodeFacts), capHeading_(makeCaption({}, TextStyle::Section)),
      ratio_(makeCaption({}, TextStyle::Section, "treeRatio")), share_(makeLabel({}, TextStyle::Muted, "branchShare")),
      editor_(new SplitEditor(document)), candidates_(new CandidateList),
      split_(makeButton(tr("Split"), "splitButton",
                        tr("Split this node as chosen in the list, or at the thresholds typed. A split on another "
                           "feature replaces the branches below."))) {
    // Only the facts scroll, so that no control is ever out of sight.
    auto* content = new QWidget;
    makeColumn(content, 14, 9, {makeRowStoryLabel(document, focus), facts_, nullptr})
        ->setContentsMargins(14, 10, 14, 0);
    editor_->setContentsMargins(14, 4, 14, 0);
    QScrollArea* facts = makeScrollArea(content);
    facts->setMinimumHeight(40);
    makeColumn(this, 0, 0, {facts, editor_, buildChoices(actions), buildChart()})->setStretch(0, 1);
    editor_->hide();

    connect(&document, &Document::analysisChanged, this, &NodeInspector::renewContent);
    connect(&focus, &Focus::styleChanged, this, &NodeInspector::renewContent);
    connect(&document, &Document::failed, this, &NodeInspector::showSplit); // a refused edit leaves the split as it was
    connect(&focus, &Focus::nodeChanged, this, &NodeInspector::refresh);
    connect(&focus, &Focus::cutoffChanged, this, &NodeInspector::showFacts);
    connect(candidates_, &QListWidget::currentRowChanged, this, &NodeInspector::showSplit);
    connect(candidates_, &QListWidget::itemClicked, this, [this] { enableSplit(true); });
    connect(candidates_, &QListWidget::itemActivated, this, [this] {
        enableSplit(true);
        splitAsChosen();
    });
    connect(editor_, &SplitEditor::typed, this, [this] { enableSplit(false); });
    connect(split_, &QPushButton::clicked, this, &NodeInspector::splitAsChosen);
    connect(&jobs_, &Jobs::failed, this, [this](const QString& message) { Q_EMIT document_.failed(message); });
}

QWidget* NodeInspector::buildChoices(const NodeActions& actions) {
    QHBoxLayout* buttons =
        makeRow({split_, makeButton(actions.prune(), tr("Prune")), makeButton(actions.grow(), tr("Grow")),
                 makeButton(actions.rename(), tr("Name")), makeButton(actions.rows(), tr("Rows"))},
                4);
    for (int index = 0; index < buttons->count(); ++index)
        buttons->itemAt(index)->widget()->setProperty("narrow", true);
    QLabel* improvement = makeCaption(tr("Improvement"));
    improvement->setToolTip(
        plainTip(tr("How much less mixed the node's rows are after the split. 100% separates them fully.")));
    whyNotBest_ = makeLabel(tr("Guided trees plan ahead, so may differ."), TextStyle::Muted, "whyNotBest");
    auto* box = new QWidget;
    QVBoxLayout* layout = makeColumn(box, 0, 5, {whyNotBest_, candidates_});
    QLabel* heading = makeCaption(tr("Possible splits"), TextStyle::Section);
    heading->setToolTip(
        plainTip(tr("The best single split on each feature. A guided tree plans ahead, so its own may differ.")));
    layout->insertLayout(0, makeRow({heading, nullptr, improvement}));
    layout->addLayout(buttons);
    layout->setContentsMargins(14, 6, 14, 4);
    return box;
}

QWidget* NodeInspector::buildChart() {
    auto* chart = new ChartView(document_, focus_, true);
    chart->setToolTip(plainTip(tr("Each straight piece is a leaf. Point at one to light it in the tree, or click to "
                                  "set a cut-off. Esc clears it.")));
    ratio_->setToolTip(plainTip(tr("The accuracy ratio: 0 is guessing, and 1 is a perfect ranking.")));
    share_->setAlignment(Qt::AlignTop);
    auto* frame = new QFrame;
    frame->setProperty("card", true);
    makeColumn(frame, 3, 0, {chart});
    auto* box = new QWidget;
    QVBoxLayout* layout = makeColumn(box, 0, 4, {frame, share_});
    layout->insertLayout(0, makeRow({capHeading_, nullptr, ratio_}));
    layout->setContentsMargins(14, 6, 14, 2);
    chart_ = chart;
    return box;
}

void NodeInspector::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int shareLines = 2;
    whyNotBest_->setVisible(document_.tree() && document_.tree()->isGuided() && hasRoomForRemarks());
    chart_->setFixedHeight(std::clamp((height() - 560) * 3 / 5, 84, 230));
    candidates_->showLines(std::clamp((height() - 480) / 50, 3, 10));
    share_->setFixedHeight(shareLines * share_->fontMetrics().lineSpacing() + 2);
}

void NodeInspector::showEvent(QShowEvent* /*event*/) {
    if (!rows_ && isCurrent())
        study();
}

void NodeInspector::renewContent() {
    const AnalysisPtr& analysis = document_.analysis();
    content_ = document_.tree()
                   ? std::make_shared<const TreeContent>(analysis->experiment, analysis->current(), focus_.style())
                   : nullptr;
    refresh();
}

void NodeInspector::refresh() {
    jobs_.cancel();
    rows_.reset();
    editor_->suspend();
    split_->setEnabled(false);
    if (!isCurrent()) {
        studied_ = document_.tree() ? studied_ : Study();
        return;
    }
    showFacts();
    if (isVisible())
        study();
}

void NodeInspector::showFacts() {
    if (!isCurrent())
        return;
    const TreePtr tree = document_.tree();
    const Analysis& analysis = *document_.analysis();
    const ModelResult& result = analysis.current();
    const int id = focus_.node();
    facts_->showNode(*content_, result, id);
    whyNotBest_->setVisible(tree->isGuided() && hasRoomForRemarks());

    const AssessmentPtr& judged = result.on(analysis.judgedRole());
    capHeading_->setText(tr("CAP (%1)").arg(sampleName(analysis, analysis.judgedSample())));
    const bool charted = judged && judged->ranking;
    ratio_->setText(tr("AR %1").arg(fixedText(charted ? judged->figures.accuracyRatio : undefined)));
    if (!charted)
        share_->clear();
    else if (focus_.chosenCutoff())
        share_->setText(
            cutoffSentence(*analysis.experiment, cutoffAt(*judged->ranking, focus_.cutoff()), focus_.style()));
    else
        share_->setText((tree->classCount > 0 ? tr("This node: %1 of rows, %2 of positives")
                                              : tr("This node: %1 of rows, %2 of the total"))
                            .arg(percentText(judged->nodes.rows[id] / judged->nodes.rows[0], 0),
                                 percentText(judged->nodes.gains[id] / judged->nodes.gains[0], 0)));
    share_->setToolTip(plainTip(share_->text()));
}

void NodeInspector::study() {
    const TreePtr tree = document_.tree();
    const int node = focus_.node();
    const auto find = [tree, node, experiment = document_.analysis()->experiment, last = studied_](Progress& progress) {
        Study study{experiment,
                    std::make_shared<const Rows>(rowsOfNode(*tree, node, tree->features, experiment->training->rows)),
                    {}};
        if (last.experiment == experiment && *last.rows == *study.rows)
            return last;
        GrowOptions options = experiment->growing;
        study.candidates = bestSplits(*experiment->binned, *study.rows, options, progress);
        // A node too small to split automatically can still be split by hand.
        if (study.candidates.empty() && std::exchange(options.minLeaf, 1) > 1)
            study.candidates = bestSplits(*experiment->binned, *study.rows, options, progress);
        for (Candidate& candidate : study.candidates)
            measureMissing(candidate.split, *tree->features[candidate.split.feature], *study.rows);
        return study;
    };
    jobs_.replace(find, [=, this](Study study) {
        studied_ = std::move(study);
        rows_ = studied_.rows;
        candidates_->show(studied_.candidates, *content_, node);
        showSplit();
    });
}

void NodeInspector::showSplit() {
    if (!rows_)
        return;
    const Split& own = document_.tree()->nodes[focus_.node()].split;
    const Candidate* candidate = candidates_->current();
    const Split& shown = candidate && candidate->split.feature != own.feature ? candidate->split : own;
    if (shown.branches > 0)
        editor_->show({focus_.node(), shown, candidate ? thresholdsOf(candidate->split) : std::vector<double>(), rows_,
                       focus_.style().columnName(content_->tree().features[shown.feature]->name)});
    else
        editor_->hide();
    enableSplit(false);
}

void NodeInspector::enableSplit(bool picked) {
    if (!rows_)
        return;
    const Node& node = document_.tree()->nodes[focus_.node()];
    const Candidate* candidate = candidates_->current();
    // A threshold that the analyst has set gives way to the best one only if they pick that from the list.
    const bool wanted = candidate && (picked || !node.edited || candidate->split.feature != node.split.feature);
    split_->setEnabled(editor_->hasTyped() || (wanted && !candidate->split.sendsRowsLike(node.split)));
}

void NodeInspector::splitAsChosen() {
    if (editor_->hasTyped())
        editor_->apply();
    else if (const Candidate* candidate = candidates_->current(); candidate && split_->isEnabled())
        document_.editTree(tr("Split"), focus_.node(),
                           [split = candidate->split](const TreeEditor& editor, int node, Progress& progress) {
                               return editor.setSplit(node, split, progress);
                           });
}

} // namespace coppice
