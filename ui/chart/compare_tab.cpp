#include "ui/chart/compare_tab.h"

#include "core/analysis/learners/tree_learner.h"
#include "core/analysis/wording/narrative.h"
#include "core/formats/grids/figure_grids.h"
#include "ui/chart/tree_pair.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QStackedWidget>

namespace coppice {
namespace {

/// With more models, only the current one's pairs are tested in words until the analyst asks for all.
constexpr std::size_t fewModels = 3;

/// What each heading means, and the p of the sentences.
QString keyOf(const Analysis& analysis) {
    QStringList lines;
    for (const Role role : {analysis.judgedRole(), Role::NewData})
        if (const SamplePtr sample = analysis.sample(role))
            for (const Grid::Heading& heading : modelGrid(analysis, *sample).headings)
                if (!heading.explanation.isEmpty())
                    lines << tr("%1: %2").arg(heading.title, heading.explanation);
    if (!analysis.comparisons.empty())
        lines << tr("p: How often chance alone would give so large a difference (DeLong's paired test). Under 0.05, it "
                    "is usually taken as real.");
    lines.removeDuplicates();
    return lines.join('\n');
}

} // namespace

CompareTab::CompareTab(Document& document, const Focus& focus, QAction* copyModel, QAction* scoreTable,
                       QWidget* decisions)
    : document_(document), growth_(makeLabel({}, TextStyle::Muted, "growthSentence")),
      allPairs_(makeFlatButton(tr("All pairs"), "allPairs", tr("Also test the other models against each other"))),
      key_(makeLabel({}, TextStyle::Muted, "columnKey")), importance_(new ImportanceView(document, focus)) {
    allPairs_->setCheckable(true);
    QPushButton* copy = makeFlatButton(tr("Copy"), "copyComparison", tr("Copy the table, to paste into a spreadsheet"));
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 18, 9);
    fresh_ = addSection(layout, "newDataComparison");
    judged_ = addSection(layout, "comparison");
    layout->addWidget(growth_);
    layout->addLayout(makeRow({makeButton(scoreTable, tr("Score new data…")), nullptr, allPairs_, copy}, 8));
    layout->addSpacing(8);
    layout->addWidget(key_);
    layout->addStretch(1);
    layout->setContentsMargins(18, 4, 18, 18);
    auto* importance = new QWidget;
    makeColumn(importance, 0, 0, {importance_, nullptr})->setContentsMargins(18, 4, 18, 18);

    views_->setObjectName("compareViews");
    views_->setAccessibleName(tr("Views of the comparison"));
    views_->setDrawBase(false);
    views_->setExpanding(false);
    auto* stack = new QStackedWidget;
    for (const auto& [title, view] : {std::pair<QString, QWidget*>(tr("Ranking"), makeScrollArea(content)),
                                      {tr("Trees"), new TreePair(document, focus, copyModel)},
                                      {tr("Decisions"), decisions},
                                      {tr("Importance"), makeScrollArea(importance)}}) {
        views_->addTab(title);
        stack->addWidget(view);
    }
    QHBoxLayout* top = makeRow({views_, nullptr});
    top->setContentsMargins(14, 10, 14, 0);
    makeColumn(this, 0, 8, {stack})->insertLayout(0, top);
    setFocusProxy(views_);
    connect(views_, &QTabBar::currentChanged, stack, &QStackedWidget::setCurrentIndex);

    connect(&document, &Document::analysisChanged, this, &CompareTab::refresh);
    connect(allPairs_, &QPushButton::toggled, this, &CompareTab::refresh);
    connect(copy, &QPushButton::clicked, this, [this] { judged_.grid->copy(false); });
}

CompareTab::Section CompareTab::addSection(QLayout* layout, const char* id) {
    const Section section{makeLabel({}, TextStyle::Title), makeLabel(),
                          new GridView(document_, tr("Models compared"), id), makeLabel()};
    section.grid->fitHeightToRows();
    section.finding->setObjectName(QString(id) + "Finding");
    section.sentences->setObjectName(QString(id) + "Sentences");
    for (QWidget* widget : QList<QWidget*>{section.heading, section.finding, section.grid, section.sentences})
        layout->addWidget(widget);
    return section;
}

void CompareTab::refresh() {
    const AnalysisPtr& analysis = document_.analysis();
    if (!analysis)
        return;
    allPairs_->setVisible(analysis->models.size() > fewModels && !analysis->comparisons.empty());
    QStringList method;
    if (analysis->tree())
        method << growthSentence(*analysis->tree());
    if (const QStringList facts = trendFacts(*analysis->experiment); !facts.isEmpty())
        method << tr("One-way (monotone): %1.").arg(facts.join(", "));
    setTextOrHide(growth_, method.join('\n'));
    fill(judged_, analysis->sample(analysis->judgedRole()));
    fill(fresh_, analysis->sample(Role::NewData));
    key_->setText(keyOf(*analysis));
    views_->setTabVisible(1, std::ranges::any_of(analysis->models, &ModelResult::asTree));
    views_->setTabVisible(3, analysis->experiment->training != nullptr);
}

void CompareTab::fill(const Section& section, const SamplePtr& sample) const {
    const Analysis& analysis = *document_.analysis();
    section.heading->setVisible(sample != nullptr);
    section.grid->setVisible(sample != nullptr);
    setTextOrHide(section.finding, sample ? standingSentence(analysis, *sample) : QString());
    const ModelResult* only =
        allPairs_->isChecked() || analysis.models.size() <= fewModels ? nullptr : &analysis.current();
    QStringList sentences = sample ? pairSentences(analysis, *sample, only) : QStringList();
    if (sample && sample->role == Role::Training)
        sentences << tr("These figures come from the rows that the models learned from, which flatters them. Choose a "
                        "holdout for a fair test.");
    if (const Experiment& experiment = *analysis.experiment; sample && experiment.target->classCount() > 2)
        sentences.prepend(tr("Accuracy is over all classes. The other figures are for %1 against the rest.")
                              .arg(quoted(experiment.target->classes[experiment.positive])));
    setTextOrHide(section.sentences, sentences.join('\n'));
    if (!sample)
        return;
    section.heading->setText(tr("Results (%1, %2)").arg(sampleName(analysis, *sample), rowsText(sample->rows.size())));
    section.grid->setGrid(modelGrid(analysis, *sample));
}

} // namespace coppice
