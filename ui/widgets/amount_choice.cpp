#include "ui/widgets/amount_choice.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

namespace coppice {

void setAmount(Document& document, const QString& column) {
    const bool wasCurrent = document.analysis() && !document.isStale();
    Settings settings = document.settings();
    settings.amount = column;
    document.setSettings(settings);
    if (wasCurrent && document.isStale())
        document.train(Training::CatchUp);
}

QComboBox* makeAmountChoice(Document& document, const char* id) {
    QComboBox* combo = makeCombo(tr("Amount"), id);
    combo->setToolTip(plainTip(tr("A column such as exposure or revenue, to sum by segment and by decision. It changes "
                                  "no model, and stays a feature if it is one.")));
    const auto follow = [combo, &document] {
        const QString& amount = document.settings().amount;
        combo->setCurrentIndex(amount.isEmpty() ? 0 : combo->findData(amount));
    };
    QObject::connect(&document, &Document::tableChanged, combo, [combo, &document, follow] {
        combo->clear();
        combo->addItem(tr("None"), QString());
        for (const ColumnPtr& column : document.table()->columns)
            if (column->type == ColumnType::Number)
                combo->addItem(column->name, column->name);
        follow();
    });
    QObject::connect(&document, &Document::settingsChanged, combo, follow);
    QObject::connect(combo, &QComboBox::activated, &document,
                     [combo, &document] { setAmount(document, combo->currentData().toString()); });
    return combo;
}

} // namespace coppice
