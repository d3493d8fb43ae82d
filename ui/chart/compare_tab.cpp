#include "ui/chart/compare_tab.h"

#include "core/analysis/narrative.h"
#include "core/formats/figure_grids.h"
#include "ui/drawing/importance_chart.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

namespace coppice {

class CompareTab::Bars : public QWidget {
public:
    /// Returns whether there is anything to show.
    bool show(const Analysis& analysis) {
        chart_.emplace(analysis);
        setFixedHeight(static_cast<int>(chart_->height()));
        setVisible(!chart_->isEmpty());
        update();
        return !chart_->isEmpty();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        constexpr int widest = 720;
        QPainter painter(this);
        if (chart_)
            chart_->paint(painter, QRectF(0, 0, std::min(width(), widest), height()), currentTheme());
    }

private:
    std::optional<ImportanceChart> chart_;
};

CompareTab::CompareTab(Document& document, QAction* keepReference, QAction* scoreTable)
    : document_(document), removeReference_(makeCombo(tr("Remove a reference"), "removeReference")),
      importanceHeading_(makeCaption(tr("Feature importance"), TextStyle::Title)), bars_(new Bars) {
    importanceHeading_->setToolTip(
        plainTip(tr("Each feature's share of the impurity that the model's splits remove.")));
    bars_->setAccessibleName(importanceHeading_->text());
    removeReference_->setMinimumWidth(190);
    QPushButton* copy = makeFlatButton(tr("Copy"), "copyComparison", tr("Copy the table, to paste into a spreadsheet"));
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 18, 9);
    judged_ = addSection(layout, "comparison");
    layout->addLayout(makeRow({makeButton(keepReference, tr("Keep tree as reference…")), removeReference_,
                               makeButton(scoreTable, tr("Score new data…")), nullptr, copy},
                              8));
    layout->addSpacing(8);
    fresh_ = addSection(layout, "newDataComparison");
    layout->addWidget(importanceHeading_);
    layout->addWidget(bars_);
    layout->addStretch(1);
    makeColumn(this, 0, 0, {makeScrollArea(content)});

    connect(&document, &Document::analysisChanged, this, &CompareTab::refresh);
    connect(copy, &QPushButton::clicked, this, [this] { judged_.grid->copy(false); });
    connect(removeReference_, &QComboBox::activated, this, [this](int index) {
        if (index > 0)
            document_.revise(tr("Remove reference"), [name = removeReference_->itemText(index)](
                                                         const AnalysisPtr& current, Progress& progress) {
                return withoutReference(*current, name, progress);
            });
    });
}

CompareTab::Section CompareTab::addSection(QLayout* layout, const char* id) {
    const Section section{makeLabel({}, TextStyle::Title), new GridView(document_, tr("Models compared"), id),
                          makeLabel()};
    section.grid->fitHeightToRows();
    section.sentences->setObjectName(QString(id) + "Sentences");
    section.sentences->setToolTip(plainTip(
        tr("The paired DeLong test. p is how often chance alone would give a difference this large; under 0.05 is "
           "usually taken as real.")));
    for (QWidget* widget : QList<QWidget*>{section.heading, section.grid, section.sentences})
        layout->addWidget(widget);
    return section;
}

void CompareTab::refresh() {
    const AnalysisPtr& analysis = document_.analysis();
    if (!analysis)
        return;
    fill(judged_, analysis->sample(analysis->judgedRole()));
    fill(fresh_, analysis->sample(Role::NewData));
    importanceHeading_->setVisible(bars_->show(*analysis));
    removeReference_->clear();
    removeReference_->addItem(tr("Remove a reference…"));
    for (const ModelResult& result : analysis->models)
        if (result.isReference)
            removeReference_->addItem(result.name);
    removeReference_->setVisible(analysis->hasReferences());
}

void CompareTab::fill(const Section& section, const SamplePtr& sample) const {
    const Analysis& analysis = *document_.analysis();
    section.heading->setVisible(sample != nullptr);
    section.grid->setVisible(sample != nullptr);
    QStringList sentences = sample ? comparisonSentences(analysis, *sample) : QStringList();
    if (sample && sample->role == Role::Training)
        sentences << tr("These figures come from the rows that the models learned from, which flatters them. Choose a "
                        "holdout for a fair test.");
    setTextOrHide(section.sentences, sentences.join('\n'));
    if (!sample)
        return;
    section.heading->setText(tr("Results (%1, %2)").arg(sampleName(analysis, *sample), rowsText(sample->rows.size())));
    section.grid->setGrid(modelGrid(analysis, *sample));
}

} // namespace coppice
