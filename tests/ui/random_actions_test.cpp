#include "QPushButton"
#include "core/formats/text/json.h"
#include "core/tree/router.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QDialog>
#include <QMenu>

namespace coppice::test {

/// Clicks, drags and types at random, often without waiting for the last job, and checks that the document stays sound.
class RandomActionsTest : public QObject {
    Q_OBJECT

    static QWidget* anyControl(const WindowDriver& driver, Random& random) {
        QWidget* front =
            QApplication::activeModalWidget() ? QApplication::activeModalWidget() : driver.find<QSplitter>("workspace");
        QWidgetList controls;
        for (QWidget* widget : front->findChildren<QWidget*>()) {
            // Nothing may write a file.
            const bool writes = widget->objectName() == "exportSave" || widget->window()->inherits("QFileDialog");
            // A button's menu runs an event loop of its own, from which the click would never return.
            const auto* button = qobject_cast<QPushButton*>(widget);
            const bool blocks = button && button->menu();
            if (widget->isVisible() && widget->isEnabled() && widget->focusPolicy() != Qt::NoFocus && !writes &&
                !blocks)
                controls +=
                    QWidgetList(widget->inherits("coppice::TreeView") || widget->inherits("QTabBar") ? 6 : 1, widget);
        }
        return controls.value(random.below(controls.size()));
    }

    static void act(const WindowDriver& driver, QWidget* control, Random& random) {
        const std::array keys = {Qt::Key_Down,  Qt::Key_Down,   Qt::Key_Up,   Qt::Key_Left, Qt::Key_Right,
                                 Qt::Key_Space, Qt::Key_Delete, Qt::Key_Plus, Qt::Key_3,    Qt::Key_End};
        const std::array shortcuts = {Qt::Key_Z, Qt::Key_Z, Qt::Key_Y, Qt::Key_G, Qt::Key_R,
                                      Qt::Key_E, Qt::Key_K, Qt::Key_2, Qt::Key_2, Qt::Key_3};
        const auto* area = qobject_cast<QAbstractScrollArea*>(control);
        QWidget* surface = area ? area->viewport() : control;
        const auto anywhere = [&] {
            return QPoint(static_cast<int>(random.below(surface->width())),
                          static_cast<int>(random.below(surface->height())));
        };
        const std::uint32_t kind = random.below(10);
        control->setFocus();
        if (kind < 4) {
            QTest::mouseClick(surface, Qt::LeftButton, {}, anywhere());
        } else if (kind < 8) {
            QTest::keyClick(control, keys[random.below(keys.size())]);
        } else if (kind < 9) {
            QTest::keyClick(control, shortcuts[random.below(shortcuts.size())], Qt::ControlModifier);
        } else {
            const QPoint from = anywhere();
            driver.drag(surface, from, anywhere());
        }
    }

    static void leavePopups(Random& random) {
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            dialog && (dialog->inherits("QFileDialog") || random.below(4) == 0))
            dialog->reject();
    }

    static bool isSound(const WindowDriver& driver) {
        const TreePtr tree = driver.document().tree();
        if (!tree)
            return !driver.treeView().diagram();
        const int node = driver.focus().node();
        return &driver.treeView().diagram()->tree() == tree.get() && node < tree->size() &&
               std::ssize(
                   rowsOfNode(*tree, node, tree->features, driver.document().analysis()->experiment->training->rows)) ==
                   tree->nodes[node].rows;
    }

    /// Saves as the window does, while any changes are still on their way, and then compares the file with the window.
    static void checkSavedProject(const WindowDriver& driver) {
        for (QDialog* dialog : driver.window().findChildren<QDialog*>())
            dialog->reject();
        Document& document = driver.document();
        document.markSaved({document.table(), {}, nullptr}, driver.path("p.coppice"));
        driver.window().files().save(false);
        driver.settle();
        if (document.isModified()) { // a training ended after the save, which does not wait for one
            driver.window().files().save(false);
            driver.settle();
        }
        const Project saved = loadProject(driver.path("p.coppice"), unwatched());
        QVERIFY(saved.setUp == document.setUp() && saved.stakes == document.stakes() && !document.isModified());
        if (document.analysis())
            QCOMPARE(trainingJson(*saved.currentAnalysis(), unwatched()),
                     trainingJson(*document.analysis(), unwatched()));
        if (document.tree())
            QCOMPARE(describe(*saved.currentAnalysis()->tree()), describe(driver.treeView().diagram()->tree()));
    }

private Q_SLOTS:
    void theDocumentStaysSound_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(3, qEnvironmentVariableIntValue("COPPICE_RANDOM_RUNS")); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void theDocumentStaysSound() {
        QFETCH(int, seed);
        Random random(seed);
        const WindowDriver driver;
        Settings settings = settingsFor("y");
        settings.forest.trees = 10;
        settings.tree.minLeaf = 4;
        driver.document().open(
            Document::Opened({awkwardTable(random, 300, std::array{2, 3, 0}[seed % 3]), settings, nullptr}));
        driver.click("trainButton");
        const TreePtr first = driver.document().tree();
        int actedWhileBusy = 0;
        for (int step = 0; step < 300; ++step) {
            // Results are handed over by the event loop, so without it each action meets the jobs of those before.
            for (std::uint32_t burst = 1 + random.below(3) * random.below(2); burst > 0; --burst) {
                actedWhileBusy += driver.document().actions().isIdle() ? 0 : 1;
                if (QWidget* control = anyControl(driver, random))
                    act(driver, control, random);
                leavePopups(random);
            }
            random.below(2) == 0 ? driver.settle() : QApplication::processEvents();
            if (step % 60 == 59)
                checkSavedProject(driver);
            QVERIFY2(isSound(driver), qPrintable(QString::number(step)));
        }
        driver.settle();
        checkSavedProject(driver);
        while (driver.document().history().index() > 0) {
            driver.document().undo();
            driver.settle();
        }
        QCOMPARE(driver.document().tree(), first);
        QVERIFY(actedWhileBusy > 0);
    }
};

const Register<RandomActionsTest> randomActionsTest(__FILE__);

} // namespace coppice::test

#include "random_actions_test.moc"
