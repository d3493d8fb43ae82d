#pragma once

#include <QFrame>
#include <QMainWindow>
#include <QPushButton>
#include <QScrollArea>

#include <functional>
#include <optional>

namespace coppice {

/// Notes and errors, each with the actions that mend it. The first floats in the empty room beside the menus, so it
/// moves and covers nothing. The rest unfold on request.
class Banner : public QFrame {
    Q_OBJECT
public:
    struct Remedy {
        QString text;
        std::function<void()> act;
    };
    struct Message {
        QString text;
        std::vector<Remedy> remedies = {};
    };

    explicit Banner(QMainWindow* window);

    /// Notes that were dismissed stay away until forgetDismissed().
    void setNotes(std::vector<Message> notes);
    void forgetDismissed();
    /// Brings dismissed notes back, unfolded.
    void showAllNotes();
    /// Stands in front of the notes until it is dismissed, acted on or cleared.
    void showAlert(Message alert, bool isError = true);
    void clearAlert();
    /// All that it holds now, folded or not.
    QStringList texts() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::vector<Message> messages() const;
    void rebuild();
    void place();

    QMainWindow* window_;
    std::vector<Message> notes_;
    std::optional<Message> alert_;
    bool isError_ = false;
    QStringList dismissed_;
    QScrollArea* area_;
    QPushButton* more_;
};

} // namespace coppice
