#include "ui/segments/decision_panel.h"

#include "core/analysis/assessment/steadiness.h"
#include "core/formats/grids/segment_grids.h"
#include "core/metrics/verdict.h"
#include "core/strategy/strategy.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree/decision_tags.h"
#include "ui/segments/decision_dot.h"
#include "ui/segments/segment_edits.h"
#include "ui/segments/segment_facts.h"
#include "ui/widgets/amount_choice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/save_rows_actions.h"

#include <QGridLayout>

namespace coppice {
namespace {

QGridLayout* makeDecisionFigures(const SegmentationPtr& all, const Style& style, const DecisionSummary& summary) {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(1);
    grid->setHorizontalSpacing(12);
    grid->setColumnStretch(0, 1);
    grid->addWidget(makeCaption(plural("%n segments", "%n segment", summary.segments)), 0, 0);
    const std::vector<SegmentWords::Measure> measures = SegmentWords(all, style).measures();
    const auto add = [&](QLabel* label, std::size_t measure, int column) {
        label->setToolTip(plainTip(measures[measure].heading.explanation));
        grid->addWidget(label, static_cast<int>(measure) + 1, column, column > 0 ? Qt::AlignRight : Qt::Alignment());
    };
    const auto addSample = [&](const QString& title, const char* id, int column, SegmentFigures SegmentSums::* sample) {
        grid->setColumnMinimumWidth(column, 60);
        grid->addWidget(makeCaption(title), 0, column, Qt::AlignRight);
        for (std::size_t index = 0; index < measures.size(); ++index)
            add(makeCaption(measures[index].cell(summary.sums.*sample, all->whole().*sample).text, TextStyle::Body, id),
                index, column);
    };
    for (std::size_t index = 0; index < measures.size(); ++index)
        add(makeLabel(measures[index].heading.title, TextStyle::Muted), index, 0);
    addSample(tr("Training"), "trainingFigure", 1, &SegmentSums::training);
    if (all->holdout)
        addSample(tr("Holdout"), "holdoutFigure", 2, &SegmentSums::holdout);
    return grid;
}

} // namespace

DecisionPanel::DecisionPanel(Document& document, Focus& focus, QAction* decideByCutoff)
    : document_(document), focus_(focus), cards_(new QWidget) {
    cards_->setObjectName("decisionCards");
    makeColumn(cards_, 0, 6);
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 12, 8, {cards_, nullptr});
    layout->insertLayout(0, makeRow({makeCaption(tr("Decisions"), TextStyle::Title), nullptr,
                                     makeButton(decideByCutoff, tr("By cut-off…"))}));
    QHBoxLayout* amount =
        makeRow({makeCaption(tr("Amount"), TextStyle::Body), makeAmountChoice(document, "segmentAmount")}, 10);
    amount->setStretch(1, 1);
    layout->insertLayout(0, amount);
    layout->insertWidget(0, new SegmentFacts(document, focus));
    makeColumn(this, 0, 0, {makeScrollArea(content)});

    connect(&document, &Document::analysisChanged, this, &DecisionPanel::refresh);
    connect(&focus, &Focus::styleChanged, this, &DecisionPanel::refresh);
}

void DecisionPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void DecisionPanel::refresh() {
    constexpr int mostCards = 20;
    if (!isVisible() || !document_.tree())
        return;
    qDeleteAll(cards_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    const SegmentationPtr all = segmentationOf(document_.analysis()->experiment, document_.analysis()->current());
    const std::vector<DecisionSummary> summaries = summariseDecisions(*all);
    const qsizetype decided = std::ssize(summaries) - (summaries.back().decision.isEmpty() ? 1 : 0);
    const auto add = [this](QWidget* widget) {
        cards_->layout()->addWidget(widget);
        widget->show(); // now, so that the panel keeps its scroll
    };
    if (all->holdout)
        for (const DecisionReversal& reversal :
             reversedDecisions(*all->tree, rankedDecisions(*all->tree, all->experiment->positive), all->holdout->nodes,
                               fewestJudgedRows))
            add(makeLabel(reversalSentence(*all->experiment, reversal, tr("the holdout"), focus_.style()),
                          TextStyle::Warning, "reversal"));
    for (int index = 0; decided > 0 && index < std::ssize(summaries); ++index)
        if (index < mostCards || index == decided)
            add(makeCard(all, summaries[index], DecisionTags::colourAt(index, decided, Theme::light())));
    if (decided > 0)
        add(makeLabel(strategyOf(*document_.analysis()).firstRules.empty()
                          ? tr("Compare › Decisions says what they are worth in money.")
                          : tr("These figures are of the segments alone. Compare › Decisions also counts the rules "
                               "that come first."),
                      TextStyle::Muted));
    if (decided > mostCards)
        add(makeLabel(plural("Export the segments as xlsx to see %n more decisions.",
                             "Export the segments as xlsx to see %n more decision.", decided - mostCards),
                      TextStyle::Muted));
    if (decided == 0)
        add(makeLabel(tr("Say what is to be done with each segment, such as approve, refer or decline: select "
                         "it and press Decide, or decide them all by cut-off. Compare › Decisions chooses them by what "
                         "they are worth in money."),
                      TextStyle::Muted));
}

QWidget* DecisionPanel::makeCard(const SegmentationPtr& all, const DecisionSummary& summary, const QColor& colour) {
    const QString decision = summary.decision;
    const QString title = decision.isEmpty() ? tr("Undecided") : readableName(decision);
    auto* card = new QFrame;
    card->setObjectName("decisionCard");
    card->setAccessibleName(title);
    card->setProperty("card", true);
    QHBoxLayout* top = makeRow({makeLabel(title, TextStyle::Section)}, 0);
    top->setStretch(0, 1);
    QHBoxLayout* links = makeRow({}, 0);
    if (!decision.isEmpty()) {
        top->insertWidget(0, makeDecisionDot(colour));
        QPushButton* rename = makeFlatButton(tr("Rename…"), "renameDecision", tr("Give this decision another name"));
        QAction* saveRows = saveDecisionRowsAction(focus_, card, [kept = decision] { return kept; });
        QPushButton* save = makeButton(saveRows, tr("Rows…"));
        save->setFlat(true);
        connect(rename, &QPushButton::clicked, this, [this, decision] { askToRename(decision); });
        QPushButton* profile = makeFlatButton(tr("Profile"), "profileDecision", tr("See who gets this decision"));
        connect(profile, &QPushButton::clicked, this, [this, decision] {
            Q_EMIT focus_.profileRequested({.kind = SegmentChoice::Kind::Decision, .decision = decision});
        });
        top->addWidget(rename);
        links->addStretch(1);
        links->addWidget(profile);
        links->addWidget(save);
    }
    QVBoxLayout* layout = makeColumn(card, 0, 1);
    layout->setContentsMargins(10, 5, 10, 7);
    layout->addLayout(top);
    layout->addLayout(makeDecisionFigures(all, focus_.style(), summary));
    if (all->amount && all->holdout)
        layout->addWidget(
            makeLabel(SegmentWords(all, focus_.style()).total(summary.sums), TextStyle::Body, "decisionTotal"));
    layout->addLayout(links);
    return card;
}

void DecisionPanel::askToRename(const QString& decision) {
    askForText(window(), tr("Rename a decision"), tr("What is to be done with these segments:"), decision,
               [this, decision](const QString& name) {
                   Decisions decisions;
                   for (int id = 0; document_.tree() && id < document_.tree()->size(); ++id)
                       if (const Node& node = document_.tree()->nodes[id]; node.isLeaf() && node.decision == decision)
                           decisions.emplace_back(id, name.simplified());
                   decideSegments(document_, decisions);
               });
}

} // namespace coppice
