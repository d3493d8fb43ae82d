#include "ui/segments/cutoff_dialog.h"

#include "core/metrics/edges.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree/decision_tags.h"
#include "ui/segments/decision_dot.h"
#include "ui/segments/segment_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/decision_words.h"

namespace coppice {
namespace {

constexpr int mostDecisionBands = 8;
constexpr int firstFigureColumn = 3;

} // namespace

CutoffDialog::CutoffDialog(Document& document, const Focus& focus, QWidget* parent)
    : QDialog(parent), document_(document),
      all_(segmentationOf(document.analysis()->experiment, document.analysis()->current())),
      ranking_(all_->training->scores), measures_(SegmentWords(all_, focus.style()).measures()),
      strip_(new BandStrip(ranking_)), rows_(makeScrollArea(new QWidget)),
      add_(makeFlatButton(tr("Add a cut-off"), "addCutoff")) {
    setWindowTitle(tr("Decide by cut-off in %1").arg(document.analysis()->current().title()));
    resize(760, 560);
    rows_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QStringList patterns;
    for (const QStringList& pattern : decisionPatterns())
        patterns << pattern.join(QStringLiteral(" · "));
    QComboBox* pattern = makeCombo(tr("Decisions to start from"), "decisionPattern", patterns);
    pattern->setPlaceholderText(tr("Start from…"));
    QLabel* order =
        makeLabel(SegmentWords(all_, focus.style()).order() + ' ' + tr("Cut-offs snap to the edges of segments."),
                  TextStyle::Muted);
    QPushButton* cancel = makeButton(tr("Cancel"), "cancelDecisions");
    QPushButton* assign = makeButton(tr("Decide"), "assignDecisions", tr("Replace the decision of every segment"));
    assign->setDefault(true);
    // A click on it then also ends the typing in a field.
    assign->setFocusPolicy(Qt::StrongFocus);
    QVBoxLayout* layout = makeColumn(this, 16, 10, {strip_, rows_});
    QHBoxLayout* top = makeRow({order, pattern});
    top->setStretch(0, 1);
    layout->insertLayout(0, top);
    layout->addLayout(makeRow({add_, nullptr, cancel, assign}, 8));

    connect(pattern, &QComboBox::activated, this, [this](int index) { startFrom(decisionPatterns()[index]); });
    connect(strip_, &BandStrip::dragged, this, &CutoffDialog::moveCutoff);
    connect(add_, &QPushButton::clicked, this, &CutoffDialog::addCutoff);
    connect(assign, &QPushButton::clicked, this, &CutoffDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(&document, &Document::analysisChanged, this, [this] {
        if (isVisible() && document_.tree() != all_->tree) {
            Q_EMIT document_.announced(tr("The tree has changed. Set the cut-offs again."));
            reject();
        }
    });
    for (const int leaf : focus.leavesUpTo(focus.chosenCutoff().value_or(0)))
        chartCutoff_ =
            std::max(chartCutoff_, shareScoring(*ranking_, all_->tree->score(leaf, all_->experiment->positive)));
    startFromTheTree();
    pattern->setCurrentIndex(static_cast<int>(decisionPatterns().indexOf(decisions_)));
}

/// Its decisions, if they are such as cut-offs give.
void CutoffDialog::startFromTheTree() {
    double lastScore = 0;
    for (const Segment& segment : all_->segments) {
        if (const QString& decision = all_->nodeOf(segment).decision;
            decisions_.isEmpty() || decision != decisions_.back()) {
            if (!decisions_.isEmpty())
                cutoffs_.push_back(shareScoring(*ranking_, lastScore));
            decisions_ << decision;
        }
        lastScore = segment.score;
    }
    const QStringList used = rankedDecisions(*all_->tree, all_->experiment->positive);
    if (decisions_.size() > 1 && decisions_.size() <= std::min<qsizetype>(mostDecisionBands, used.size() + 1))
        buildRows();
    else
        startFrom(used.size() > 1 && used.size() <= mostDecisionBands ? used : decisionPatterns().front());
}

void CutoffDialog::startFrom(const QStringList& decisions) {
    constexpr double usualBand = 0.12;
    decisions_ = decisions;
    cutoffs_.assign(chartCutoff_ > 0 ? 1 : 0, chartCutoff_);
    for (double last = chartCutoff_; std::ssize(cutoffs_) + 1 < decisions.size();)
        cutoffs_.push_back(last = std::max(nearestEdge(*ranking_, last + usualBand), nextEdge(*ranking_, last, true)));
    buildRows();
}

void CutoffDialog::addCutoff() {
    const double last = cutoffs_.back();
    cutoffs_.push_back(nearestEdge(*ranking_, (last + 1) / 2));
    decisions_ << QString();
    buildRows();
    rows_->widget()->findChildren<QLineEdit*>("bandDecision").back()->setFocus();
}

void CutoffDialog::removeCutoff(int index) {
    cutoffs_.erase(cutoffs_.begin() + index);
    // The outermost decisions stay.
    decisions_.removeAt(index == 0 ? 1 : index);
    buildRows();
}

void CutoffDialog::moveCutoff(int index, double share) {
    const double edge = nearestEdge(*ranking_, share);
    for (int other = 0; other < std::ssize(cutoffs_); ++other)
        if (double& each = cutoffs_[other]; other == index || (other < index ? each > edge : each < edge))
            each = edge;
    showFigures();
}

std::vector<int> CutoffDialog::bands() const {
    std::vector<double> thresholds;
    thresholds.reserve(cutoffs_.size());
    for (const double share : cutoffs_)
        thresholds.push_back(share > 0 ? cutoffAt(*ranking_, share).threshold : HUGE_VAL);
    return bandsOf(*all_, thresholds);
}

void CutoffDialog::buildRows() {
    QWidget* old = rows_->takeWidget();
    old->deleteLater(); // the button that was clicked may be in it
    fields_.clear();
    figures_.clear();
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(0, 0, 6, 0);
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(2);
    grid->setColumnMinimumWidth(1, 150);
    for (int column = firstFigureColumn; const SegmentWords::Measure& measure : measures_) {
        QLabel* title = makeLabel(measure.heading.title, TextStyle::Muted);
        title->setAlignment(Qt::AlignRight | Qt::AlignBottom);
        title->setToolTip(plainTip(measure.heading.explanation));
        grid->addWidget(title, 0, column);
        grid->setColumnStretch(column++, 1);
    }
    for (int band = 0; band < decisions_.size(); ++band) {
        addBandRow(*grid, band);
        if (band < std::ssize(cutoffs_))
            addCutoffRow(*grid, band);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    rows_->setWidget(content);
    content->setAutoFillBackground(false);
    add_->setEnabled(decisions_.size() < mostDecisionBands);
    showFigures();
}

void CutoffDialog::addBandRow(QGridLayout& grid, int band) {
    const int row = grid.rowCount();
    const int samples = all_->holdout ? 2 : 1;
    auto* name = new QLineEdit(decisions_[band]);
    name->setObjectName("bandDecision");
    name->setAccessibleName(tr("Decision %1").arg(band + 1));
    name->setPlaceholderText(tr("No decision"));
    name->setFixedWidth(150);
    connect(name, &QLineEdit::textEdited, this, [this, band](const QString& text) { decisions_[band] = text; });
    grid.addWidget(makeDecisionDot(DecisionTags::colourAt(band, decisions_.size(), Theme::light())), row, 0, samples,
                   1);
    grid.addWidget(name, row, 1, samples, 1);
    for (int sample = 0; sample < samples; ++sample)
        grid.addWidget(makeCaption(sample == 0 ? tr("Training") : tr("Holdout")), row + sample, 2);
    for (int measure = 0; measure < std::ssize(measures_); ++measure) {
        for (int sample = 0; sample < samples; ++sample) {
            figures_.push_back(makeCaption({}, sample == 0 ? TextStyle::Body : TextStyle::Muted, "bandFigure"));
            figures_.back()->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            figures_.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
            grid.addWidget(figures_.back(), row + sample, firstFigureColumn + measure);
        }
    }
}

void CutoffDialog::addCutoffRow(QGridLayout& grid, int index) {
    auto* fields = fields_.emplace_back(new CutoffFields(document_, QStringLiteral("cutoff%1").arg(index + 1), false));
    QPushButton* remove = makeFlatButton(QStringLiteral("×"), "removeCutoff", tr("Remove this cut-off"));
    remove->setEnabled(cutoffs_.size() > 1);
    auto* line = new QFrame;
    line->setObjectName("cutoffLine");
    line->setFixedHeight(1);
    QHBoxLayout* row = makeRow({makeCaption(tr("Cut-off"), TextStyle::Section), line, fields, remove}, 10);
    row->setStretch(1, 1);
    row->setContentsMargins(0, 6, 0, 6);
    grid.addLayout(row, grid.rowCount(), 0, 1, -1);
    connect(fields, &CutoffFields::typed, this, [this, index, fields](double share) {
        if (index < std::ssize(fields_) && fields_[index] == fields)
            moveCutoff(index, share);
    });
    connect(remove, &QPushButton::clicked, this, [this, index] { removeCutoff(index); });
}

void CutoffDialog::showFigures() {
    strip_->setCutoffs(cutoffs_);
    for (std::size_t index = 0; index < fields_.size(); ++index)
        fields_[index]->showCutoff(ranking_, cutoffs_[index]);
    std::vector<SegmentSums> sums(decisions_.size());
    for (std::size_t index = 0; const int band : bands())
        sums[band] += all_->segments[index++].own;
    auto figure = figures_.begin();
    for (const SegmentSums& sum : sums) {
        for (const SegmentWords::Measure& measure : measures_) {
            (*figure++)->setText(measure.cell(sum.training, all_->whole().training).text);
            if (all_->holdout)
                (*figure++)->setText(measure.cell(sum.holdout, all_->whole().holdout).text);
        }
    }
}

void CutoffDialog::accept() {
    Decisions decisions;
    for (std::size_t index = 0; const int band : bands())
        decisions.emplace_back(all_->segments[index++].node, decisions_[band].simplified());
    QDialog::accept();
    decideSegments(document_, decisions);
}

void decideByCutoff(Document& document, Focus& focus, QWidget* window) {
    document.afterChanges(CutoffDialog::tr("Decide by cut-off"), [&document, &focus, window] {
        if (!document.tree())
            return;
        auto* dialog = new CutoffDialog(document, focus, window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
}

} // namespace coppice
