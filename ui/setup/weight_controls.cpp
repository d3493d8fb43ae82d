#include "ui/setup/weight_controls.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/typed_numbers.h"

namespace coppice {

WeightControls::WeightControls(Document& document, QFormLayout* form)
    : QObject(form), document_(document), column_(makeCombo(tr("Weight"), "weight")),
      kind_(makeCombo(tr("Kind of weight"), "weightKind", weightKinds().titles())), rate_(new QLineEdit) {
    rate_->setObjectName("populationRate");
    rate_->setAccessibleName(tr("Population rate"));
    rate_->setPlaceholderText(tr("As in table"));
    rate_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto addRow = [form](QWidget* field, const QString& tip) {
        QLabel* label = makeCaption(field->accessibleName(), TextStyle::Body);
        for (QWidget* part : QList<QWidget*>{label, field})
            part->setToolTip(plainTip(tip));
        form->addRow(label, field);
    };
    addRow(column_, tr("A column that says how much each row counts. It is not a feature."));
    addRow(kind_, tr("Sampling: a row stands for so many of the population, as in a survey. Count: a row is so many "
                     "identical cases, as in a summary table."));
    addRow(rate_, tr("If the table holds more positives than real life does, their true share, such as 2%. Rates and "
                     "curves are then those of the population."));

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
    auto& form = dynamic_cast<QFormLayout&>(*parent());
    const TargetPtr& target = document_.targetAdvice().target;
    form.setRowVisible(kind_, !weights.column.isEmpty());
    form.setRowVisible(rate_, !target || !target->isRegression() || weights.populationRate);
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
        Q_EMIT document_.announced(tr("The population rate is a percentage between 0 and 100, such as 2%."));
    }
    refresh();
}

} // namespace coppice
