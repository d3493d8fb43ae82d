#include "core/base/files.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace coppice {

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
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        // Some versions of commit() overlook a failure to write the last buffered bytes.
        if (file.flush() && file.commit())
            return;
    }
    throw Error(tr("%1 cannot be written: %2. Choose another folder, or free some space.")
                    .arg(QDir::toNativeSeparators(path), file.errorString()));
}

void writeAtomically(const QString& path, const QByteArray& bytes) {
    writeAtomically(path, [&](QIODevice& file) { file.write(bytes); });
}

} // namespace coppice
