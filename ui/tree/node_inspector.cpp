#include "ui/tree/node_inspector.h"

#include "core/analysis/narrative.h"
#include "core/tree/conditions.h"
#include "core/tree/router.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/controls.h"

namespace coppice {
namespace {

QString classCountsText(const Tree& tree, int id, const Target& target) {
    QStringList counts;
    for (int label = 0; label < tree.classCount; ++label)
        if (tree.countsOf(id)[label] > 0 || tree.classCount == 2)
            counts << tr("%1 of %2").arg(countText(tree.countsOf(id)[label]), quoted(target.classes[label]));
    return listText(counts, 6);
}

QString nodeFacts(const Analysis& analysis, int id) {
    const Experiment& experiment = *analysis.experiment;
    const ModelResult& result = *analysis.treeResult();
    const Tree& tree = *result.tree();
    const auto line = [&](Role role) {
        const NodeTallies& nodes = result.on(role)->nodes;
        return (tree.classCount > 0 ? tr("%1 of %2") : tr("mean %1 in %2"))
            .arg(rateText(experiment, nodes.rate(id)), rowsText(nodes.rows[id]));
    };
    QStringList lines = {tr("Training: %1").arg(line(Role::Training))};
    if (result.on(Role::Holdout))
        lines << tr("Holdout: %1").arg(line(Role::Holdout));
    const double impurity = tree.nodes[id].impurity;
    const QString measure = criteria().title(tree.criterion) + QChar(QChar::Nbsp) +
                            (tree.classCount > 0 ? fixedText(impurity) : numberText(impurity));
    lines << (tree.classCount > 0 ? classCountsText(tree, id, *experiment.target) + QStringLiteral(" · ") + measure
                                  : measure);
    return lines.join('\n');
}

} // namespace

NodeInspector::NodeInspector(Document& document, Focus& focus, const NodeActions& actions)
    : document_(document), focus_(focus), title_(makeLabel({}, TextStyle::Title, "nodeTitle")),
      rule_(makeLabel({}, TextStyle::Body, "nodeRule")), facts_(makeLabel({}, TextStyle::Muted, "nodeFacts")),
      caution_(makeLabel(tr("Unstable: the holdout differs beyond chance."), TextStyle::Warning)),
      criterion_(makeCaption()), capHeading_(makeCaption({}, TextStyle::Section)),
      ratio_(makeCaption({}, TextStyle::Section, "treeRatio")), share_(makeLabel({}, TextStyle::Muted, "branchShare")),
      editor_(new SplitEditor(document)), candidates_(new CandidateList),
      split_(makeButton(
          tr("Split"), "splitButton",
          tr("Split this node as chosen in the list. A split on another feature replaces the branches below."))) {
    criterion_->setToolTip(plainTip(tr("How mixed the rows would still be after the split. Lower is better.")));
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 14, 5, {title_, rule_, facts_, caution_});
    layout->setContentsMargins(14, 12, 14, 4);
    layout->addSpacing(2);
    QHBoxLayout* buttons =
        makeRow({split_, makeButton(actions.prune(), tr("Prune")), makeButton(actions.grow(), tr("Grow")),
                 makeButton(actions.rename(), tr("Name")), makeButton(actions.rows(), tr("Rows"))},
                4);
    layout->addLayout(buttons);
    for (int index = 0; index < buttons->count(); ++index)
        buttons->itemAt(index)->widget()->setProperty("narrow", true);
    layout->addSpacing(4);
    layout->addWidget(editor_);
    layout->addSpacing(4);
    layout->addLayout(makeRow({makeCaption(tr("Best split per feature"), TextStyle::Section), nullptr, criterion_}));
    layout->addWidget(candidates_, 1);
    makeColumn(this, 0, 0, {makeScrollArea(content), buildChart()})->setStretch(0, 1);
    editor_->hide();

    connect(&document, &Document::analysisChanged, this, &NodeInspector::refresh);
    connect(&document, &Document::failed, this, &NodeInspector::showSplit); // a refused edit leaves the split as it was
    connect(&focus, &Focus::nodeChanged, this, &NodeInspector::refresh);
    connect(&focus, &Focus::cutoffChanged, this, &NodeInspector::showFacts);
    connect(candidates_, &QListWidget::currentRowChanged, this, &NodeInspector::showSplit);
    connect(candidates_, &QListWidget::itemActivated, this, &NodeInspector::splitOnCandidate);
    connect(split_, &QPushButton::clicked, this, &NodeInspector::splitOnCandidate);
    connect(&jobs_, &Jobs::failed, this, [this](const QString& message) { Q_EMIT document_.failed(message); });
}

QWidget* NodeInspector::buildChart() {
    auto* chart = new ChartView(document_, focus_, true);
    chart->setToolTip(plainTip(
        tr("Each straight piece is a leaf. Point at one to light it in the tree, or click to set a cut-off.")));
    ratio_->setToolTip(plainTip(tr("The accuracy ratio: 0 is guessing, and 1 is a perfect ranking.")));
    auto* frame = new QFrame;
    frame->setProperty("card", true);
    makeColumn(frame, 3, 0, {chart});
    auto* box = new QWidget;
    QVBoxLayout* layout = makeColumn(box, 0, 4, {frame, share_});
    layout->insertLayout(0, makeRow({capHeading_, nullptr, ratio_}));
    layout->setContentsMargins(14, 6, 14, 10);
    chart_ = chart;
    return box;
}

void NodeInspector::resizeEvent(QResizeEvent* /*event*/) {
    chart_->setFixedHeight(std::clamp(height() - 610, 96, 230));
}

void NodeInspector::showEvent(QShowEvent* /*event*/) {
    if (!rows_ && document_.tree())
        study();
}

void NodeInspector::refresh() {
    jobs_.cancel();
    rows_.reset();
    editor_->suspend();
    split_->setEnabled(false);
    if (!document_.tree()) {
        studied_ = {};
        return;
    }
    showFacts();
    if (isVisible())
        study();
}

void NodeInspector::showFacts() {
    const TreePtr tree = document_.tree();
    if (!tree)
        return;
    const Analysis& analysis = *document_.analysis();
    const ModelResult& result = *analysis.treeResult();
    const int id = focus_.node();
    const Node& node = tree->nodes[id];
    title_->setText((node.isLeaf() ? tr("Leaf %1") : tr("Node %1")).arg(id) +
                    (node.name.isEmpty() ? node.name : ": " + node.name));
    rule_->setText(ruleLines(*tree, id, {.mostCategories = 8}).join('\n' + tr("and") + ' '));
    facts_->setText(nodeFacts(analysis, id));
    caution_->setVisible(result.on(Role::Holdout) &&
                         isUnstable(*tree, id, analysis.experiment->positive, result.on(Role::Holdout)->nodes));
    criterion_->setText(criteria().title(tree->criterion));

    const AssessmentPtr& judged = result.on(analysis.judgedRole());
    capHeading_->setText(tr("CAP (%1)").arg(sampleName(analysis, analysis.judgedSample())));
    const bool charted = judged && judged->ranking;
    ratio_->setText(tr("AR %1").arg(fixedText(charted ? judged->figures.accuracyRatio : undefined)));
    if (!charted)
        share_->clear();
    else if (focus_.chosenCutoff())
        share_->setText(cutoffSentence(*analysis.experiment, cutoffAt(*judged->ranking, focus_.cutoff())) + ' ' +
                        tr("Esc clears it."));
    else
        share_->setText((tree->classCount > 0 ? tr("This node: %1 of rows, %2 of positives")
                                              : tr("This node: %1 of rows, %2 of the total"))
                            .arg(percentText(judged->nodes.rows[id] / judged->nodes.rows[0], 0),
                                 percentText(judged->nodes.gains[id] / judged->nodes.gains[0], 0)));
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
        return study;
    };
    jobs_.replace(find, [=, this](Study study) {
        studied_ = std::move(study);
        rows_ = studied_.rows;
        candidates_->show(studied_.candidates, *tree, node);
        showSplit();
    });
}

void NodeInspector::showSplit() {
    if (!rows_)
        return;
    const Split& own = document_.tree()->nodes[focus_.node()].split;
    const Candidate* candidate = candidates_->current();
    split_->setEnabled(candidate && !candidate->split.sendsRowsLike(own));
    const Split& shown = candidate && candidate->split.feature != own.feature ? candidate->split : own;
    if (shown.branches > 0)
        editor_->show(focus_.node(), shown, rows_);
    else
        editor_->hide();
}

void NodeInspector::splitOnCandidate() {
    if (const Candidate* candidate = candidates_->current(); candidate && split_->isEnabled())
        document_.editTree(tr("Split"), focus_.node(),
                           [split = candidate->split](const TreeEditor& editor, int node, Progress& progress) {
                               return editor.setSplit(node, split, progress);
                           });
}

} // namespace coppice
