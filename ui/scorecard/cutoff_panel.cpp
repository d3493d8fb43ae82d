#include "ui/scorecard/cutoff_panel.h"

#include "ui/widgets/amount_choice.h"
#include "ui/widgets/controls.h"

namespace coppice {
namespace {

constexpr int mostPointBands = 12;

/// It pushes the cut-offs that it passes.
void movePointCutoff(std::vector<int>& cutoffs, int moved, int points) {
    for (int other = 0; other < std::ssize(cutoffs); ++other) {
        const int nearest = points + other - moved;
        cutoffs[other] = other == moved  ? points
                         : other < moved ? std::min(cutoffs[other], nearest)
                                         : std::max(cutoffs[other], nearest);
    }
}

} // namespace

CutoffPanel::CutoffPanel(CardFocus& card)
    : card_(card),
      hint_(makeLabel(tr("Say what is to be done from which points on, such as approve from 580. Scored files and SQL "
                         "then give each row's decision."),
                      TextStyle::Muted)),
      add_(makeButton(tr("Add a cut-off"), "addPointCutoff")) {
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 12, 6, {makeCaption(tr("Decisions"), TextStyle::Title), hint_});
    for (int place = 0; place < mostPointBands; ++place)
        layout->addWidget(bands_.emplace_back(buildBand(place)).box);
    layout->addLayout(makeRow({add_, nullptr}));
    layout->addStretch(1);
    QHBoxLayout* amount =
        makeRow({makeCaption(tr("Amount"), TextStyle::Body), makeAmountChoice(card.document(), "bandAmount")}, 10);
    amount->setStretch(1, 1);
    layout->addLayout(amount);
    makeColumn(this, 0, 0, {makeScrollArea(content)});

    for (const auto signal : {&CardFocus::cardChanged, &CardFocus::spreadChanged})
        connect(&card, signal, this, &CutoffPanel::refresh);
    connect(add_, &QPushButton::clicked, this, &CutoffPanel::addCutoff);
}

CutoffPanel::Band CutoffPanel::buildBand(int place) {
    constexpr int farthest = 99'999;
    Band band{new QWidget, new QLineEdit, makeLabel({}, TextStyle::Muted), new QWidget,
              makeSpin(tr("Cut-off %1").arg(place + 1), "", -farthest, farthest)};
    band.name->setObjectName(QStringLiteral("pointDecision%1").arg(place + 1));
    band.figures->setObjectName(QStringLiteral("pointFigures%1").arg(place + 1));
    band.cutoff->setObjectName(QStringLiteral("pointCutoff%1").arg(place + 1));
    band.name->setAccessibleName(tr("Decision %1").arg(place + 1));
    band.name->setPlaceholderText(tr("No decision"));
    auto* frame = new QFrame;
    frame->setProperty("card", true);
    makeColumn(frame, 8, 4, {band.name, band.figures});
    QPushButton* remove = makeFlatButton(QStringLiteral("×"), "removePointCutoff", tr("Remove this cut-off"));
    band.cutoffRow->setLayout(makeRow(
        {makeCaption(tr("Cut-off"), TextStyle::Section), band.cutoff, makeCaption(tr("points")), nullptr, remove}));
    makeColumn(band.box, 0, 6, {frame, band.cutoffRow});
    band.box->hide();

    connect(band.name, &QLineEdit::editingFinished, this, [this, place, field = band.name] {
        if (field->isModified())
            changeBand(place,
                       [name = field->text().simplified()](PointDecisions& all, int own) { all.names[own] = name; });
        field->setModified(false);
    });
    connect(band.cutoff, &QSpinBox::valueChanged, this, [this, place](int points) {
        changeBand(place, [points](PointDecisions& all, int own) { movePointCutoff(all.cutoffs, own - 1, points); });
    });
    connect(remove, &QPushButton::clicked, this, [this, place] {
        changeBand(place, [](PointDecisions& all, int own) {
            if (own == 0)
                return;
            all.cutoffs.erase(all.cutoffs.begin() + own - 1);
            all.names.removeAt(own == all.names.size() - 1 ? own - 1 : own); // the outermost decisions stay
            if (all.cutoffs.empty())
                all = {};
        });
    });
    return band;
}

void CutoffPanel::changeBand(int place, const std::function<void(PointDecisions&, int)>& change) {
    card_.document().revise(tr("Change the decisions"), [=](const AnalysisPtr& current, Progress&) {
        PointDecisions all = scorecardOf(current->current()) ? pointDecisionsOf(current->current()) : PointDecisions();
        if (place < all.names.size())
            change(all, static_cast<int>(all.names.size()) - 1 - place);
        return withPointDecisions(*current, all);
    });
}

void CutoffPanel::addCutoff() {
    constexpr double usualShare = 0.2;
    constexpr double nextShare = 0.15;
    const CardWords& words = *card_.words();
    const PointsSpread& spread = *card_.spread();
    PointDecisions all = words.decisions();
    if (all.isEmpty()) {
        // It starts from the CAP's cut-off, whose rows are those likeliest to be positive.
        const double share = card_.focus().chosenCutoff().value_or(usualShare);
        const bool isCampaign = !words.isBadPositive() && spread.whole().training.rate() < 0.5;
        all = {{spread.cutoffBelow(
                   words.isBadPositive() || (!isCampaign && !card_.focus().chosenCutoff()) ? share : 1 - share)},
               isCampaign ? QStringList{tr("Skip"), tr("Contact")} : QStringList{tr("Decline"), tr("Approve")}};
    } else {
        const double above = spread.decided(all).front().own.training.weight / spread.whole().training.weight;
        const int next = spread.cutoffBelow(1 - above + std::min(nextShare, above / 2));
        all.cutoffs.push_back(all.cutoffs.empty() ? next : std::max(next, all.cutoffs.back() + 1));
        all.names.insert(all.names.size() - 1, all.names.contains(tr("Refer")) ? QString() : tr("Refer"));
    }
    card_.document().revise(tr("Add a cut-off"),
                            [all](const AnalysisPtr& current, Progress&) { return withPointDecisions(*current, all); });
}

void CutoffPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void CutoffPanel::refresh() {
    if (!isVisible() || !card_.words())
        return;
    card_.needSpread();
    const PointDecisions& all = card_.words()->decisions();
    const PointsSpread* spread = card_.spread();
    hint_->setVisible(all.isEmpty());
    add_->setEnabled(spread && all.names.size() < mostPointBands);
    const std::vector<ScoreBand> decided = spread ? spread->decided(all) : std::vector<ScoreBand>();
    for (int place = 0; place < mostPointBands; ++place) {
        const Band& band = bands_[place];
        const qsizetype own = all.names.size() - 1 - place;
        band.box->setVisible(own >= 0);
        band.cutoffRow->setVisible(own > 0);
        if (own < 0)
            continue;
        if (!band.name->isModified())
            band.name->setText(all.names[own]);
        const QSignalBlocker quiet(band.cutoff);
        if (own > 0 && band.cutoff->value() != all.cutoffs[own - 1])
            band.cutoff->setValue(all.cutoffs[own - 1]);
        if (spread)
            band.figures->setText(card_.words()->bandFigures(decided[place], spread->whole()));
    }
}

} // namespace coppice
