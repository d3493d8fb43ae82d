#include "ui/setup/advanced_settings.h"

#include "ui/drawing/text_drawing.h"
#include "ui/setup/explained_row.h"
#include "ui/setup/setting_field.h"
#include "ui/setup/weight_controls.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/trend_menu.h"

namespace coppice {

AdvancedSettings::AdvancedSettings(Document& document) : document_(document) {
    QVBoxLayout* rows = makeColumn(this, 0, 9);
    // A setting that the current model would pass over is not shown.
    const auto addRow = [=, this](const Setting& setting, QWidget* row) {
        rows->addWidget(row);
        connect(&document_, &Document::settingsChanged, row, [=, this, &setting] {
            const Settings& settings = document_.settings();
            row->setVisible(setting.appliesTo(settings.kind) && !standsBesideMethod(setting, settings) &&
                            (!setting.control.suits || setting.control.suits(settings)));
        });
    };
    const auto addSettings = [&](bool ofOneModel) {
        for (const Setting& setting : settingTable())
            if (setting.control.id && setting.learners.isEmpty() != ofOneModel)
                addRow(setting,
                       makeExplainedRow(makeSettingField(document, setting), coppice::tr(setting.control.tip)));
    };
    addSettings(true);
    addRow(settingOf("monotone"),
           makeExplainedRow(makeTrendButton(), tr("Features that may only raise, or only lower, the prediction.")));
    rows->addWidget(new WeightControls(document));
    addSettings(false);
}

QWidget* AdvancedSettings::makeTrendButton() {
    QPushButton* button = makeButton(QString(), "monotone");
    button->setAccessibleName(tr("One-way"));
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
