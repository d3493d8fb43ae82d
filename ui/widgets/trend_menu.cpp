#include "ui/widgets/trend_menu.h"

#include "core/analysis/settings/setting_table.h"
#include "ui/widgets/controls.h"

#include <QActionGroup>

namespace coppice {

const Keys<Trend>& trendChoices() {
    static const Keys<Trend> choices = {{Trend::Free, "free", QT_TR_NOOP("May rise or fall")},
                                        {Trend::Rising, "up", QT_TR_NOOP("Only rises")},
                                        {Trend::Falling, "down", QT_TR_NOOP("Only falls")}};
    return choices;
}

QString trendQuestion(const Document& document) {
    constexpr qsizetype longestName = 40;
    const TargetPtr& target = document.targetAdvice().target;
    if (!target)
        return tr("As it increases, the prediction:");
    const QString name = target->column->name.left(longestName);
    return target->isRegression() ? tr("As it increases, the predicted %1:").arg(name)
                                  : tr("As it increases, the chance of %1 = %2:")
                                        .arg(name, target->classes[document.positiveClass()].left(longestName));
}

bool canHaveTrend(const Document& document, const Column& column) {
    return !column.isCategory() && column.name != document.settings().target &&
           settingOf("monotone").appliesTo(document.settings().kind);
}

void setTrend(Document& document, const QString& column, Trend trend) {
    Settings settings = document.settings();
    settings.monotone.remove(column);
    if (trend != Trend::Free)
        settings.monotone.insert(column, trend);
    document.setSettings(settings);
}

void addTrendActions(QMenu* menu, Document& document, const QString& column) {
    menu->addAction(withLiteralAmpersands(trendQuestion(document)))->setEnabled(false);
    auto* group = new QActionGroup(menu);
    for (const auto& choice : trendChoices()) {
        QAction* action =
            group->addAction(menu->addAction(tr(choice.title), &document, [&document, column, trend = choice.value] {
                setTrend(document, column, trend);
            }));
        action->setCheckable(true);
        action->setChecked(document.settings().monotone.value(column, Trend::Free) == choice.value);
    }
}

} // namespace coppice
