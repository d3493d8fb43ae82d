#include "ui/document/jobs.h"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace coppice {

Jobs::~Jobs() {
    abandon();
}

void Jobs::launch(std::function<Delivery(Progress&)> work, const Failure& failure) {
    // Cancelled work that is still winding down must not keep new work waiting.
    constexpr int mostThreads = 32;
    QThreadPool::globalInstance()->setMaxThreadCount(mostThreads);
    const std::shared_ptr<Progress> job = running_.emplace_back(std::make_shared<Progress>());
    QThreadPool::globalInstance()->start([self = QPointer(this), job, work = std::move(work), failure] {
        Delivery delivery;
        std::exception_ptr problem;
        try {
            job->check();
            delivery = work(*job);
        } catch (const std::exception&) {
            problem = std::current_exception();
        }
        if (job->cancelled())
            return;
        QMetaObject::invokeMethod(
            QCoreApplication::instance(),
            [=] {
                if (self && !job->cancelled())
                    self->finish(job, delivery, problem, failure);
            },
            Qt::QueuedConnection);
    });
    Q_EMIT busyChanged();
}

void Jobs::finish(const std::shared_ptr<Progress>& job, const Delivery& delivery, const std::exception_ptr& problem,
                  const Failure& failure) {
    const QPointer self(this); // a handler may close whatever owns these jobs
    std::erase(running_, job);
    delivering_ = true;
    try {
        if (problem)
            std::rethrow_exception(problem);
        delivery();
    } catch (const std::exception&) {
        cause_ = std::current_exception();
        if (failure)
            failure(currentError());
        else
            Q_EMIT failed(currentError().message());
    }
    if (!self)
        return;
    delivering_ = false;
    Q_EMIT busyChanged();
}

void Jobs::abandon() {
    for (const std::shared_ptr<Progress>& job : std::exchange(running_, {}))
        job->cancel();
}

void Jobs::cancel() {
    if (!busy())
        return;
    abandon();
    Q_EMIT busyChanged();
}

bool Jobs::waitForAll(int milliseconds) {
    return QThreadPool::globalInstance()->waitForDone(milliseconds);
}

} // namespace coppice
