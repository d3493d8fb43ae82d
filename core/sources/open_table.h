#pragma once

#include "core/data/table.h"
#include "core/sources/source.h"

namespace coppice {

/// What a caller, rather than the user, asks of a reader.
struct ReadHints {
    /// A table that this one should be read like: its columns' types apply where the names match, its missing markers
    /// everywhere, and its conventions where the file leaves them open. Of a prepared table, its source counts.
    const Table* like = nullptr;
    /// Reads only the first rows, for a preview.
    bool startOnly = false;
    /// Sets Table::written, which may keep the source in memory.
    bool keepWritten = false;
    /// For scoring: whatever could be a row is one, even if it is blank or looks like units or a footnote.
    bool everyRow = false;
    /// From a workbook to the reader of its text: by field, whether the cells are percentages, stored as fractions.
    std::vector<bool> fractions = {};
    /// Is shown a text's bytes before they are decoded, which in an archive are not the file's.
    std::function<void(std::string_view)> seeText = {};
    /// How much of the source one thread takes at a time.
    std::size_t chunkBytes = 1 << 19;
};

/// How well a file's content matches a format.
enum class Likeness : std::uint8_t {
    None,
    Wrapping, ///< it is packed as this format is, but so are others
    Text,     ///< it is text that starts as this format does
    Full,
};

/// A kind of file that holds a table.
struct TableFormat {
    /// In lower case.
    QStringList extensions;
    /// Throws an Error that names the file and the place, or one of damage.h.
    TablePtr (*read)(const Source&, const ImportOptions&, Progress&, const ReadHints&);
    /// Such as "an Excel workbook", not yet translated. Delimited text has neither this nor a likeness.
    const char* title = nullptr;
    Likeness (*likeness)(std::string_view bytes) = nullptr;
    bool isArchive = false;
};

/// The extensions of all formats.
QStringList tableExtensions();

/// Reads the source in the format that its extension names. If its content is plainly of another, or the extension is
/// unknown, the content decides. A path may also be a database's address. The options' added tables are added.
TablePtr openTable(const Source& source, ImportOptions options, Progress& progress, ReadHints hints = {});
TablePtr openTable(const QString& path, const ImportOptions& options, Progress& progress, const ReadHints& hints = {});

/// The same without any added tables, neither the options' nor those of the table that it is read like.
TablePtr openAlone(const QString& path, const ImportOptions& options, Progress& progress, const ReadHints& hints);

/// For a format that holds other files: reads one of them, which may not be an archive itself.
Table openMember(const Source& archive, const Source& member, const ImportOptions& options, Progress& progress,
                 const ReadHints& hints);

} // namespace coppice
