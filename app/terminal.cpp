#include "app/terminal.h"

#include "core/base/system.h"
#include "core/base/text.h"

#include <QJsonDocument>

#include <cstdio>

namespace coppice {
namespace {

/// What all who write to the terminal share.
struct Screen {
    std::mutex mutex;
    bool showsProgress = false;
};

Screen& screen() {
    static Screen shared;
    return shared;
}

void eraseProgress() {
    if (std::exchange(screen().showsProgress, false))
        std::fputs("\r\x1b[K", stderr);
}

bool writeTo(std::FILE* stream, QByteArray bytes) {
    bytes.replace('\x1b', ' '); // a cell must not steer the terminal
    const std::scoped_lock lock(screen().mutex);
    eraseProgress();
    return std::fwrite(bytes.constData(), 1, bytes.size(), stream) == static_cast<std::size_t>(bytes.size()) &&
           std::fflush(stream) == 0;
}

} // namespace

void printResult(const QString& text) {
    if (!writeTo(stdout, text.toUtf8()))
        throw Error(tr("The result cannot be written to standard output. Check where it is redirected."));
}

void printJson(const QJsonObject& json) {
    printResult(QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact)) + '\n');
}

void printNotes(const QStringList& notes) {
    for (const QString& note : notes)
        writeTo(stderr, tr("Note: %1\n").arg(note).toUtf8());
}

void printLines(const QStringList& lines) {
    for (const QString& line : lines)
        writeTo(stderr, (line + '\n').toUtf8());
}

void printError(const QString& message) {
    writeTo(stderr, ("coppice: " + message + '\n').toUtf8());
}

ProgressLine::ProgressLine(const Progress& progress) {
    if (!isTerminal(stderr))
        return;
    watcher_ = std::thread([this, &progress] {
        std::unique_lock lock(screen().mutex);
        while (!wake_.wait_for(lock, std::chrono::milliseconds(250), [this] { return finished_; })) {
            eraseProgress();
            std::fputs(qUtf8Printable(progress.stage() + ' ' + percentText(progress.fraction(), 0)), stderr);
            screen().showsProgress = true;
        }
        eraseProgress();
    });
}

ProgressLine::~ProgressLine() {
    {
        const std::scoped_lock lock(screen().mutex);
        finished_ = true;
    }
    wake_.notify_all();
    if (watcher_.joinable())
        watcher_.join();
}

} // namespace coppice
