#include "ui/tree/node_inspector.h"

#include "core/analysis/wording/narrative.h"
#include "core/tree/chaid/chaid.h"
#include "core/tree/missing_shares.h"
#include "core/tree/router.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/explained_choices.h"
#include "ui/widgets/row_story_label.h"

namespace coppice {

NodeInspector::NodeInspector(Document& document, Focus& focus, const NodeActions& actions)
    : document_(document), focus_(focus), facts_(new NodeFacts), capHeading_(makeLabel({}, TextStyle::Section)),
      ratio_(makeLabel({}, TextStyle::Body, "treeRatio")), share_(makeLabel({}, TextStyle::Muted, "branchShare")),
      firmness_(makeLabel({}, TextStyle::Muted, "firmness")), editor_(new SplitEditor(document)),
      candidates_(new CandidateList),
      split_(makeButton(tr("Split"), "splitButton",
                        tr("Split this node as chosen in the list, or at the thresholds typed. A split on another "
                           "feature replaces the branches below."))) {
    // Only the facts and the list give way, so that no control is ever out of sight, and those at the foot stay put.
    auto* content = new QWidget;
    makeColumn(content, 14, 9, {makeRowStoryLabel(document, focus), facts_, nullptr})->setContentsMargins(14, 8, 14, 0);
    editor_->setContentsMargins(14, 2, 14, 0);
    factsArea_ = makeScrollArea(content);
    content->installEventFilter(this);
    QVBoxLayout* layout =
        makeColumn(this, 0, 0, {factsArea_, buildChoices(), editor_, buildButtons(actions), buildChart()});
    layout->setStretch(0, 1000); // the facts have first call on the room, up to what they need
    layout->setStretch(1, 1);
    factsArea_->setMinimumHeight(36);
    constexpr int editorHeight = 156; // of numbers and categories alike, so that the list above it keeps its size
    editor_->setMinimumHeight(editorHeight);
    editor_->hide();

    connect(&document, &Document::analysisChanged, this, &NodeInspector::renewContent);
    connect(&focus, &Focus::styleChanged, this, &NodeInspector::renewContent);
    connect(&document, &Document::failed, this, &NodeInspector::showSplit); // a refused edit leaves the split as it was
    connect(&focus, &Focus::nodeChanged, this, &NodeInspector::refresh);
    connect(&focus, &Focus::cutoffChanged, this, &NodeInspector::showFacts);
    connect(candidates_, &QListWidget::currentRowChanged, this, &NodeInspector::showSplit);
    connect(candidates_, &QListWidget::itemActivated, this, &NodeInspector::splitAsChosen);
    connect(editor_, &SplitEditor::typed, this, &NodeInspector::enableSplit);
    connect(split_, &QPushButton::clicked, this, &NodeInspector::splitAsChosen);
    connect(&jobs_, &Jobs::failed, this, [this](const QString& message) { Q_EMIT document_.failed(message); });
}

QWidget* NodeInspector::buildChoices() {
    splitKind_ = makeCombo(tr("Kind of split"), "splitKind", {QString(), tr("CHAID’s groups")});
    splitKind_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    explainChoices(
        splitKind_,
        {tr("Each feature's best cut in two, and how much less mixed it leaves the rows. 100% separates them fully."),
         tr("Each feature's values in groups that really differ, and how often chance alone would part them so far "
            "(p).")});
    connect(splitKind_, &QComboBox::activated, this, &NodeInspector::refresh);
    QLabel* heading = makeCaption(tr("Possible splits"), TextStyle::Section);
    heading->setToolTip(plainTip(tr("The best single split on each feature.")));
    firmness_->setToolTip(
        plainTip(tr("How often this feature is chosen again when a random half of the node's rows is split "
                    "afresh; in a guided tree, within two levels. If it is shaky, other rows might well have "
                    "led to another feature.")));
    foresight_ = makeLabel(tr("Chosen because it leads to better splits below."), TextStyle::Muted, "foresight");
    foresight_->hide();
    firmness_->setFixedHeight(firmness_->fontMetrics().lineSpacing());
    auto* box = new QWidget;
    QVBoxLayout* layout = makeColumn(box, 0, 3, {candidates_, foresight_, firmness_});
    layout->insertLayout(0, makeRow({heading, nullptr, splitKind_}));
    layout->setStretchFactor(candidates_, 1);
    layout->setContentsMargins(14, 6, 14, 2);
    return box;
}

QWidget* NodeInspector::buildButtons(const NodeActions& actions) {
    QHBoxLayout* buttons =
        makeRow({split_, makeButton(actions.prune(), tr("Prune")), makeButton(actions.grow(), tr("Grow")),
                 makeButton(actions.rename(), tr("Name")), makeButton(actions.rows(), tr("Rows"))},
                4);
    for (int index = 0; index < buttons->count(); ++index)
        buttons->itemAt(index)->widget()->setProperty("narrow", true);
    buttons->setContentsMargins(14, 4, 14, 0);
    auto* box = new QWidget;
    box->setLayout(buttons);
    return box;
}

QWidget* NodeInspector::buildChart() {
    auto* chart = new ChartView(document_, focus_, true);
    chart->setToolTip(
        plainTip(tr("The cumulative accuracy profile (CAP): take the rows with the highest scores first, and "
                    "it shows how quickly they capture the outcome. Each straight piece is a leaf. Point at "
                    "one to light it in the tree, or click to set a cut-off. Esc clears it.")));
    ratio_->setToolTip(plainTip(tr("The accuracy ratio: 0 is guessing, and 1 is a perfect ranking.")));
    share_->setAlignment(Qt::AlignTop);
    auto* frame = new QFrame;
    frame->setProperty("card", true);
    makeColumn(frame, 2, 0, {chart});
    auto* words = new QWidget;
    makeColumn(words, 0, 2, {capHeading_, ratio_, share_, nullptr});
    QHBoxLayout* row = makeRow({frame, words}, 8);
    row->setStretch(0, 1);
    row->setStretch(1, 1);
    row->setContentsMargins(14, 8, 8, 6);
    chart_ = new QWidget;
    chart_->setLayout(row);
    return chart_;
}

void NodeInspector::resizeEvent(QResizeEvent* /*event*/) {
    chart_->setFixedHeight(std::clamp((height() - 420) / 2, 114, 160));
    fitFacts();
}

bool NodeInspector::eventFilter(QObject* /*facts*/, QEvent* event) {
    if (event->type() == QEvent::LayoutRequest)
        fitFacts();
    return false;
}

void NodeInspector::fitFacts() {
    constexpr int leastHeight = 40;
    constexpr int otherControls = 240;
    const int most = height() - chart_->height() - otherControls - CandidateList::heightOf(4);
    const int needed = factsArea_->widget()->heightForWidth(width());
    factsArea_->setMaximumHeight(std::max(leastHeight, std::min(needed, most)));
}

void NodeInspector::showEvent(QShowEvent* /*event*/) {
    if (!rows_ && isCurrent())
        study();
}

void NodeInspector::renewContent() {
    const AnalysisPtr& analysis = document_.analysis();
    if (const TreePtr tree = document_.tree(); tree && (!content_ || content_->tree().isChaid() != tree->isChaid()))
        splitKind_->setCurrentIndex(tree->isChaid() ? 1 : 0);
    if (const TreePtr tree = document_.tree())
        splitKind_->setItemText(0, tree->criterion == Criterion::Gini      ? tr("Gini falls by")
                                   : tree->criterion == Criterion::Entropy ? tr("Entropy falls by")
                                                                           : tr("Variance falls by"));
    content_ = document_.tree()
                   ? std::make_shared<const TreeContent>(analysis->experiment, analysis->current(), focus_.style())
                   : nullptr;
    refresh();
}

void NodeInspector::refresh() {
    jobs_.cancel();
    resampling_.cancel();
    firmness_->clear();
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

    const AssessmentPtr& judged = result.on(analysis.judgedRole());
    capHeading_->setText(tr("CAP (%1)").arg(sampleName(analysis, analysis.judgedSample())));
    const bool charted = judged && judged->ranking;
    chart_->setVisible(charted);
    if (!charted)
        return;
    ratio_->setText(tr("Accuracy ratio %1").arg(fixedText(judged->figures.accuracyRatio)));
    if (focus_.chosenCutoff())
        share_->setText(
            cutoffSentence(*analysis.experiment, cutoffAt(*judged->ranking, focus_.cutoff()), focus_.style()));
    else if (id == 0)
        share_->setText(tr("0 is guessing, and 1 is a perfect ranking."));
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
    const auto find = [tree, node, experiment = document_.analysis()->experiment, last = studied_,
                       byChaid = splitKind_->currentIndex() == 1](Progress& progress) {
        Study study{experiment,
                    std::make_shared<const Rows>(rowsOfNode(*tree, node, tree->features, experiment->training->rows)),
                    {},
                    byChaid};
        if (last.experiment == experiment && last.byChaid == byChaid && *last.rows == *study.rows)
            return last;
        GrowOptions options = experiment->growing;
        options.alpha = experiment->settings.tree.alpha;
        const auto search = [&] {
            return byChaid ? Chaid(tree->features, *experiment->target, experiment->training->rows, progress)
                                 .candidates(*study.rows, options, progress)
                           : bestSplits(*experiment->binned, *study.rows, options, progress);
        };
        study.candidates = search();
        // A node too small to split automatically can still be split by hand.
        if (study.candidates.empty() && std::exchange(options.minLeaf, 1) > 1)
            study.candidates = search();
        for (Candidate& candidate : study.candidates)
            measureMissing(candidate.split, *tree->features[candidate.split.feature], *study.rows);
        return study;
    };
    jobs_.replace(find, [=, this](Study study) {
        studied_ = std::move(study);
        rows_ = studied_.rows;
        candidates_->show(studied_.candidates, *content_, node);
        foresight_->setVisible(node == 0 && tree->isGuided() && !tree->nodes[0].edited &&
                               candidates_->currentRow() > 1);
        showSplit();
        resample();
    });
}

void NodeInspector::resample() {
    if (studied_.firmness || studied_.candidates.size() < 2)
        return;
    // A guided tree plans ahead, so it may take its first splits in another order than CART would.
    const int levels = document_.tree()->isGuided() ? 2 : 1;
    resampling_.replace(
        [experiment = studied_.experiment, rows = rows_, levels](Progress& progress) {
            return firmnessOf(*experiment->binned, *rows, experiment->growing, levels, progress);
        },
        [this](Firmness firmness) {
            studied_.firmness = std::move(firmness);
            showFirmness();
        });
}

void NodeInspector::showFirmness() {
    const Candidate* candidate = candidates_->current();
    if (!studied_.firmness || !candidate || std::ranges::max(studied_.firmness->wins) == 0)
        return;
    const int all = studied_.firmness->resamples;
    const int wins = studied_.firmness->wins[candidate->split.feature];
    // The halves are split by CART, which may never see what a guided tree gains further down.
    const bool isPlanned = document_.tree()->isGuided() && !document_.tree()->hasEdits() && candidates_->isOwnCurrent();
    const QString pattern = 5 * wins >= 4 * all ? tr("Firm: also best in %1 of %2 random subsets")
                            : 2 * wins >= all   ? tr("Fairly firm: best in %1 of %2 random subsets")
                            : isPlanned         ? tr("By itself, best in %1 of %2 random subsets")
                                                : tr("Shaky: best in only %1 of %2 random subsets");
    firmness_->setText(pattern.arg(countText(wins), countText(all)));
}

void NodeInspector::showSplit() {
    if (!rows_)
        return;
    const Split& own = document_.tree()->nodes[focus_.node()].split;
    const Candidate* candidate = candidates_->current();
    const Split& shown = candidate ? candidate->split : own;
    const auto best =
        std::ranges::find(studied_.candidates, shown.feature, [](const Candidate& each) { return each.split.feature; });
    showFirmness();
    if (shown.branches > 0)
        editor_->show({focus_.node(), shown, best == studied_.candidates.end() ? Split() : best->split, rows_,
                       focus_.style().columnName(content_->tree().features[shown.feature]->name)});
    else
        editor_->hide();
    enableSplit();
}

void NodeInspector::enableSplit() {
    if (rows_)
        split_->setEnabled(editor_->hasTyped() || (candidates_->current() && !candidates_->isOwnCurrent()));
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
