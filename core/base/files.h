#pragma once

#include <QFile>
#include <QString>

#include <functional>

namespace coppice {

/// Opens `file` for reading, or throws an Error that says why not.
void openToRead(QFile& file);

/// "-", or a name that the system gives standard output.
bool isStandardOutput(const QString& path);
/// Standard output, a pipe or a device: written to, and never replaced.
bool isStream(const QString& path);
/// Whether writing both would write one file, which need not exist yet.
bool isSameFile(const QString& one, const QString& other);

/// Replaces the file with what `write` produces. If anything fails, the previous file stays whole and this throws.
void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write);
void writeAtomically(const QString& path, const QByteArray& bytes);

} // namespace coppice
