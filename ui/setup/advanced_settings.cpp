#include "ui/setup/advanced_settings.h"

#include "ui/drawing/text_drawing.h"
#include "ui/setup/weight_controls.h"
#include "ui/widgets/amount_choice.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/trend_menu.h"

#include <QFormLayout>

namespace coppice {

AdvancedSettings::AdvancedSettings(Document& document) : document_(document) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setSpacing(6);
    // A setting that the current model would pass over is not shown.
    const auto addRow = [=, this](const Setting& setting, QLabel* label, QWidget* field) {
        form->addRow(label, field);
        connect(&document_, &Document::settingsChanged, field, [=, this, &setting] {
            const Settings& settings = document_.settings();
            form->setRowVisible(field, setting.appliesTo(settings.kind) &&
                                           (!setting.control.suits || setting.control.suits(settings)));
        });
    };
    addRow(settingOf("monotone"), makeCaption(tr("Monotone"), TextStyle::Body), makeTrendButton());
    new WeightControls(document, form);
    form->addRow(makeCaption(tr("Amount"), TextStyle::Body), makeAmountChoice(document, "amount"));
    for (const Setting& setting : settingTable()) {
        if (!setting.control.id)
            continue;
        QLabel* label = makeCaption(coppice::tr(setting.control.title), TextStyle::Body);
        QWidget* field = setting.value.titles ? makeChoice(setting) : makeNumber(setting);
        for (QWidget* part : QList<QWidget*>{label, field})
            part->setToolTip(plainTip(coppice::tr(setting.control.tip)));
        addRow(setting, label, field);
    }
}

QWidget* AdvancedSettings::makeTrendButton() {
    QPushButton* button =
        makeButton({}, "monotone", tr("Features that may only raise, or only lower, this model's prediction."));
    button->setAccessibleName(tr("Monotone features"));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        constexpr int mostListed = 60; // the column's inspector serves any number
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        const Settings& settings = document_.settings();
        for (const ColumnPtr& column : document_.table()->columnsNamed(document_.features())) {
            if (!canHaveTrend(document_, *column) || menu->actions().size() == mostListed)
                continue;
            const QString name = fontMetrics().elidedText(column->name, Qt::ElideMiddle, 260);
            const Trend trend = settings.monotone.value(column->name, Trend::Free);
            const QString text = trend == Trend::Free ? name : name + " · " + trendChoices().title(trend);
            addTrendActions(menu->addMenu(withLiteralAmpersands(text)), document_, column->name);
        }
        if (menu->isEmpty())
            menu->addAction(tr("No ticked feature is a number or a date"))->setEnabled(false);
    });
    connect(&document_, &Document::settingsChanged, button, [this, button] {
        const qsizetype count = document_.settings().monotone.size();
        button->setText(count == 0 ? tr("None") : plural("%n features", "%n feature", count));
    });
    return button;
}

QWidget* AdvancedSettings::makeChoice(const Setting& setting) {
    QComboBox* combo = makeCombo(coppice::tr(setting.control.title), setting.control.id, setting.value.titles());
    connect(combo, &QComboBox::activated, this, [this, &setting](int index) { store(setting, index); });
    connect(&document_, &Document::settingsChanged, combo,
            [this, combo, &setting] { combo->setCurrentIndex(setting.value.number(document_.settings())); });
    return combo;
}

QWidget* AdvancedSettings::makeNumber(const Setting& setting) {
    QSpinBox* spin = makeSpin(coppice::tr(setting.control.title), setting.control.id, setting.value.least, 9'999'999,
                              coppice::tr(setting.control.leastText));
    connect(spin, &QSpinBox::valueChanged, this, [this, &setting](int value) { store(setting, value); });
    connect(&document_, &Document::settingsChanged, spin, [this, spin, &setting] {
        const QSignalBlocker quiet(spin);
        const int value = setting.value.number(document_.settings());
        spin->setMaximum(std::max(spin->maximum(), value));
        spin->setValue(value);
    });
    return spin;
}

void AdvancedSettings::store(const Setting& setting, int value) {
    Settings settings = document_.settings();
    setting.value.setNumber(value, settings);
    document_.setSettings(settings);
}

} // namespace coppice
