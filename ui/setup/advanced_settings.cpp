#include "ui/setup/advanced_settings.h"

#include "ui/drawing/text_drawing.h"
#include "ui/setup/setting_field.h"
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
            form->setRowVisible(field, setting.appliesTo(settings.kind) && !standsBesideMethod(setting, settings) &&
                                           (!setting.control.suits || setting.control.suits(settings)));
        });
    };
    addRow(settingOf("monotone"), makeCaption(tr("One-way"), TextStyle::Body), makeTrendButton());
    new WeightControls(document, form);
    form->addRow(makeCaption(tr("Amount"), TextStyle::Body), makeAmountChoice(document, "amount"));
    for (const Setting& setting : settingTable()) {
        if (!setting.control.id)
            continue;
        QLabel* label = makeCaption(coppice::tr(setting.control.title), TextStyle::Body);
        QWidget* field = makeSettingField(document, setting);
        label->setToolTip(field->toolTip());
        addRow(setting, label, field);
    }
}

QWidget* AdvancedSettings::makeTrendButton() {
    QPushButton* button = makeButton(
        {}, "monotone", tr("Monotone features: those that may only raise, or only lower, this model's prediction."));
    button->setAccessibleName(tr("One-way features"));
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

} // namespace coppice
