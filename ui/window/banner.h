#pragma once

#include <QFrame>
#include <QMainWindow>
#include <QPushButton>
#include <QScrollArea>

#include <functional>
#include <optional>

namespace coppice {

/// A message about an event, such as a failure, with the actions that mend it. It floats in the empty room beside the
/// menus, so it moves and covers nothing.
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

    /// Stays until it is dismissed, acted on or cleared.
    void showAlert(Message alert, bool isError = true);
    void clearAlert();
    /// Empty while it is hidden.
    QString text() const { return alert_ ? alert_->text : QString(); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void rebuild();
    void place();

    QMainWindow* window_;
    std::optional<Message> alert_;
    bool isError_ = false;
    QScrollArea* area_;
    QPushButton* more_;
};

} // namespace coppice
