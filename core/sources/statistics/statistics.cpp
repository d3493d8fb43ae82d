#include "core/sources/statistics/statistics.h"

#include "core/data/cells.h"
#include "core/sources/damage.h"
#include "core/sources/sheet_notes.h"
#include "core/sources/statistics/sas_pages.h"
#include "core/sources/statistics/variables.h"

namespace coppice {
namespace {

using namespace std::string_view_literals;

template <StatisticsKind kind>
TablePtr readUnpatched(const Source& source, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    return std::make_shared<Table>(readVariables(source, kind, {}, options, progress, hints));
}

TablePtr readSas(const Source& source, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    MendedSas mended = mendSasPages(source, progress);
    Table table = readVariables(source, StatisticsKind::Sas, std::move(mended.patches), options, progress, hints);
    if (mended.deletedRows > 0)
        table.notes << plural("Left out %n rows that are marked as deleted.",
                              "Left out %n row that is marked as deleted.", mended.deletedRows);
    return std::make_shared<Table>(std::move(table));
}

/// A transport file is made of cards of 80 bytes: three of its own, and then those of each data set.
constexpr std::size_t cardBytes = 80;

std::vector<std::string_view> transportedSets(std::string_view bytes) {
    std::vector<std::string_view> sets;
    for (std::size_t at = 3 * cardBytes; at < bytes.size(); at += cardBytes) {
        if (sets.empty() || bytes.substr(at).starts_with("HEADER RECORD*******MEMB"))
            sets.push_back(bytes.substr(at, 0));
        sets.back() = {sets.back().data(), sets.back().size() + bytesAt(bytes, at, cardBytes).size()};
    }
    return sets;
}

/// ReadStat would take all later data sets for rows of the first, so it is shown one. They are offered like sheets.
TablePtr readSasTransport(const Source& source, const ImportOptions& options, Progress& progress,
                          const ReadHints& hints) {
    const std::vector<std::string_view> sets = transportedSets(source.bytes());
    if (sets.size() < 2)
        return readUnpatched<StatisticsKind::SasTransport>(source, options, progress, hints);
    QStringList names;
    for (const std::string_view set : sets)
        names << cleanText(bytesAt(set, 2 * cardBytes + 8, set.starts_with("HEADER RECORD*******MEMBV8") ? 32 : 8));
    const int named = matchName(names, options.sheet);
    if (named < 0 && insistsOnSheet(options, hints))
        throw noSuchSheet(source.fileName(), options.sheet, names);
    const int alike = hints.like ? matchName(names, hints.like->sheet) : -1;
    const auto largest = std::ranges::max_element(sets, {}, &std::string_view::size) - sets.begin();
    const auto chosen = named >= 0 ? named : alike >= 0 ? alike : largest;
    const QByteArray alone = QByteArray(source.bytes().data(), 3 * cardBytes).append(QByteArrayView(sets[chosen]));
    Table table =
        *readUnpatched<StatisticsKind::SasTransport>(Source::fromBytes(source.path(), alone), options, progress, hints);
    table.sheets = names;
    table.sheet = names.takeAt(chosen);
    if (named < 0)
        offerSheets(table,
                    tr("Read the data set %1. The file also has %2.").arg(quoted(table.sheet), quotedList(names)),
                    names);
    return std::make_shared<Table>(std::move(table));
}

bool isLockedSpss(std::string_view bytes) {
    return bytes.starts_with("\x1c\0\0\0\0\0\0\0ENCRYPTED"sv);
}

TablePtr readSpss(const Source& source, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    if (isLockedSpss(source.bytes()))
        throw Locked();
    // ReadStat refuses a file that was saved on a date that is not in English.
    constexpr std::size_t savedOn = 92;
    return std::make_shared<Table>(
        readVariables(source, StatisticsKind::Spss, {{savedOn, "01 Jan 0012:00:00"}}, options, progress, hints));
}

/// It starts with its alphabet and a tag, in lines of 80 characters.
bool startsLikePortable(std::string_view bytes) {
    std::string start(bytes.substr(0, 500));
    std::erase_if(start, isLineEnd);
    return start.find("SPSSPORT", start.find("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")) != std::string::npos;
}

/// Before Stata 13 a file starts with its version, its byte order and a 1.
bool startsLikeOldStata(std::string_view bytes) {
    return bytes.size() > 3 && bytes[0] >= 102 && bytes[0] <= 116 && (bytes[1] == 1 || bytes[1] == 2) && bytes[2] == 1;
}

Likeness fullIf(bool matches) {
    return matches ? Likeness::Full : Likeness::None;
}

} // namespace

TableFormat sasFormat() {
    return {{"sas7bdat"}, readSas, QT_TR_NOOP("a SAS data set"), [](std::string_view bytes) {
                return fullIf(bytes.starts_with("\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60"sv));
            }};
}

TableFormat sasTransportFormat() {
    return {{"xpt"}, readSasTransport, QT_TR_NOOP("a SAS transport file"), [](std::string_view bytes) {
                return fullIf(bytes.starts_with("HEADER RECORD*******LIB"));
            }};
}

TableFormat spssFormat() {
    return {{"sav", "zsav"}, readSpss, QT_TR_NOOP("an SPSS file"), [](std::string_view bytes) {
                const bool binary = bytes.substr(0, 200).find('\0') != std::string_view::npos;
                return fullIf(((bytes.starts_with("$FL2") || bytes.starts_with("$FL3")) && binary) ||
                              isLockedSpss(bytes));
            }};
}

TableFormat spssPortableFormat() {
    return {{"por"},
            readUnpatched<StatisticsKind::SpssPortable>,
            QT_TR_NOOP("an SPSS portable file"),
            [](std::string_view bytes) { return fullIf(startsLikePortable(bytes)); }};
}

TableFormat stataFormat() {
    return {{"dta"}, readUnpatched<StatisticsKind::Stata>, QT_TR_NOOP("a Stata file"), [](std::string_view bytes) {
                return fullIf(bytes.starts_with("<stata_dta>") || startsLikeOldStata(bytes));
            }};
}

} // namespace coppice
