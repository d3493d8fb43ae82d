#include "ui/scorecard/scorecard_tab.h"

#include "core/formats/scorecard/card_grids.h"
#include "core/recipe/preparation.h"
#include "ui/drawing/scorecard/card_picture.h"
#include "ui/drawing/text_drawing.h"
#include "ui/scorecard/characteristic_list.h"
#include "ui/widgets/controls.h"

#include <QSplitter>

namespace coppice {
namespace {

/// The row of a prepared table that was at this place in its file, or else the nearest one in that direction.
Row rowOfSource(const Table& table, Row place, bool looksBack) {
    Row low = 0;
    auto high = static_cast<Row>(table.rowCount() - 1);
    while (low < high) {
        if (const Row middle = (low + high) / 2; sourceRow(table, middle) < place)
            low = middle + 1;
        else
            high = middle;
    }
    return looksBack && low > 0 && sourceRow(table, low) > place ? low - 1 : low;
}

} // namespace

ScorecardTab::ScorecardTab(CardFocus& card)
    : card_(card), switch_(new QTabBar), views_(new QStackedWidget),
      most_(makeSpin(tr("Most characteristics"), "mostCharacteristics", 1, ScorecardSettings::mostCharacteristics)),
      row_(makeSpin(tr("Row"), "applicantRow", 1, 1)), count_(makeCaption({}, TextStyle::Muted, "characteristicCount")),
      scale_(makeLabel({}, TextStyle::Muted, "cardScale")), story_(makeLabel({}, TextStyle::Body, "applicantStory")),
      chooseAgain_(
          makeFlatButton(tr("Choose again"), "chooseCharacteristics",
                         tr("Let Coppice choose the characteristics again. Those with bins of your own stay."))),
      lines_(new GridView(card.document(), tr("The applicant's points"), "applicant")) {
    switch_->setObjectName("cardViews");
    switch_->setAccessibleName(tr("Views of the scorecard"));
    switch_->setDrawBase(false);
    switch_->setExpanding(false);
    for (const auto& [title, view] : {std::pair(tr("Bins"), buildBins()), std::pair(tr("Whole card"), buildCard()),
                                      std::pair(tr("One applicant"), buildApplicant())}) {
        switch_->addTab(title);
        views_->addWidget(view);
    }
    most_->setPrefix(tr("At most") + ' ');
    most_->setToolTip(plainTip(tr("Coppice adds the characteristic that adds most, one at a time, up to so many.")));
    QHBoxLayout* top = makeRow({switch_, nullptr, count_, chooseAgain_, most_}, 8);
    QVBoxLayout* layout = makeColumn(this, 0, 8, {views_});
    layout->insertLayout(0, top);
    layout->setContentsMargins(12, 6, 12, 8);

    connect(&card, &CardFocus::cardChanged, this, &ScorecardTab::refresh);
    connect(&card.focus(), &Focus::rowChanged, this, &ScorecardTab::showApplicant);
    connect(&card.focus(), &Focus::treeRequested, this, [this] {
        if (card_.words())
            switch_->setCurrentIndex(switch_->count() - 1);
    });
    connect(switch_, &QTabBar::currentChanged, views_, &QStackedWidget::setCurrentIndex);
    const auto choose = [this] {
        card_.edit(tr("Choose the characteristics"),
                   [most = most_->value()](Settings& settings, const Scorecard&, const Experiment&) {
                       settings.scorecard.maxFeatures = most;
                       settings.scorecard.characteristics.reset();
                   });
    };
    connect(most_, &QSpinBox::valueChanged, this, choose);
    connect(chooseAgain_, &QPushButton::clicked, this, choose);
}

QWidget* ScorecardTab::buildBins() {
    auto* list = new CharacteristicList(card_);
    auto* both = new QSplitter;
    both->setObjectName("cardPanes");
    auto* bins = new BinView(card_);
    bins->setContentsMargins(10, 0, 0, 0);
    both->addWidget(list);
    both->addWidget(bins);
    both->setHandleWidth(1);
    both->setChildrenCollapsible(false);
    both->setStretchFactor(1, 1);
    both->setSizes({295, 480});
    setFocusProxy(switch_);
    return both;
}

QWidget* ScorecardTab::buildCard() {
    picture_ = new SketchView(tr("The whole card"), "wholeCard", [this](QPainter& painter, QSizeF room) {
        if (!card_.words())
            return std::vector<Spot>();
        const Picture picture =
            cardPictureAcross(room.width() - 6, *card_.words(), currentTheme().styled(card_.focus().style()));
        picture.paint(painter, QRectF(QPointF(), picture.size));
        picture_->setMinimumHeight(static_cast<int>(std::ceil(picture.size.height())));
        return picture.spots(picture.size);
    });
    connect(picture_, &SketchView::rowClicked, this, [this](int place) {
        if (const std::vector<Characteristic>& all = card_.words()->card().parts().characteristics;
            place < std::ssize(all))
            card_.select(all[place].feature);
    });
    auto* content = new QWidget;
    makeColumn(content, 0, 8, {scale_, picture_})->setStretch(1, 1);
    return makeScrollArea(content);
}

QWidget* ScorecardTab::buildApplicant() {
    row_->setPrefix(tr("Row") + ' ');
    row_->setToolTip(
        plainTip(tr("A row's number in the table. A row that you select in the Data tab is shown here too.")));
    connect(row_, &QSpinBox::valueChanged, this, [this](int number) {
        const Table& table = *card_.words()->experiment().table;
        const auto place = static_cast<Row>(number - 1);
        card_.focus().selectRow(rowOfSource(table, place, place < sourceRow(table, card_.focus().row().value_or(0))));
        showApplicant();
    });
    auto* view = new QWidget;
    QHBoxLayout* top = makeRow({row_, story_}, 12);
    top->setStretch(1, 1);
    makeColumn(view, 0, 8, {lines_})->insertLayout(0, top);
    return view;
}

void ScorecardTab::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ScorecardTab::refresh() {
    if (!isVisible() || !card_.words())
        return;
    const CardWords& words = *card_.words();
    const ScorecardSettings& settings = words.experiment().settings.scorecard;
    const std::size_t count = words.card().parts().characteristics.size();
    count_->setText(plural("%n characteristics", "%n characteristic", count));
    chooseAgain_->setVisible(settings.characteristics.has_value());
    most_->setVisible(!settings.characteristics);
    const QSignalBlocker quiet(most_);
    most_->setValue(settings.maxFeatures);
    scale_->setText(words.scale());
    picture_->update();
    showApplicant();
}

void ScorecardTab::showApplicant() {
    if (!isVisible() || !card_.words())
        return;
    const CardWords& words = *card_.words();
    const Table& table = *words.experiment().table;
    const Row row = card_.focus().row().value_or(0);
    const QSignalBlocker quiet(row_);
    row_->setMaximum(static_cast<int>(sourceRow(table, static_cast<Row>(table.rowCount() - 1))) + 1);
    row_->setValue(static_cast<int>(sourceRow(table, row)) + 1);
    story_->setText(applicantSentence(words, row));
    lines_->setGrid(applicantGrid(words, row), 2);
}

} // namespace coppice
