#include "core/base/files.h"

#include "core/base/error.h"
#include "core/base/system.h"
#include "core/base/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <filesystem>

namespace coppice {

namespace {

/// Qt takes a write that stores only some of its bytes, as the one that fills a disk does, for a success.
template <class File>
class Watched : public File {
public:
    using File::File;

    /// Why a write fell short; empty if none did.
    const QString& shortfall() const { return shortfall_; }

    Error failure(const QString& path) const {
        return Error(coppice::tr("%1 cannot be written: %2. Choose another folder, or free some space.")
                         .arg(QDir::toNativeSeparators(path), shortfall_.isEmpty() ? cause() : shortfall_));
    }

protected:
    qint64 writeData(const char* data, qint64 size) override {
        const qint64 written = File::writeData(data, size);
        if (written != size && shortfall_.isEmpty())
            shortfall_ = written < 0 ? cause() : coppice::tr("there is no room for all of it");
        return written;
    }

private:
    /// Qt has no words for buffered bytes of which only some could be stored.
    QString cause() const {
        const bool isUnworded = this->errorString() == QFile().errorString();
        return isUnworded ? coppice::tr("there is no room for all of it") : this->errorString();
    }

    QString shortfall_;
};

/// Takes bytes in order only, even where it leads to a file that is being appended to.
class Stream : public Watched<QFile> {
public:
    bool isSequential() const override { return true; }
};

void writeStream(const QString& path, const std::function<void(QIODevice&)>& write) {
    Stream stream;
    stream.setFileName(path);
    if (isStandardOutput(path) ? stream.open(stdout, QIODevice::WriteOnly) : stream.open(QIODevice::WriteOnly)) {
        write(stream);
        if (stream.shortfall().isEmpty() && stream.flush())
            return;
    }
    throw stream.failure(path);
}

} // namespace

void openToRead(QFile& file) {
    const QFileInfo info(file);
    const QString name = QDir::toNativeSeparators(file.fileName());
    if (!info.exists())
        throw Error(tr("%1 does not exist. Check the file's name and folder.").arg(name));
    if (info.isDir())
        throw Error(tr("%1 is a folder. Choose a file in it.").arg(name));
    if (!file.open(QIODevice::ReadOnly))
        throw Error(tr("%1 cannot be read: %2.").arg(name, file.errorString()));
}

bool isStandardOutput(const QString& path) {
    return path == "-" || isStandardOutputDevice(path);
}

bool isStream(const QString& path) {
    const QFileInfo info(path);
    return isStandardOutput(path) || (info.exists() && !info.isFile() && !info.isDir());
}

bool isSameFile(const QString& one, const QString& other) {
    const auto place = [](const QString& path) {
        std::error_code unknown;
        const auto whole = std::filesystem::absolute(QFileInfo(path).filesystemFilePath(), unknown);
        const auto resolved = std::filesystem::weakly_canonical(whole, unknown);
        return unknown ? whole : resolved;
    };
    return isStandardOutput(one) || isStandardOutput(other) ? isStandardOutput(one) == isStandardOutput(other)
                                                            : place(one) == place(other);
}

void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    if (isStream(path)) {
        writeStream(path, write);
        return;
    }
    Watched<QSaveFile> file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        // Some versions of commit() overlook a failure to write the last buffered bytes.
        if (file.shortfall().isEmpty() && file.flush() && file.commit())
            return;
    }
    throw file.failure(path);
}

void writeAtomically(const QString& path, const QByteArray& bytes) {
    writeAtomically(path, [&](QIODevice& file) { file.write(bytes); });
}

} // namespace coppice
