#pragma once

#include "core/base/memory.h"
#include "core/base/progress.h"

#include <QByteArray>

#include <memory>
#include <string_view>

namespace coppice {

/// The path of what was read from standard input.
inline constexpr QLatin1StringView standardInputName("standard input");

/// A file's bytes at one moment. They are a copy, so nothing that happens to the file afterwards changes them.
class Source {
public:
    /// Throws if the file cannot be read, is too large, or changes while it is being copied. "-" is standard input.
    /// A database is queried and not copied, so it has no bytes here.
    static Source fromFile(const QString& path, Progress& progress);
    static Source fromBytes(const QString& path, const QByteArray& bytes);

    const QString& path() const { return path_; }
    QString fileName() const;
    std::string_view bytes() const { return bytes_; }
    /// Whether the file has been written to, or replaced, since it was copied.
    bool fileHasChanged() const;

private:
    QString path_;
    /// Owns what `bytes_` points into.
    std::shared_ptr<const void> storage_;
    std::string_view bytes_;
    /// The file's size and time of change; empty for what is not a regular file.
    QString stamp_;
};

} // namespace coppice
