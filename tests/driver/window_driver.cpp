#include "tests/driver/window_driver.h"

#include "core/base/files.h"
#include "ui/window/appearance.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QMenu>
#include <QMimeData>
#include <QSettings>

namespace coppice::test {

PrivateHome::PrivateHome() {
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, folder_.path().toLocal8Bit());
    QCoreApplication::setOrganizationName("coppice-tests");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
}

WindowDriver::WindowDriver(QSize size) {
    QSettings().clear();
    applyAppearance(Appearance::Light);
    window_ = std::make_unique<MainWindow>();
    window_->document().setQuickLimit(std::numeric_limits<qint64>::max()); // so that no test depends on the clock
    window_->resize(size);
    window_->show();
    window_->activateWindow();
    if (!QTest::qWaitForWindowActive(window_.get()))
        qFatal("The window did not appear");
}

WindowDriver::~WindowDriver() {
    window_.reset();
    Jobs::waitForAll(-1);
}

QString WindowDriver::write(const QString& name, const QByteArray& bytes) const {
    writeAtomically(path(name), bytes);
    return path(name);
}

QPoint WindowDriver::cardCentre(int node) const {
    return treeView().toScreen(treeView().diagram()->cardFor(node).box).center().toPoint();
}

QString WindowDriver::review() const {
    settle();
    if (!find("review")->isVisible())
        click("openReview");
    QStringList texts;
    for (const QLabel* label : find("review")->findChildren<QLabel*>())
        if (label->isVisible())
            texts << label->text();
    return texts.join('\n');
}

void WindowDriver::followInReview(const QString& text) const {
    review();
    for (QPushButton* link : find("review")->findChildren<QPushButton*>())
        if (link->isVisible() && link->text().startsWith(text)) {
            click(link);
            return;
        }
    qFatal("Review has no link %s", qPrintable(text));
}

void WindowDriver::settle() const {
    // A quick job can come and go within one round, so the results that arrive are watched too.
    struct Arrivals : QObject {
        bool eventFilter(QObject* to, QEvent* event) override {
            any = any || (to == QCoreApplication::instance() && event->type() == QEvent::MetaCall);
            return false;
        }
        bool any = false;
    } arrivals;
    QCoreApplication::instance()->installEventFilter(&arrivals);
    // One job's result may start another, so the quiet must last a few rounds.
    for (int quiet = 0; quiet < 3;) {
        const bool idle = Jobs::waitForAll(0);
        QTest::qWait(1);
        quiet = !std::exchange(arrivals.any, false) && idle && !document().isAboutToTrain() ? quiet + 1 : 0;
    }
    // Without a window manager, nothing hands the keyboard back when a dialog closes.
    QWidget* front = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window_.get();
    if (front->isVisible() && QApplication::focusWindow() != front->windowHandle() &&
        !QApplication::activePopupWidget()) {
        front->activateWindow();
        std::ignore = QTest::qWaitFor([front] { return QApplication::focusWindow() == front->windowHandle(); }, 1000);
    }
}

void WindowDriver::click(QWidget* widget, QPoint position) const {
    if (!widget->isVisible() || !widget->isEnabled())
        QTest::qFail(qPrintable(widget->objectName() + " is hidden or disabled"), __FILE__, __LINE__);
    const bool isCheckBox = widget->inherits("QCheckBox");
    QTest::mouseClick(widget, Qt::LeftButton, {}, isCheckBox ? QPoint(6, widget->height() / 2) : position);
    settle();
}

void WindowDriver::clickItem(QAbstractItemView* view, int row, int column) const {
    const QModelIndex index = view->model()->index(row, column);
    view->scrollTo(index);
    const QRect box = view->visualRect(index);
    click(view->viewport(), {box.left() + 10, box.center().y()}); // on the tick box, if it has one
}

void WindowDriver::hover(QWidget* widget, QPoint position) const {
    QMouseEvent move(QEvent::MouseMove, position, widget->mapToGlobal(position), Qt::NoButton, Qt::NoButton, {});
    QApplication::sendEvent(widget, &move);
    settle();
}

void WindowDriver::drag(QWidget* widget, QPoint from, QPoint to) const {
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    for (const QPoint position : {(from + to) / 2, to}) {
        QMouseEvent move(QEvent::MouseMove, position, widget->mapToGlobal(position), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(widget, &move);
    }
    QTest::mouseRelease(widget, Qt::LeftButton, {}, to);
    settle();
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    press(QApplication::focusWidget() ? QApplication::focusWidget() : window_.get(), key, modifiers);
}

void WindowDriver::press(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    widget->setFocus();
    QTest::keyClick(widget, key, modifiers);
    settle();
}

void WindowDriver::type(QWidget* widget, const QString& text) const {
    widget->setFocus();
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(widget, Qt::Key_Backspace);
    QTest::keyClicks(widget, text);
    settle();
}

void WindowDriver::openLoans(TreeMethod method) const {
    SampleTable loans = sampleTables().front();
    loans.setUp.changeEach([method](Settings& settings) { settings.tree.method = method; });
    window_->files().openSample(loans);
    settle();
    find<Workspace>("workspace")->showReview(false); // it opens by itself, in the inspector's place
    settle();
}

void WindowDriver::choose(const char* id, const QString& text) const {
    auto* combo = find<QComboBox>(id);
    const int index = combo->findText(text, Qt::MatchStartsWith);
    if (index < 0 || !combo->isVisible()) {
        QTest::qFail(qPrintable(text + " cannot be chosen in " + id), __FILE__, __LINE__);
        return;
    }
    QTest::keyClick(combo, Qt::Key_F4);
    QTest::keyClick(combo->view(), Qt::Key_Home);
    for (int step = 0; step < index && combo->view()->currentIndex().row() < index; ++step)
        QTest::keyClick(combo->view(), Qt::Key_Down);
    if (combo->view()->currentIndex().row() != index)
        QTest::qFail(qPrintable(text + " is disabled in " + id), __FILE__, __LINE__);
    QTest::keyClick(combo->view(), Qt::Key_Return);
    settle();
}

void WindowDriver::showTab(const QString& name, const char* bar) const {
    auto* tabs = find<QTabBar>(bar);
    for (int index = 0; index < tabs->count(); ++index)
        if (tabs->tabText(index) == name)
            click(tabs, tabs->tabRect(index).center());
    if (tabs->tabText(tabs->currentIndex()) != name)
        QTest::qFail(qPrintable("The tab " + name + " cannot be shown"), __FILE__, __LINE__);
}

void WindowDriver::tick(const char* id, const QString& text) const {
    QMenu* menu = find<QPushButton>(id)->menu();
    menu->popup({}); // a click on the button would not return until the menu closed
    for (QAction* action : menu->actions()) {
        if (action->text().startsWith(text)) {
            click(menu, menu->actionGeometry(action).center());
            return;
        }
    }
    QTest::qFail(qPrintable(text + " is not in the menu of " + id), __FILE__, __LINE__);
}

void WindowDriver::addScore(const QString& column) const {
    auto* menu = find<QMenu>("addScore");
    menu->popup({});
    for (QAction* action : menu->actions()) {
        if (action->text() == column) {
            click(menu, menu->actionGeometry(action).center());
            return;
        }
    }
    QTest::qFail(qPrintable(column + " cannot be a score"), __FILE__, __LINE__);
}

void WindowDriver::answer(const QString& text) const {
    const QWidget* dialog = QApplication::activeModalWidget();
    for (QPushButton* button : dialog ? dialog->findChildren<QPushButton*>() : QList<QPushButton*>()) {
        if (button->text().remove('&') == text) {
            click(button);
            return;
        }
    }
    QTest::qFail(qPrintable("No question offers " + text), __FILE__, __LINE__);
}

void WindowDriver::enter(const QString& text) const {
    const QWidget* dialog = QApplication::activeModalWidget();
    auto* field =
        dialog ? dialog->findChild<QLineEdit*>(dialog->inherits("QFileDialog") ? "fileNameEdit" : QString()) : nullptr;
    if (!field) {
        QTest::qFail("No dialog asks for text", __FILE__, __LINE__);
        return;
    }
    field->setText(text); // typing would open a completer over the dialog
    press(field, Qt::Key_Return);
}

void WindowDriver::drop(const QStringList& files) const {
    QList<QUrl> urls;
    for (const QString& file : files)
        urls << QUrl::fromLocalFile(file);
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window_.get(), &enter);
    QDropEvent release({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    if (enter.isAccepted())
        QApplication::sendEvent(window_.get(), &release);
    settle();
}

} // namespace coppice::test
