#include "ui/scorecard/card_inspector.h"

#include "core/analysis/wording/narrative.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/scorecard/bin_editor.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace coppice {

CardInspector::CardInspector(CardFocus& card)
    : card_(card), good_(makeCombo(tr("The class that more points stand for"), "goodClass")),
      capHeading_(makeLabel({}, TextStyle::Section)), ratio_(makeCaption({}, TextStyle::Section, "cardRatio")) {
    auto* content = new QWidget;
    makeColumn(content, 14, 12, {new BinEditor(card), buildScale(), nullptr})->setContentsMargins(14, 10, 14, 0);
    makeColumn(this, 0, 0, {makeScrollArea(content), buildChart()})->setStretch(0, 1);
    connect(&card, &CardFocus::cardChanged, this, &CardInspector::refresh);
}

QWidget* CardInspector::buildScale() {
    auto* box = new QWidget;
    auto* grid = new QGridLayout(box);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(3);
    const auto add = [&](const QString& title, const QString& tip, const char* id, int PointScale::* member, int least,
                         int most) {
        QSpinBox* spin = makeSpin(title, id, least, most);
        spin->setToolTip(plainTip(tip));
        spin->setButtonSymbols(QAbstractSpinBox::NoButtons);
        const auto column = static_cast<int>(scale_.size());
        grid->addWidget(makeCaption(title), 1, column);
        grid->addWidget(spin, 2, column);
        grid->setColumnStretch(column, 1);
        scale_.emplace_back(spin, member);
        connect(spin, &QSpinBox::valueChanged, this, [this, member](int value) {
            card_.edit(tr("Change the scale"), [=](Settings& settings, const Scorecard&, const Experiment&) {
                settings.scorecard.scale.*member = value;
            });
        });
    };
    add(tr("Base points"), tr("The points that stand for the base odds."), "basePoints", &PointScale::basePoints, 0,
        PointScale::mostBasePoints);
    add(tr("Base odds"), tr("At the base points, there are so many good rows for each bad one."), "baseOdds",
        &PointScale::baseOdds, 1, PointScale::mostBaseOdds);
    add(tr("Double every"), tr("So many points more double the odds."), "doubleOdds", &PointScale::doubleOdds, 1,
        PointScale::mostDoubleOdds);
    QHBoxLayout* top = makeRow({makeCaption(tr("More points mean"), TextStyle::Section), good_}, 8);
    top->setStretch(1, 1);
    grid->addLayout(top, 0, 0, 1, -1);
    connect(good_, &QComboBox::activated, this, [this](int good) {
        if (good == card_.words()->card().parts().badClass)
            card_.edit(tr("Turn the scale"),
                       [good](Settings& settings, const Scorecard&, const Experiment& experiment) {
                           settings.scorecard.goodClass = experiment.target->classes[good];
                       });
    });
    return box;
}

QWidget* CardInspector::buildChart() {
    chart_ = new ChartView(card_.document(), card_.focus(), true);
    ratio_->setToolTip(plainTip(tr("The accuracy ratio: 0 is guessing, and 1 is a perfect ranking.")));
    auto* frame = new QFrame;
    frame->setProperty("card", true);
    makeColumn(frame, 3, 0, {chart_});
    auto* box = new QWidget;
    QVBoxLayout* layout = makeColumn(box, 0, 4, {frame});
    QHBoxLayout* words = makeRow({capHeading_, ratio_});
    words->setStretch(0, 1);
    layout->insertLayout(0, words);
    layout->setContentsMargins(14, 6, 14, 12);
    return box;
}

void CardInspector::resizeEvent(QResizeEvent* /*event*/) {
    chart_->setFixedHeight(std::clamp(height() - 480, 96, 230));
}

void CardInspector::refresh() {
    if (!card_.words())
        return;
    const Scorecard::Parts& parts = card_.words()->card().parts();
    for (const auto& [spin, member] : scale_) {
        const QSignalBlocker quiet(spin);
        if (!spin->hasFocus() || spin->value() != parts.scale.*member)
            spin->setValue(parts.scale.*member);
    }
    good_->clear();
    for (const int label : {0, 1})
        good_->addItem(readableName(card_.words()->outcome(label)));
    good_->setCurrentIndex(1 - parts.badClass);
    good_->setToolTip(plainTip(card_.words()->scale()));

    const Analysis& analysis = *card_.document().analysis();
    const AssessmentPtr judged = analysis.current().on(analysis.judgedRole());
    capHeading_->setText(tr("CAP (%1)").arg(sampleName(analysis, analysis.judgedSample())));
    ratio_->setText(
        tr("Accuracy ratio %1").arg(fixedText(judged && judged->ranking ? judged->figures.accuracyRatio : undefined)));
}

} // namespace coppice
