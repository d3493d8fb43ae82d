#include "ui/scorecard/score_bands_tab.h"

#include "core/formats/scorecard/card_grids.h"
#include "ui/widgets/controls.h"

namespace coppice {

ScoreBandsTab::ScoreBandsTab(CardFocus& card)
    : card_(card), caption_(makeLabel({}, TextStyle::Muted, "bandsOrder")),
      bands_(new GridView(card.document(), tr("Score bands"), "scoreBands")),
      decisions_(new GridView(card.document(), tr("Totals by decision"), "bandDecisions")) {
    QPushButton* copy = makeFlatButton(tr("Copy"), "copyBands", tr("Copy the table, to paste into a spreadsheet"));
    bands_->makeCompact();
    decisions_->makeCompact();
    decisions_->fitHeightToRows();
    QHBoxLayout* top = makeRow({caption_, copy});
    top->setStretch(0, 1);
    QVBoxLayout* layout = makeColumn(this, 0, 8, {bands_, decisions_});
    layout->insertLayout(0, top);
    layout->setContentsMargins(12, 8, 12, 8);
    setFocusProxy(bands_);

    for (const auto signal : {&CardFocus::cardChanged, &CardFocus::spreadChanged})
        connect(&card, signal, this, &ScoreBandsTab::refresh);
    connect(copy, &QPushButton::clicked, this, [this] { bands_->copy(false); });
}

void ScoreBandsTab::showEvent(QShowEvent* /*event*/) {
    // Whatever was shown before may be of another card.
    for (GridView* view : {bands_, decisions_})
        view->setGrid({});
    refresh();
}

void ScoreBandsTab::refresh() {
    if (!isVisible() || !card_.words())
        return;
    const CardWords& words = *card_.words();
    caption_->setText(tr("Score bands of the training rows, from the most points down. Rates are of %1.")
                          .arg(words.style().outcomeText(words.experiment())));
    card_.needSpread();
    decisions_->setVisible(!words.decisions().isEmpty());
    if (!card_.spread())
        return;
    bands_->setGrid(bandGrid(words, *card_.spread()));
    decisions_->setGrid(bandGrid(words, *card_.spread(), true));
}

} // namespace coppice
