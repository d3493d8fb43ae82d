#pragma once

#include "core/base/progress.h"

#include <QByteArray>
#include <QFile>

#include <memory>
#include <string_view>

namespace coppice {

/// A file's whole text as valid UTF-8.
class SourceText {
public:
    /// Decodes as `encoding`; if that is empty, as the byte-order mark says, or else as UTF-8.
    static SourceText fromFile(const QString& path, const QString& encoding, Progress& progress);
    static SourceText fromBytes(const QString& path, QByteArray bytes, const QString& encoding, Progress& progress);

    std::string_view text() const { return text_; }
    const QString& path() const { return path_; }
    const QString& encoding() const { return encoding_; }

    /// The number, from 1, of the line that holds `place`, which points into text().
    std::int64_t lineAt(const char* place) const;
    /// An error that names the file and the line of `place`.
    Error errorAt(const char* place, const QString& problem, Error::Kind kind = Error::Kind::Import) const;

private:
    void decode(const QString& encoding, Progress& progress);
    void requireUtf8(Progress& progress) const;
    Error undecodable(const char* place) const;

    QString path_;
    QString encoding_;
    /// Keeps the mapping that `bytes_` may point into.
    std::shared_ptr<QFile> file_;
    QByteArray bytes_;
    std::string_view text_;
};

/// Counts LF, CR LF and CR.
std::int64_t countLineEnds(std::string_view text);
/// Counts a last line without an end too.
std::int64_t countLines(std::string_view text);
/// The position after the first line end at or after `from`, or the text's size.
std::size_t nextLineStart(std::string_view text, std::size_t from);

} // namespace coppice
