#pragma once

#include "ui/document/history.h"
#include "ui/document/jobs.h"

namespace coppice {

/// Carries out the analyst's actions one at a time, in the order in which they were asked for.
class ActionQueue : public QObject {
    Q_OBJECT

public:
    struct Action {
        QString name;
        /// Unset for what is no change of its own, such as Undo or Save.
        std::optional<Change> change;
        /// Called in its turn. It is over once it has returned, and any job that it started on jobs() has ended.
        std::function<void()> start;
        /// The name of the model that it concerns, if any.
        QString model = {};
    };

    ActionQueue();

    /// A training, or a move of the slider, takes the place of one of the same model just before it, which it would
    /// only undo.
    void add(Action action);
    /// Tells the analyst that the action in hand failed, once no later one can sweep the message away.
    void refuse(const Error& error);
    /// Stops the action in hand and drops those that wait. Returns how many waited.
    int cancel();

    bool isIdle() const { return actions_.empty(); }
    /// Whether the action in hand, or one that waits, makes such a change.
    bool holds(Change change) const { return std::ranges::count(actions_, std::optional(change), &Action::change) > 0; }
    /// Whether all that it holds is a training.
    bool onlyTrains() const { return actions_.size() == 1 && holds(Change::Trained); }
    Jobs& jobs() { return jobs_; }

Q_SIGNALS:
    /// Something was added, or all is done.
    void changed();
    /// The action has to wait for a training.
    void postponed(const QString& name);
    void refused(const QString& message);

private:
    void proceed();

    /// The first is in hand, if `started_`.
    std::deque<Action> actions_;
    bool started_ = false;
    bool proceeding_ = false;
    /// The action in hand had to wait, or others wait for it, so a refusal must say which one it concerns.
    bool crowded_ = false;
    QStringList refusals_;
    Jobs jobs_;
};

} // namespace coppice
