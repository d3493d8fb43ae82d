#include "core/base/files.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace coppice {

namespace {

/// QSaveFile takes a write that stores only some of its bytes, as the one that fills a disk does, for a success.
class WholeFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;
    /// Why a write fell short; empty if none did.
    const QString& shortfall() const { return shortfall_; }

protected:
    qint64 writeData(const char* data, qint64 size) override {
        const qint64 written = QSaveFile::writeData(data, size);
        if (written != size && shortfall_.isEmpty())
            shortfall_ = written < 0 ? errorString() : coppice::tr("there is no room for all of it");
        return written;
    }

private:
    QString shortfall_;
};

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

void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write) {
    WholeFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        // Some versions of commit() overlook a failure to write the last buffered bytes.
        if (file.shortfall().isEmpty() && file.flush() && file.commit())
            return;
    }
    throw Error(
        tr("%1 cannot be written: %2. Choose another folder, or free some space.")
            .arg(QDir::toNativeSeparators(path), file.shortfall().isEmpty() ? file.errorString() : file.shortfall()));
}

void writeAtomically(const QString& path, const QByteArray& bytes) {
    writeAtomically(path, [&](QIODevice& file) { file.write(bytes); });
}

} // namespace coppice
