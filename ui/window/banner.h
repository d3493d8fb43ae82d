#pragma once

#include <QFrame>
#include <QPushButton>
#include <QScrollArea>

#include <functional>
#include <optional>

namespace coppice {

/// Notes and errors above the work, each with the actions that mend it. It shows the first, and unfolds the rest.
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

    Banner();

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
    void resizeEvent(QResizeEvent* event) override;

private:
    std::vector<Message> messages() const;
    void rebuild();
    void fitHeight();

    std::vector<Message> notes_;
    std::optional<Message> alert_;
    bool isError_ = false;
    QStringList dismissed_;
    QScrollArea* area_;
    QPushButton* more_;
};

} // namespace coppice
