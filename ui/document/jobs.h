#pragma once

#include "core/base/progress.h"

#include <QObject>

#include <functional>
#include <memory>
#include <vector>

namespace coppice {

/// Runs work off the GUI thread and hands its result back on it. A cancelled job's result is dropped, so cancelling
/// frees the window at once, even where the work cannot stop.
class Jobs : public QObject {
    Q_OBJECT
public:
    using Failure = std::function<void(const Error&)>;

    using QObject::QObject;
    ~Jobs() override;

    /// `work(Progress&)` must touch only what it owns. `done` gets its result; an error goes to `failure`, or else to
    /// failed().
    template <class Work, class Done>
    void start(Work work, Done done, const Failure& failure = {}) {
        launch(
            [work = std::move(work), done = std::move(done)](Progress& progress) -> Delivery {
                return [done, result = std::make_shared<decltype(work(progress))>(work(progress))] {
                    done(std::move(*result));
                };
            },
            failure);
    }
    /// As start(), but cancels the earlier jobs first.
    template <class Work, class Done>
    void replace(Work work, Done done, const Failure& failure = {}) {
        abandon();
        start(std::move(work), std::move(done), failure);
    }
    void cancel();

    bool busy() const { return !running_.empty(); }
    /// A job's result or error is being handed over. busyChanged() follows.
    bool isDelivering() const { return delivering_; }
    /// Of the oldest job; null if idle.
    const Progress* progress() const { return busy() ? running_.front().get() : nullptr; }
    /// The exception behind the error that is being reported.
    std::exception_ptr cause() const { return cause_; }

    /// Waits for the work of all jobs everywhere, cancelled ones too. False if some still runs.
    static bool waitForAll(int milliseconds);

Q_SIGNALS:
    void busyChanged();
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;

    void launch(std::function<Delivery(Progress&)> work, const Failure& failure);
    void finish(const std::shared_ptr<Progress>& job, const Delivery& delivery, const std::exception_ptr& problem,
                const Failure& failure);
    void abandon();

    std::vector<std::shared_ptr<Progress>> running_;
    std::exception_ptr cause_;
    bool delivering_ = false;
};

} // namespace coppice
