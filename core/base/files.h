#pragma once

#include <QFile>
#include <QString>

#include <functional>

namespace coppice {

/// Opens `file` for reading, or throws an Error that says why not.
void openToRead(QFile& file);

/// Replaces the file with what `write` produces. If anything fails, the previous file stays whole and this throws.
void writeAtomically(const QString& path, const std::function<void(QIODevice&)>& write);
void writeAtomically(const QString& path, const QByteArray& bytes);

} // namespace coppice
