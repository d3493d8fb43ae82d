#include "tests/driver/tour.h"

#include "core/workflow/named_models.h"

#include <QApplication>
#include <QDialog>
#include <QMenuBar>

namespace coppice::test {
namespace {

void visitViews(const WindowDriver& driver, const QString& place, QWidget& front, const Visitor& visit) {
    visit(place, front);
    for (QTabBar* bar : front.findChildren<QTabBar*>()) {
        if (!bar->isVisible() || bar->objectName() == "tabs")
            continue;
        const int first = bar->currentIndex();
        for (int index = 0; index < bar->count(); ++index) {
            if (index != first && bar->isTabEnabled(index) && bar->isTabVisible(index)) {
                driver.click(bar, bar->tabRect(index).center());
                visit(QStringLiteral("%1-%2%3").arg(place, bar->objectName()).arg(index), front);
            }
        }
        bar->setCurrentIndex(first);
        driver.settle();
    }
}

void visitExports(const WindowDriver& driver, QWidget& dialog, const Visitor& visit) {
    auto* subjects = dialog.findChild<QComboBox*>("exportSubject");
    driver.press(subjects, Qt::Key_Home);
    for (int visited = -1; subjects->currentIndex() > visited;) {
        visited = subjects->currentIndex();
        visit("export-" + subjects->currentData().toString(), dialog);
        if (visited < subjects->count() - 3) // after a separator, the last leads to another dialog
            driver.press(subjects, Qt::Key_Down);
    }
}

/// Those that lead to a dialog.
void collectQuestions(const QWidget& menu, QList<QAction*>& actions) {
    for (QAction* action : menu.actions()) {
        if (QMenu* inner = action->menu()) {
            Q_EMIT inner->aboutToShow();
            collectQuestions(*inner, actions);
        } else if (action->text().contains(u'…') && action->isEnabled() && !action->objectName().isEmpty()) {
            actions << action;
        }
    }
}

void visitDialogs(const WindowDriver& driver, QSet<QString>& seen, const Visitor& visit) {
    QList<QAction*> actions;
    collectQuestions(*driver.window().menuBar(), actions);
    for (QAction* action : actions) {
        const QString id = action->objectName();
        if (seen.contains(id))
            continue;
        seen << id;
        action->trigger();
        driver.settle();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog)
            continue;
        if (!dialog->inherits("QFileDialog"))
            visitViews(driver, id, *dialog, visit);
        if (id == "export")
            visitExports(driver, *dialog, visit);
        dialog->reject();
        driver.settle();
    }
}

} // namespace

void tourWindow(const WindowDriver& driver, const Visitor& visit) {
    visit("welcome", driver.window());
    driver.click("cardsSample");
    driver.click("advanced");
    QSet<QString> seen;
    auto* tabs = driver.find<QTabBar>("tabs");
    for (int index = 0; index < tabs->count(); ++index) {
        driver.click(tabs, tabs->tabRect(index).center());
        visitViews(driver, QStringLiteral("tab%1").arg(index), driver.window(), visit);
        visitDialogs(driver, seen, visit);
    }
    driver.document().addModel(newModel(driver.document().setUp(), "logistic"));
    driver.settle();
    driver.click(tabs, tabs->tabRect(1).center());
    visitViews(driver, "scorecard", driver.window(), visit);
    driver.click(tabs, tabs->tabRect(3).center());
    driver.click("addPointCutoff");
    visit("score-bands", driver.window());
    driver.click(tabs, tabs->tabRect(5).center());
    driver.click("masterScaleButton");
    visit("master-scale", *QApplication::activeModalWidget());
    driver.click("cancelScale");
}

} // namespace coppice::test
