#include "ui/setup/setting_field.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/explained_choices.h"

namespace coppice {
namespace {

void storeSetting(Document& document, const Setting& setting, int value, const FollowUp& follow = {}) {
    Settings settings = document.settings();
    setting.value.setNumber(value, settings);
    if (follow)
        follow(settings);
    document.setSettings(settings);
}

QWidget* makeChoiceField(Document& document, const Setting& setting) {
    QComboBox* combo = makeCombo(tr(setting.control.title), setting.control.id, setting.value.titles());
    if (setting.value.meanings)
        explainChoices(combo, setting.value.meanings());
    QObject::connect(combo, &QComboBox::activated, &document,
                     [&](int index) { storeSetting(document, setting, index); });
    QObject::connect(&document, &Document::settingsChanged, combo,
                     [&, combo] { combo->setCurrentIndex(setting.value.number(document.settings())); });
    return combo;
}

QWidget* makeNumberField(Document& document, const Setting& setting, const FollowUp& follow) {
    QSpinBox* spin = makeSpin(tr(setting.control.title), setting.control.id, setting.value.least, 9'999'999,
                              tr(setting.control.leastText));
    QObject::connect(spin, &QSpinBox::valueChanged, &document,
                     [&, follow](int value) { storeSetting(document, setting, value, follow); });
    QObject::connect(&document, &Document::settingsChanged, spin, [&, spin] {
        const QSignalBlocker quiet(spin);
        const int value = setting.value.number(document.settings());
        spin->setMaximum(std::max(spin->maximum(), value));
        spin->setValue(value);
    });
    return spin;
}

} // namespace

QWidget* makeSettingField(Document& document, const Setting& setting, const FollowUp& follow) {
    QWidget* field =
        setting.value.titles ? makeChoiceField(document, setting) : makeNumberField(document, setting, follow);
    field->setAccessibleDescription(tr(setting.control.tip));
    return field;
}

bool standsBesideMethod(const Setting& setting, const Settings& settings) {
    return settings.kind == "tree" && settings.tree.method == TreeMethod::Cart &&
           QStringList({"max_depth", "criterion", "prune"}).contains(setting.key);
}

} // namespace coppice
