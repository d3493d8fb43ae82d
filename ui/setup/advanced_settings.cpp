#include "ui/setup/advanced_settings.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QFormLayout>

namespace coppice {

AdvancedSettings::AdvancedSettings(Document& document) : document_(document) {
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setSpacing(6);
    for (const Setting& setting : settingTable()) {
        if (!setting.control.id)
            continue;
        QLabel* label = makeCaption(coppice::tr(setting.control.title), TextStyle::Body);
        QWidget* field = setting.value.titles ? makeChoice(setting) : makeNumber(setting);
        for (QWidget* part : QList<QWidget*>{label, field})
            part->setToolTip(plainTip(coppice::tr(setting.control.tip)));
        form->addRow(label, field);
    }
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
