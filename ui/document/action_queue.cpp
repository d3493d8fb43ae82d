#include "ui/document/action_queue.h"

#include <QScopedValueRollback>

namespace coppice {

ActionQueue::ActionQueue() {
    connect(&jobs_, &Jobs::busyChanged, this, &ActionQueue::proceed);
    connect(&jobs_, &Jobs::failed, this, [this](const QString& message) { refuse(Error(message)); });
}

void ActionQueue::add(Action action) {
    const bool supersedes = !actions_.empty() && !jobs_.isDelivering() && action.change == actions_.back().change &&
                            action.model == actions_.back().model &&
                            (action.change == Change::Trained || action.change == Change::Pruned);
    if (supersedes)
        actions_.pop_back();
    if (holds(Change::Trained) && !jobs_.isDelivering())
        Q_EMIT postponed(action.name);
    crowded_ |= !actions_.empty();
    actions_.push_back(std::move(action));
    if (supersedes && actions_.size() == 1) {
        started_ = false;
        jobs_.cancel();
    }
    proceed();
}

void ActionQueue::refuse(const Error& error) {
    refusals_ << (crowded_ && !actions_.empty()
                      ? tr("“%1” was not carried out. %2").arg(actions_.front().name, error.message())
                      : error.message());
}

int ActionQueue::cancel() {
    const int waiting = std::max(0, static_cast<int>(actions_.size()) - 1);
    actions_.clear();
    started_ = false;
    jobs_.cancel();
    proceed();
    return waiting;
}

void ActionQueue::proceed() {
    if (proceeding_ || jobs_.isDelivering())
        return;
    for (const QScopedValueRollback guard(proceeding_, true); !jobs_.busy() && !actions_.empty();) {
        if (std::exchange(started_, !started_)) {
            actions_.pop_front();
            continue;
        }
        try {
            const std::function<void()> start = actions_.front().start; // it may cancel the queue
            start();
        } catch (const Error& error) {
            refuse(error);
        }
    }
    crowded_ &= !actions_.empty();
    if (actions_.empty() && !refusals_.isEmpty())
        Q_EMIT refused(std::exchange(refusals_, {}).join('\n'));
    Q_EMIT changed();
}

} // namespace coppice
