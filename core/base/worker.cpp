#include "core/base/worker.h"

#include "core/base/system.h"
#include "core/base/text.h"

#include <QProcess>

#include <map>

namespace coppice {
namespace {

constexpr const char* workerFlag = "--as-worker";
/// How long a wait goes on before it looks whether the work was cancelled.
constexpr int waitMilliseconds = 10;

std::map<std::string_view, void (*)()>& workerTasks() {
    static std::map<std::string_view, void (*)()> tasks;
    return tasks;
}

void readOrEnd(void* bytes, std::size_t size) {
    if (std::fread(bytes, 1, size, stdin) != size)
        std::_Exit(0);
}

} // namespace

WorkerTask::WorkerTask(const char* taskName, void (*serve)()) : name(taskName) {
    workerTasks().emplace(name, serve);
}

QByteArray receiveFromParent() {
    qint64 size = 0;
    readOrEnd(&size, sizeof size);
    QByteArray message(size, Qt::Uninitialized);
    readOrEnd(message.data(), size);
    return message;
}

void sendToParent(std::string_view message) {
    const qint64 size = std::ssize(message);
    std::fwrite(&size, sizeof size, 1, stdout);
    if (size > 0)
        std::fwrite(message.data(), 1, message.size(), stdout);
    if (std::fflush(stdout) != 0)
        std::_Exit(1);
}

void serveIfWorker(int count, char** words) {
    if (count != 3 || qstrcmp(words[1], workerFlag) != 0 || !workerTasks().contains(words[2]))
        return;
    becomeExpendable();
    try {
        workerTasks().at(words[2])();
    } catch (const std::exception&) {
        std::_Exit(1);
    }
    std::_Exit(0);
}

Worker::Worker(const WorkerTask& task, Progress& progress)
    : process_(std::make_unique<QProcess>()), progress_(progress) {
    process_->setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process_->start(runningProgram(), {workerFlag, task.name});
    if (!process_->waitForStarted(-1))
        throw Error(tr("Coppice cannot start a second process for this work: %1. Close other programs, and try again.")
                        .arg(process_->errorString()));
}

Worker::~Worker() {
    process_->kill();
    process_->waitForFinished(-1);
}

void Worker::requireAlive() const {
    progress_.check();
    if (process_->state() == QProcess::NotRunning)
        throw WorkerDied();
}

void Worker::send(std::string_view message) {
    requireAlive();
    const qint64 size = std::ssize(message);
    process_->write(reinterpret_cast<const char*>(&size), sizeof size);
    process_->write(message.data(), size);
    while (process_->bytesToWrite() > 0) {
        requireAlive();
        process_->waitForBytesWritten(waitMilliseconds);
    }
}

QByteArray Worker::receive() {
    progress_.check();
    qint64 size = 0;
    receiveInto(reinterpret_cast<char*>(&size), sizeof size);
    QByteArray message(size, Qt::Uninitialized);
    receiveInto(message.data(), size);
    return message;
}

void Worker::receiveInto(char* bytes, qint64 size) {
    for (qint64 done = 0; done < size;) {
        if (process_->bytesAvailable() > 0) {
            done += process_->read(bytes + done, size - done);
        } else {
            requireAlive();
            process_->waitForReadyRead(waitMilliseconds);
        }
    }
}

} // namespace coppice
