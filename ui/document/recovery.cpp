#include "ui/document/recovery.h"

#include <QDir>
#include <QElapsedTimer>
#include <QStandardPaths>
#include <QUuid>

namespace coppice {
namespace {

constexpr int leastPause = 2000;

QDir recoveryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

} // namespace

Recovery::Recovery(Document& document)
    : document_(document), path_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".coppice")),
      lock_(path_ + ".lock") {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &Recovery::writeCopy);
    connect(&document, &Document::savedStateChanged, this, &Recovery::schedule);
    connect(&jobs_, &Jobs::failed, this, [this](const QString& message) {
        Q_EMIT document_.announced(tr("No recovery copy could be kept. %1").arg(message));
    });
}

Recovery::~Recovery() {
    discardCopy();
}

QStringList Recovery::abandonedCopies() {
    QStringList copies;
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.coppice"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (lock.tryLock(0))
            copies << file.filePath();
    }
    return copies;
}

void Recovery::adopt(const QString& copy) {
    discardCopy();
    lock_.tryLock(0);
    QFile::rename(copy, path_);
}

void Recovery::discardCopy() {
    timer_.stop();
    jobs_.cancel();
    QFile::remove(path_);
}

void Recovery::schedule() {
    if (!document_.isModified()) {
        discardCopy();
    } else if (!timer_.isActive()) {
        // Large tables are copied less often, so that copying never takes much of the machine.
        constexpr std::int64_t cellsPerMillisecond = 500;
        const std::int64_t cells = document_.table()->rowCount() * document_.table()->columnCount();
        timer_.start(static_cast<int>(leastPause + cells / cellsPerMillisecond));
    }
}

void Recovery::writeCopy() {
    if (jobs_.busy()) {
        schedule();
        return;
    }
    recoveryFolder().mkpath(".");
    if (!lock_.isLocked())
        lock_.tryLock(0);
    jobs_.start(
        [path = path_, project = document_.project()](Progress& progress) {
            saveProject(path, project, progress);
            return progress.cancelled() && QFile::remove(path);
        },
        [](bool) {});
}

} // namespace coppice
