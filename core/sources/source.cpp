#include "core/sources/source.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/data/limits.h"
#include "core/sources/database/database_address.h"
#include "core/sources/expansion.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

namespace coppice {
namespace {

QString stampOf(const QString& path) {
    const QFileInfo file(path);
    return QStringLiteral("%1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
}

void requireRoomFor(const QFile& file) {
    if (file.size() > limits::fileBytes)
        throw Error(tr("%1 holds %2, and the limit is %3. Open a sample of its rows.")
                        .arg(file.fileName(), bytesText(file.size()), bytesText(limits::fileBytes)));
    requireMemory(QFileInfo(file).fileName(), file.size());
}

Source readStandardInput(Progress& progress) {
    if (isTerminal(stdin))
        throw Error(
            tr("- reads a table from standard input, but nothing is piped in. Pipe a table in, or name a file."),
            Error::Kind::Usage);
    progress.begin(tr("Reading"), 1);
    QByteArray bytes;
    std::vector<char> block(1 << 20);
    GrowthWatch watch;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
        bytes.append(block.data(), static_cast<qsizetype>(count));
        progress.check();
        if (bytes.size() > limits::fileBytes)
            throw Error(tr("Standard input holds more than %1, which is the limit. Open a sample of its rows.")
                            .arg(bytesText(limits::fileBytes)));
        if (watch.isDue(bytes.size()))
            requireMemory(standardInputName, bytes.size()); // for the table, which is about as large as its text
    }
    if (std::ferror(stdin) != 0)
        throw Error(tr("%1 cannot be read: %2.").arg(standardInputName, qt_error_string(errno)));
    return Source::fromBytes(standardInputName, bytes);
}

/// Fills `bytes` on all threads. False if the file ends too soon.
bool copyFile(const QString& path, Buffer<char>& bytes, Progress& progress) {
    progress.begin(tr("Reading"), std::ssize(bytes));
    std::atomic<bool> whole = true;
    parallelRanges(std::ssize(bytes), 4 << 20, [&](std::int64_t begin, std::int64_t end) {
        QFile file(path);
        const bool found = file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) && file.seek(begin);
        const qint64 count = found ? file.read(bytes.data() + begin, end - begin) : -1;
        if (count < 0)
            throw Error(tr("%1 cannot be read: %2.").arg(path, file.errorString()));
        if (count < end - begin)
            whole = false;
        progress.advance(end - begin);
    });
    return whole;
}

} // namespace

Source Source::fromFile(const QString& path, Progress& progress) {
    if (path == "-")
        return readStandardInput(progress);
    if (isDatabase(path))
        return fromBytes(DatabaseAddress::of(path).text(), {});
    const QString stamp = stampOf(path);
    QFile file(path);
    openToRead(file);
    if (file.handle() < 0 || file.isSequential() || file.size() == 0) // a resource, a pipe or the like
        return fromBytes(path, file.readAll());

    requireRoomFor(file);
    const auto bytes = std::make_shared<Buffer<char>>(file.size());
    Source source;
    source.path_ = QFileInfo(path).absoluteFilePath();
    source.storage_ = bytes;
    source.bytes_ = {bytes->data(), bytes->size()};
    source.stamp_ = stamp;
    if (!copyFile(path, *bytes, progress) || source.fileHasChanged())
        throw Error(tr("%1 changed while it was being read. Wait until the program that writes it has finished, and "
                       "try again.")
                        .arg(QFileInfo(path).fileName()));
    return source;
}

Source Source::fromBytes(const QString& path, const QByteArray& bytes) {
    const auto kept = std::make_shared<const QByteArray>(bytes);
    Source source;
    source.path_ = path;
    source.storage_ = kept;
    source.bytes_ = {kept->constData(), static_cast<std::size_t>(kept->size())};
    return source;
}

QString Source::fileName() const {
    return QFileInfo(path_).fileName();
}

bool Source::fileHasChanged() const {
    return !stamp_.isEmpty() && stampOf(path_) != stamp_;
}

} // namespace coppice
