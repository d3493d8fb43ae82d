#include "ui/chart/cutoff_inspector.h"

#include "core/analysis/wording/narrative.h"
#include "core/metrics/edges.h"
#include "core/metrics/verdict.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/save_rows_actions.h"
#include "ui/widgets/typed_numbers.h"

#include <QFormLayout>
#include <QGridLayout>

namespace coppice {
namespace {

double amountIn(const QLineEdit* field, const Table& table) {
    return std::clamp(typedNumber(field->text(), table.dialect).value_or(0), 0.0, 1e15);
}

/// The four cells in whole rows, which still add up to the rows taken, the positives and all rows.
std::array<double, 4> wholeCells(const Cutoff& cutoff, const Ranking& ranking) {
    const double taken = std::round(cutoff.rows);
    const double found = std::clamp(std::round(cutoff.gain), taken - (ranking.rows() - ranking.gain()), taken);
    const double missed = ranking.gain() - found;
    return {found, taken - found, missed, ranking.rows() - taken - missed};
}

} // namespace

CutoffInspector::CutoffInspector(Document& document, Focus& focus)
    : document_(document), focus_(focus), model_(makeLabel({}, TextStyle::Title, "chartModel")), details_(new QWidget),
      ratio_(makeLabel({}, TextStyle::Body, "modelRatio")), reading_(makeLabel({}, TextStyle::Muted, "reading")),
      sentence_(makeLabel({}, TextStyle::Body, "cutoffSentence")),
      facts_(makeLabel({}, TextStyle::Muted, "cutoffFacts")), tie_(makeLabel({}, TextStyle::Muted, "cutoffRounding")) {
    ratio_->setToolTip(plainTip(tr("The accuracy ratio is how much of the way from guessing (0) to a perfect ranking "
                                   "(1) the model gets. Its 95% interval says how far it may be off for this fitted "
                                   "model, given the size of the sample.")));
    reading_->setToolTip(plainTip(verdictRule()));
    sentence_->setToolTip(plainTip(tr("What you would find by acting on the rows left of the cut-off, and how many "
                                      "times more that is than as many rows picked at random.")));
    QVBoxLayout* details = makeColumn(details_, 0, 6,
                                      {ratio_, reading_, makeCaption(tr("Cut-off"), TextStyle::Title), sentence_,
                                       facts_, buildMatrix(), tie_, buildProfit()});
    details->insertSpacing(7, 10);
    details->insertWidget(details->indexOf(tie_) + 1,
                          makeButton(saveTopRowsAction(focus, this), tr("Save the top rows…")));
    details->insertSpacing(2, 10);
    snap_ =
        makeFlatButton({}, "snapCutoff", tr("At an edge, the cut-off takes all or none of the rows with one score"));
    QSizePolicy steady = snap_->sizePolicy();
    steady.setRetainSizeWhenHidden(true); // or the figures below would jump while the cut-off is dragged
    snap_->setSizePolicy(steady);
    auto* typing = new QWidget;
    makeColumn(typing, 0, 2, {fields_})->addLayout(makeRow({snap_, nullptr}));
    details->insertWidget(details->indexOf(sentence_),
                          makeLabel(tr("Rows are taken in the order of the model's score, which is its prediction, "
                                       "until the cut-off is reached."),
                                    TextStyle::Muted, "cutoffMeaning"));
    details->insertWidget(details->indexOf(sentence_), typing);
    auto* content = new QWidget;
    QLabel* absent = makeLabel(tr("There is no cut-off to choose without a CAP curve."), TextStyle::Muted, "noCutoff");
    makeColumn(content, 14, 6, {model_, absent, details_, nullptr});
    const auto showAbsence = [this, absent] { absent->setVisible(document_.analysis() && !focus_.ranking()); };
    connect(&document, &Document::analysisChanged, absent, showAbsence);
    connect(&focus, &Focus::chartChanged, absent, showAbsence);
    absent->hide();
    makeColumn(this, 0, 0, {makeScrollArea(content)});

    connect(&document, &Document::analysisChanged, this, &CutoffInspector::showModel);
    connect(&focus, &Focus::chartChanged, this, &CutoffInspector::showModel);
    connect(&focus, &Focus::styleChanged, this, &CutoffInspector::showCutoff);
    connect(&focus, &Focus::cutoffChanged, this, &CutoffInspector::showCutoff);
    connect(&document, &Document::stakesChanged, this, [this] {
        const Stakes& stakes = document_.stakes();
        for (const auto& [field, amount] : {std::pair(gain_, stakes.gainPerPositive), {cost_, stakes.costPerRow}})
            if (amountIn(field, *document_.table()) != amount) // else the analyst is typing it
                field->setText(amount > 0 ? textToType(amount, document_.table()->dialect) : QString());
    });
    connect(fields_, &CutoffFields::typed, this, &CutoffInspector::takeTyped);
    connect(snap_, &QPushButton::clicked, this,
            [this] { focus_.setCutoff(snapped_ ? snapped_->first : nearestEdge(*focus_.ranking(), focus_.cutoff())); });
}

QWidget* CutoffInspector::buildMatrix() {
    matrix_ = new QFrame;
    matrix_->setProperty("card", true);
    matrix_->setToolTip(
        plainTip(tr("The confusion matrix: the rows before the cut-off are taken, and the others are left out.")));
    auto* grid = new QGridLayout(matrix_);
    grid->setContentsMargins(10, 8, 10, 8);
    const QStringList ids = {"truePositives", "falsePositives", "falseNegatives", "trueNegatives"};
    const QStringList tips = {
        tr("True positives: taken, and positive."), tr("False positives: taken, but not positive."),
        tr("False negatives: positive, but not taken."), tr("True negatives: not taken, and not positive.")};
    for (int side = 0; side < 2; ++side) {
        grid->addWidget(makeCaption(side == 0 ? tr("With outcome") : tr("Without")), 0, side + 1, Qt::AlignRight);
        grid->addWidget(makeCaption(side == 0 ? tr("Taken") : tr("Left out")), side + 1, 0);
    }
    for (int cell = 0; cell < 4; ++cell) {
        cells_[cell] = makeCaption({}, TextStyle::Section, qPrintable(ids[cell]));
        cells_[cell]->setToolTip(plainTip(tips[cell]));
        grid->addWidget(cells_[cell], 1 + cell / 2, 1 + cell % 2, Qt::AlignRight);
    }
    return matrix_;
}

QWidget* CutoffInspector::buildProfit() {
    auto* form = new QFormLayout;
    const auto field = [&](const QString& name, const char* id, const QString& tip) {
        auto* edit = new QLineEdit;
        edit->setObjectName(id);
        edit->setAccessibleName(name);
        edit->setToolTip(plainTip(tip));
        edit->setPlaceholderText(QStringLiteral("0"));
        edit->setAlignment(Qt::AlignRight);
        form->addRow(name, edit);
        connect(edit, &QLineEdit::textEdited, this, [this] {
            document_.setStakes({amountIn(gain_, *document_.table()), amountIn(cost_, *document_.table())});
        });
        return edit;
    };
    gain_ = field(tr("Gain per positive"), "gain",
                  tr("What finding one positive row is worth; in regression, one unit of the target."));
    cost_ = field(tr("Cost per row"), "cost", tr("What acting on any row costs."));
    profit_ = makeLabel({}, TextStyle::Body, "profit");
    profit_->setToolTip(
        plainTip(tr("The gain on the positives taken, less the cost of all rows taken, in this sample.")));
    toBest_ = makeButton(tr("Move the cut-off there"), "toBestCutoff");
    connect(toBest_, &QPushButton::clicked, this, [this] { focus_.setCutoff(best_.share); });
    // Values are given in Compare › Decisions. A project that has a gain and a cost keeps them here.
    auto* box = new QWidget;
    box->hide();
    connect(&document_, &Document::opened, box, [this, box] { box->setVisible(document_.stakes().isSet()); });
    connect(&document_, &Document::stakesChanged, box,
            [this, box] { box->setVisible(!box->isHidden() || document_.stakes().isSet()); });
    makeColumn(box, 0, 6, {makeCaption(tr("Profit"), TextStyle::Title), profit_, toBest_})->insertLayout(1, form);
    return box;
}

void CutoffInspector::takeTyped(double share) {
    const Ranking& ranking = *focus_.ranking();
    const bool isTree = document_.analysis()->current().asTree() != nullptr;
    const double edge = isTree ? nearestEdge(ranking, share) : share;
    snapped_.reset();
    if (std::abs(edge - share) * ranking.rows() >= 1)
        snapped_.emplace(share, edge);
    focus_.setCutoff(edge);
    showCutoff(); // it may have snapped back to where it was
}

void CutoffInspector::showModel() {
    snapped_.reset();
    const AnalysisPtr& analysis = document_.analysis();
    const std::shared_ptr<const Ranking> ranking = focus_.ranking();
    details_->setVisible(ranking != nullptr);
    if (!analysis)
        return;
    model_->setText(analysis->current().title());
    if (!ranking)
        return;
    const Figures& figures = analysis->current().on(analysis->judgedRole())->figures;
    const QString ratio = fixedText(figures.accuracyRatio);
    QString lead;
    if (const AssessmentPtr newest = analysis->current().on(Role::NewData))
        lead = tr("Accuracy ratio %1 in %2").arg(fixedText(newest->figures.accuracyRatio), newest->sample->name) +
               "\n\n" + tr("Before that (%1):").arg(sampleName(*analysis, analysis->judgedSample())) + '\n';
    ratio_->setText(lead + tr("Accuracy ratio %1").arg(ratio));
    QStringList lines;
    if (!std::isnan(figures.intervalLow))
        lines << tr("95% sure to lie between %1 and %2.")
                     .arg(fixedText(figures.intervalLow, 2), fixedText(figures.intervalHigh, 2));
    lines << readingSentences(*analysis, analysis->current());
    if (analysis->current().model->isJudgedOutOfBag() && analysis->judgedRole() == Role::Training)
        lines << tr("Out of bag: each row is scored by the trees that did not learn from it.");
    reading_->setText(lines.join('\n'));
    best_ = document_.stakes().isSet()
                ? profitableCutoff(analysis->current(), analysis->judgedSample(), document_.stakes())
                : ProfitableCutoff();
    showCutoff();
}

void CutoffInspector::showCutoff() {
    const std::shared_ptr<const Ranking> ranking = focus_.ranking();
    if (!ranking)
        return;
    const Experiment& experiment = *document_.analysis()->experiment;
    const ModelResult& result = document_.analysis()->current();
    const bool regression = experiment.target->isRegression();
    const Cutoff cutoff = cutoffAt(*ranking, focus_.cutoff());
    sentence_->setText(cutoffSentence(experiment, cutoff, focus_.style()));
    const QString threshold = ScoreWords(result).cutoff(*ranking, cutoff.share);
    const QString sample = sampleName(*document_.analysis(), document_.analysis()->judgedSample());
    facts_->setText(
        tr("%1, %2 (%3)").arg(focus_.style().rowsText(std::round(cutoff.rows)), threshold, sample) + '\n' +
        (regression
             ? tr("Mean of those taken %1").arg(numberText(cutoff.precision))
             : tr("%1 of them have %2.").arg(percentText(cutoff.precision), focus_.style().outcomeText(experiment))));
    matrix_->setVisible(!regression);
    for (std::size_t cell = 0; !regression && cell < cells_.size(); ++cell)
        cells_[cell]->setText(countText(wholeCells(cutoff, *ranking)[cell]));
    // Beyond so many rows, a part of one changes no digit that is shown.
    const bool cutsRow = !regression && cutoff.rows < 2000 && std::abs(cutoff.rows - std::round(cutoff.rows)) > 0.05;
    setTextOrHide(tie_, cutoff.splitsTie
                            ? tr("The cut-off takes part of a group with equal scores, so these counts are averages.")
                        : cutsRow
                            ? tr("The cut-off takes %1 rows, so these are rounded.").arg(fixedText(cutoff.rows, 1))
                            : QString());
    fields_->showCutoff(ranking, cutoff.share, ScoreWords(result));
    if (snapped_ && snapped_->second != cutoff.share)
        snapped_.reset();
    snap_->setVisible(snapped_ || cutoff.splitsTie);
    snap_->setText(snapped_ ? tr("On a leaf’s edge. Use exactly %1").arg(percentText(snapped_->first))
                            : tr("Keep equal scores together"));

    const Stakes& stakes = document_.stakes();
    toBest_->setVisible(stakes.isSet());
    const QString best =
        best_.isChosenInTraining
            ? tr("The best cut-off of the training rows takes the top %1 here, and earns %2.")
            : tr("Profit peaks at the top %1. Some of a peak is luck: expect %2 of as many fresh rows.");
    profit_->setText(!stakes.isSet()
                         ? tr("Enter both to find where profit peaks.")
                         : tr("At this cut-off: %1").arg(numberText(stakes.profit(cutoff.rows, cutoff.gain))) + '\n' +
                               best.arg(percentText(best_.share), numberText(best_.profit)));
}

} // namespace coppice
