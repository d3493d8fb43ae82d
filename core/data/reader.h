#pragma once

#include "core/data/source_text.h"
#include "core/data/table.h"

namespace coppice {

constexpr std::size_t usualChunkBytes = 1 << 19;

/// What a caller, rather than the user, asks of the reader.
struct ReadHints {
    /// A table that this one should be read like: its columns' types apply where the names match, and its
    /// conventions where the file leaves them open.
    const Table* like = nullptr;
    /// Reads only the first chunk, for a preview.
    bool startOnly = false;
    std::size_t chunkBytes = usualChunkBytes;
};

/// Reads delimited text by the rules of docs/reading-tables.md. Throws an Error that names the file and the line.
TablePtr readTable(const QString& path, const ImportOptions& options, Progress& progress, const ReadHints& hints = {});
TablePtr readTable(const SourceText& source, const ImportOptions& options, Progress& progress,
                   const ReadHints& hints = {});

} // namespace coppice
