#include "ui/setup/weight_controls.h"

#include "ui/drawing/text_drawing.h"
#include "ui/setup/explained_row.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/explained_choices.h"
#include "ui/widgets/typed_numbers.h"

namespace coppice {

WeightControls::WeightControls(Document& document)
    : document_(document), column_(makeCombo(tr("Row weight"), "weight")),
      kind_(makeCombo(tr("Kind of weight"), "weightKind", weightKinds().titles())), rate_(new QLineEdit) {
    rate_->setObjectName("populationRate");
    rate_->setAccessibleName(tr("True rate"));
    rate_->setPlaceholderText(tr("As in table"));
    explainChoices(kind_, weightKinds().meanings());
    makeColumn(
        this, 0, 9,
        {makeExplainedRow(column_, tr("A column that says how much each row counts.")),
         makeExplainedRow(kind_, tr("What a row's weight stands for.")),
         makeExplainedRow(rate_,
                          tr("If the outcome is rarer in real life than in this table, its real share, such as 2%."))});

    connect(&document, &Document::tableChanged, this, &WeightControls::fill);
    connect(&document, &Document::settingsChanged, this, &WeightControls::refresh);
    connect(&document, &Document::targetAdviceChanged, this, [this] {
        if (!rate_->isModified())
            refresh();
    });
    connect(column_, &QComboBox::activated, this,
            [this] { document_.setSettings(weightedBy(document_.settings(), column_->currentData().toString())); });
    connect(kind_, &QComboBox::activated, this, [this](int index) {
        Settings settings = document_.settings();
        settings.weights.kind = weightKinds().at(index);
        document_.setSettings(settings);
    });
    connect(rate_, &QLineEdit::editingFinished, this, &WeightControls::storeRate);
}

void WeightControls::fill() {
    column_->clear();
    column_->addItem(tr("None"), QString());
    for (const ColumnPtr& column : document_.table()->columns)
        if (column->type == ColumnType::Number)
            column_->addItem(column->name, column->name);
    refresh();
}

void WeightControls::refresh() {
    const WeightSettings& weights = document_.settings().weights;
    column_->setCurrentIndex(weights.column.isEmpty() ? 0 : column_->findData(weights.column));
    kind_->setCurrentIndex(weightKinds().indexOf(weights.kind));
    const TargetPtr& target = document_.targetAdvice().target;
    kind_->parentWidget()->setVisible(!weights.column.isEmpty());
    rate_->parentWidget()->setVisible(!target || !target->isRegression() || weights.populationRate);
    rate_->setText(weights.populationRate
                       ? textToType(roundToDigits(100 * *weights.populationRate, 12), document_.table()->dialect) + '%'
                       : QString());
}

void WeightControls::storeRate() {
    if (!rate_->isModified())
        return;
    const QString typed = rate_->text().remove('%').trimmed();
    const double percent = typedNumber(typed, document_.table()->dialect).value_or(0);
    if (typed.isEmpty() || (percent > 0 && percent < 100)) {
        Settings settings = document_.settings();
        settings.weights.populationRate =
            typed.isEmpty() ? std::nullopt : std::optional(roundToDigits(percent / 100, 12));
        document_.setSettings(settings);
    } else {
        Q_EMIT document_.announced(tr("The true rate is a percentage between 0 and 100, such as 2%."));
    }
    refresh();
}

} // namespace coppice
