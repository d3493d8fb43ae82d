#pragma once

#include "core/base/progress.h"

#include <QByteArray>

#include <cstring>
#include <memory>
#include <string_view>

class QProcess;

namespace coppice {

/// Work for a library that cannot be cancelled, or that may crash. It is done by another process of this program, a
/// worker. Define each task at namespace scope, so that the worker knows it by the time that main() starts.
struct WorkerTask {
    /// `serve` talks to the parent through the two functions below. It runs in the C locale, without a translation.
    WorkerTask(const char* taskName, void (*serve)());

    const char* name;
};

/// Waits for the parent's next message. The worker ends here if there will be none.
QByteArray receiveFromParent();
void sendToParent(std::string_view message);

/// Every main() calls this first. In a process that was started as a worker, it does the task and never returns.
void serveIfWorker(int count, char** words);

/// A worker ended before it had answered.
class WorkerDied : public std::exception {};

/// A running worker, which is killed with this object. It belongs to the thread that made it. While its members wait,
/// they throw Cancelled or WorkerDied.
class Worker {
public:
    Worker(const WorkerTask& task, Progress& progress);
    ~Worker();
    Q_DISABLE_COPY_MOVE(Worker)

    void send(std::string_view message);
    QByteArray receive();

private:
    void receiveInto(char* bytes, qint64 size);
    void requireAlive() const;

    std::unique_ptr<QProcess> process_;
    Progress& progress_;
};

/// Puts plain values and texts end to end, as they lie in memory, since both ends are the same program.
class MessageWriter {
public:
    template <class... Fields>
    MessageWriter& put(const Fields&... fields) {
        (putField(fields), ...);
        return *this;
    }
    std::string_view bytes() const { return bytes_; }
    /// Whether it holds enough to be worth sending before more is added.
    bool isFull() const { return bytes_.size() > (1 << 17); }
    void clear() { bytes_.clear(); }

private:
    template <class T>
    void putField(const T& value) {
        if constexpr (std::is_convertible_v<T, std::string_view>) {
            const std::string_view text = value;
            putField(text.size());
            bytes_ += text;
        } else {
            static_assert(std::is_trivially_copyable_v<T>);
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
    }

    std::string bytes_;
};

/// Takes what a MessageWriter put, in the same order. Texts last as long as the reader.
class MessageReader {
public:
    explicit MessageReader(QByteArray message)
        : message_(std::move(message)), rest_(message_.constData(), message_.size()) {}

    bool atEnd() const { return rest_.empty(); }
    template <class T>
    T take() {
        T value{};
        std::memcpy(&value, takeBytes(sizeof value).data(), sizeof value);
        return value;
    }
    std::string_view takeText() { return takeBytes(take<std::size_t>()); }

private:
    std::string_view takeBytes(std::size_t size) {
        if (size > rest_.size()) // a library has written over the worker's memory
            throw WorkerDied();
        const std::string_view bytes = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return bytes;
    }

    QByteArray message_;
    std::string_view rest_;
};

} // namespace coppice
