#include "core/sources/unread_formats.h"

#include "core/base/text.h"

#include <array>

namespace coppice {
namespace {

using namespace std::string_view_literals;

struct UnreadFormat {
    /// Bytes that no text starts with, and where they stand.
    std::string_view signature;
    std::size_t place;
    const char* title;
    const char* wayOut;
};

constexpr const char* unpackIt = QT_TR_NOOP("Unpack it, and open the table inside.");
constexpr const char* exportIt = QT_TR_NOOP("Export the table as CSV from the program that made it, and open that.");

constexpr auto unreadFormats = std::to_array<UnreadFormat>({
    {"**COMPRESSED** **COMPRESSED**", 0, QT_TR_NOOP("a SAS transport file from PROC CPORT"),
     QT_TR_NOOP("Restore it in SAS with PROC CIMPORT, and open the data set.")},
    {"\0\0\0\0\xc2\xea\x81\x63"sv, 8, QT_TR_NOOP("a SAS catalogue of formats"),
     QT_TR_NOOP("Open the data set, whose name ends in sas7bdat.")},
    {"PAR1\x15", 0, QT_TR_NOOP("a Parquet file"), exportIt},
    {"ARROW1\0"sv, 0, QT_TR_NOOP("an Arrow or Feather file"), exportIt},
    {"\nX\n\0\0\0"sv, 4, QT_TR_NOOP("a file of R's"), exportIt},
    {"X\n\0\0\0"sv, 0, QT_TR_NOOP("a file of R's"), exportIt},
    {"\0Standard Jet DB"sv, 3, QT_TR_NOOP("an Access database"), exportIt},
    {"\0Standard ACE DB"sv, 3, QT_TR_NOOP("an Access database"), exportIt},
    {"SQLite format 3\0"sv, 0, QT_TR_NOOP("an SQLite database in an archive or a pipe"),
     QT_TR_NOOP("Save it as a file of its own, and open that.")},
    {"%PDF-1.", 0, QT_TR_NOOP("a PDF document"), exportIt},
    {"7z\xbc\xaf\x27\x1c", 0, QT_TR_NOOP("a 7z archive"), unpackIt},
    {"Rar!\x1a\x07", 0, QT_TR_NOOP("a RAR archive"), unpackIt},
    {"ustar\0"sv, 257, QT_TR_NOOP("a tar archive"), unpackIt},
    {"ustar  \0"sv, 257, QT_TR_NOOP("a tar archive"), unpackIt},
    {"1AY&SY", 4, QT_TR_NOOP("a bzip2 archive"), unpackIt},
    {"\3757zXZ\0"sv, 0, QT_TR_NOOP("an xz archive"), unpackIt},
    {"\x28\xb5\x2f\xfd", 0, QT_TR_NOOP("a Zstandard archive"), unpackIt},
});

} // namespace

void refuseUnreadFormats(const Source& source) {
    const std::string_view bytes = source.bytes();
    for (const UnreadFormat& format : unreadFormats)
        if (bytes.substr(std::min(format.place, bytes.size())).starts_with(format.signature))
            throw Error(tr("%1 is %2, which Coppice does not read. %3")
                            .arg(source.fileName(), tr(format.title), tr(format.wayOut)));
}

} // namespace coppice
