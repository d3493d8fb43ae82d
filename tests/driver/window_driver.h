#pragma once

#include "ui/window/main_window.h"

#include <QTemporaryDir>
#include <QTest>

class QAbstractItemView;

namespace coppice::test {

/// Keeps settings and recovery copies away from the user's own, for as long as it lives. Create it before the
/// application.
class PrivateHome {
public:
    PrivateHome();

private:
    QTemporaryDir folder_;
};

/// Works a window as an analyst does, with mouse and key events, and waits for its background jobs after each.
class WindowDriver {
public:
    explicit WindowDriver(QSize size = {1440, 900});
    ~WindowDriver();
    Q_DISABLE_COPY_MOVE(WindowDriver)

    MainWindow& window() const { return *window_; }
    Document& document() const { return window_->document(); }
    Focus& focus() const { return window_->focus(); }
    /// In a folder that lasts as long as the driver.
    QString path(const QString& name) const { return folder_.filePath(name); }
    QString write(const QString& name, const QByteArray& bytes) const;

    /// The widget of that name, a visible one if there is any.
    template <class Widget = QWidget>
    Widget* find(const char* id) const {
        const QList<Widget*> all = window_->findChildren<Widget*>(id);
        if (all.isEmpty())
            qFatal("There is no widget named %s", id);
        const auto visible = std::find_if(all.begin(), all.end(), [](const Widget* each) { return each->isVisible(); });
        return visible == all.end() ? all.front() : *visible;
    }
    QString text(const char* id) const { return find(id)->property("text").toString(); }
    QString banner() const { return find<Banner>("banner")->text(); }
    /// Opens Review, and gives all its sentences.
    QString review() const;
    /// Clicks the first of Review's links that starts with `text`.
    void followInReview(const QString& text) const;
    TreeView& treeView() const { return *find<TreeView>("tree"); }
    /// Where a node's card is in the tree view.
    QPoint cardCentre(int node) const;

    void settle() const;
    void click(QWidget* widget, QPoint position = {}) const;
    void click(const char* id) const { click(find(id)); }
    void clickItem(QAbstractItemView* view, int row, int column = 0) const;
    void drag(QWidget* widget, QPoint from, QPoint to) const;
    void hover(QWidget* widget, QPoint position) const;
    /// To the widget that has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void press(QWidget* widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Replaces a field's text.
    void type(QWidget* widget, const QString& text) const;
    /// Picks the first item of a combo box that starts with `text`.
    void choose(const char* id, const QString& text) const;
    void showTab(const QString& name, const char* bar = "tabs") const;
    /// Clicks the first item of a button's menu that starts with `text`.
    void tick(const char* id, const QString& text) const;
    /// In the model strip, by the start of what it shows.
    void addModel(const QString& kind) const { tick("addModel", kind); }
    void addScore(const QString& column) const;
    void showModel(const QString& title) const { showTab(title, "models"); }
    /// Clicks a button of the open question.
    void answer(const QString& text) const;
    /// Types into the open file or text dialog, and confirms it.
    void enter(const QString& text) const;
    void drop(const QString& file) const { drop(QStringList(file)); }
    void drop(const QStringList& files) const;
    /// The loan book sample, trained.
    void openLoans(TreeMethod method = TreeMethod::Cart) const;

private:
    QTemporaryDir folder_;
    std::unique_ptr<MainWindow> window_;
};

} // namespace coppice::test
