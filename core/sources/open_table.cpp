#include "core/sources/open_table.h"

#include "core/data/percentages.h"
#include "core/sources/archive/archives.h"
#include "core/sources/arff/arff.h"
#include "core/sources/combining/added_tables.h"
#include "core/sources/damage.h"
#include "core/sources/database/database_table.h"
#include "core/sources/delimited/reader.h"
#include "core/sources/fingerprint.h"
#include "core/sources/statistics/statistics.h"
#include "core/sources/unread_formats.h"
#include "core/sources/workbook/workbooks.h"

#include <QFileInfo>
#include <QStringConverter>

namespace coppice {
namespace {

/// Text comes first. Of formats that are packed alike, the earliest takes a file that none of them fully matches.
const std::vector<TableFormat>& tableFormats() {
    static const std::vector<TableFormat> formats = {
        delimitedFormat(), gzipFormat(),         zipFormat(),  xlsxFormat(),         xlsFormat(),   odsFormat(),
        sasFormat(),       sasTransportFormat(), spssFormat(), spssPortableFormat(), stataFormat(), arffFormat(),
    };
    return formats;
}

/// Null if the extension is unknown.
const TableFormat* formatNamed(const Source& source) {
    const QString extension = QFileInfo(source.path()).suffix().toLower();
    const auto named = std::ranges::find_if(
        tableFormats(), [&](const TableFormat& format) { return format.extensions.contains(extension); });
    return named == tableFormats().end() ? nullptr : &*named;
}

/// Throws unless a file that is not what its name says could be delimited text.
void requireText(const Source& source, const TableFormat& named, const ImportOptions& options) {
    const std::string_view start = source.bytes().substr(0, 4096);
    const auto isControl = [](char byte) { return static_cast<unsigned char>(byte) < '\t'; };
    if (std::ranges::any_of(start, isControl) && options.dialect.encoding.isEmpty() &&
        !QStringConverter::encodingForData(QByteArrayView(start)))
        throw Error(tr("%1 is not %2, as its name says: it is damaged, or another kind of file. Get a new copy, or "
                       "save it again from the program that made it.")
                        .arg(source.fileName(), tr(named.title)));
    const QString text = fromUtf8(start).remove(QChar::ByteOrderMark).toLower().trimmed();
    if (text.startsWith('<') && (text.contains("<html") || text.contains("<table") || text.startsWith("<?xml")))
        throw Error(tr("%1 is a web page or XML, not %2 as its name says. Open it in a spreadsheet program, and save "
                       "it as xlsx or CSV.")
                        .arg(source.fileName(), tr(named.title)));
}

const TableFormat& formatOf(const Source& source, const ImportOptions& options) {
    const TableFormat* const named = formatNamed(source);
    const TableFormat* wrapped = nullptr;
    for (const TableFormat& format : tableFormats()) {
        const Likeness likeness = format.likeness ? format.likeness(source.bytes()) : Likeness::None;
        // Text of another format can be read as delimited text too, by naming the lines to skip.
        if (likeness == Likeness::Text && options.dialect.skipRows)
            return tableFormats().front();
        if (likeness == Likeness::Full || likeness == Likeness::Text)
            return format;
        if (likeness == Likeness::Wrapping && (!wrapped || &format == named))
            wrapped = &format;
    }
    if (!wrapped)
        refuseUnreadFormats(source);
    if (!wrapped && named && named->title)
        requireText(source, *named, options);
    return wrapped ? *wrapped : tableFormats().front();
}

Table readAs(const TableFormat& format, const Source& source, const ImportOptions& options, Progress& progress,
             const ReadHints& hints) {
    Table table;
    try {
        table = *format.read(source, options, progress, hints);
    } catch (const Damaged& damage) {
        throw Error(tr("%1 is damaged, and cannot be read as %2: %3. Get a new copy, or save it again from the program "
                       "that made it.")
                        .arg(source.fileName(), tr(format.title), damage.cause()));
    } catch (const Locked&) {
        throw Error(
            tr("%1 is protected by a password. Open it in the program that made it, and save a copy without one.")
                .arg(source.fileName()));
    }
    if (const TableFormat* named = formatNamed(source); named && named != &format)
        table.notes.prepend(tr("%1 is not what its name says: it was read as %2.")
                                .arg(source.fileName(), format.title ? tr(format.title) : tr("delimited text")));
    return table;
}

TablePtr readAlone(const Source& source, ImportOptions options, Progress& progress, const ReadHints& hints) {
    if (hints.like)
        options.missing << hints.like->options.missing;
    const bool isQueried = source.bytes().empty() && isDatabase(source.path());
    if (!isQueried && !hints.like && (!options.query.isEmpty() || options.sampleRows > 0))
        throw Error(tr("%1 is no database, so --query and --sample do not apply.").arg(source.fileName()),
                    Error::Kind::Usage);
    const auto read = [&]() -> TablePtr {
        auto table =
            std::make_shared<Table>(isQueried ? readDatabase(source.path(), options, progress, hints)
                                              : readAs(formatOf(source, options), source, options, progress, hints));
        if (!isQueried)
            table->path = source.path();
        table->options = options;
        if (isQueried)
            table->options.sheet = table->sheet;
        if (hints.like)
            scalePercentagesLike(*table, *hints.like);
        if (!options.sheet.isEmpty() && table->sheets.isEmpty() && !hints.like)
            table->notes << tr("%1 has no sheets, so the choice of %2 does not apply.")
                                .arg(source.fileName(), quoted(options.sheet));
        return table;
    };
    return hints.startOnly || isQueried ? read() : fingerprinted(source.bytes(), read);
}

} // namespace

QStringList tableExtensions() {
    QStringList extensions;
    for (const TableFormat& format : tableFormats())
        extensions << format.extensions;
    return extensions;
}

TablePtr openTable(const Source& source, ImportOptions options, Progress& progress, ReadHints hints) {
    if (hints.like && hints.like->source)
        hints.like = hints.like->source.get();
    const AddedTables added = std::exchange(options.added, {});
    TablePtr alone = readAlone(source, std::move(options), progress, hints);
    if (hints.like ? added.empty() && hints.like->options.added.empty() : added.empty() || hints.startOnly)
        return alone;
    auto table = std::make_shared<Table>(*std::exchange(alone, nullptr));
    addTables(*table, added, progress, hints);
    return table;
}

TablePtr openAlone(const QString& path, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    return readAlone(Source::fromFile(path, progress), options, progress, hints);
}

TablePtr openTable(const QString& path, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    return openTable(Source::fromFile(path, progress), options, progress, hints);
}

Table openMember(const Source& archive, const Source& member, const ImportOptions& options, Progress& progress,
                 const ReadHints& hints) {
    const TableFormat& format = formatOf(member, options);
    if (format.isArchive)
        throw Error(tr("%1 holds another archive, %2. Unpack it, and open the table inside.")
                        .arg(archive.fileName(), quoted(member.fileName())));
    return readAs(format, member, options, progress, hints);
}

} // namespace coppice
