#pragma once

#include "core/base/progress.h"

#include <QJsonObject>
#include <QStringList>

#include <condition_variable>
#include <thread>

namespace coppice {

/// To standard output. Throws if that cannot be written.
void printResult(const QString& text);
void printJson(const QJsonObject& json);
/// To standard error.
void printNotes(const QStringList& notes);
void printLines(const QStringList& lines);
void printError(const QString& message);

/// Shows progress on standard error while it lives, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(const Progress& progress);
    ~ProgressLine();
    Q_DISABLE_COPY_MOVE(ProgressLine)

private:
    std::condition_variable wake_;
    bool finished_ = false;
    std::thread watcher_;
};

} // namespace coppice
