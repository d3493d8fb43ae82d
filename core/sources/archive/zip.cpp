#include "core/sources/archive/archives.h"

#include "core/sources/archive/zip_file.h"
#include "core/sources/expansion.h"
#include "core/sources/sheet_notes.h"

#include <QFileInfo>

namespace coppice {
namespace {

/// The members that could be tables, the likeliest first: the largest, unless it is a .txt, which is often a guide.
std::vector<ZipFile::Member> tableMembers(const ZipFile& zip) {
    std::vector<ZipFile::Member> members = zip.members();
    std::erase_if(members, [](const ZipFile::Member& member) {
        return member.name.startsWith("__MACOSX/") || QFileInfo(member.name).fileName().startsWith('.');
    });
    const auto extension = [](const ZipFile::Member& member) { return QFileInfo(member.name).suffix().toLower(); };
    const QStringList known = tableExtensions() << "xlsb"; // which is then refused by name
    if (members.size() > 1)
        std::erase_if(members, [&](const ZipFile::Member& member) { return !known.contains(extension(member)); });
    std::ranges::stable_sort(members, std::greater(), [&](const ZipFile::Member& member) {
        return std::tuple(extension(member) != "zip" && extension(member) != "gz" && extension(member) != "xlsb",
                          extension(member) != "txt", member.size);
    });
    return members;
}

/// The member that a choice such as "loans.csv" or "book.xlsx/Data" names; -1 if there is none.
int memberNamed(const QStringList& names, const QString& choice) {
    const int own = matchName(names, choice);
    return own >= 0 || !choice.contains('/') ? own : matchName(names, choice.section('/', 0, -2));
}

Source unpack(const ZipFile& zip, const ZipFile::Member& member, const Source& source, Progress& progress) {
    progress.begin(tr("Unpacking"), member.size);
    QByteArray bytes;
    zip.read(member, progress, [&](std::string_view block) {
        if (bytes.isEmpty()) {
            requireMemory(source.fileName(), member.size);
            bytes.reserve(member.size);
        }
        bytes.append(block);
    });
    return Source::fromBytes(member.name, bytes);
}

/// Among several members, a workbook's sheets go by the workbook's name too.
void listMembers(Table& table, const QStringList& names, int chosen) {
    const QString prefix = names[chosen] + '/';
    table.sheet = table.sheets.isEmpty() ? names[chosen] : prefix + table.sheet;
    for (QString& sheet : table.sheets)
        sheet.prepend(prefix);
    for (ReadingRemedy& remedy : table.remedies)
        if (!remedy.change.sheet.isEmpty())
            remedy.change.sheet.prepend(prefix);
    table.sheets = table.sheets.isEmpty() ? names : names.first(chosen) + table.sheets + names.sliced(chosen + 1);
}

TablePtr readZip(const Source& source, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    const ZipFile zip(source.bytes(), source.fileName());
    const std::vector<ZipFile::Member> members = tableMembers(zip);
    if (members.empty())
        throw Error(tr("%1 holds no file that could be a table, such as a CSV file or a workbook. Choose another file.")
                        .arg(source.fileName()));
    QStringList names;
    for (const ZipFile::Member& member : members)
        names << member.name;
    const int named = memberNamed(names, options.sheet);
    const int chosen = named >= 0 ? named : std::max(0, hints.like ? memberNamed(names, hints.like->sheet) : 0);
    ImportOptions own = options;
    if (named >= 0)
        own.sheet = options.sheet.mid(names[named].size() + 1);
    auto table = std::make_shared<Table>(
        openMember(source, unpack(zip, members[chosen], source, progress), own, progress, hints));
    if (named < 0 && table->sheets.isEmpty() && insistsOnSheet(options, hints))
        throw noSuchSheet(source.fileName(), options.sheet, names);
    if (names.size() > 1 || table->sheets.isEmpty())
        listMembers(*table, names, chosen);
    const QString name = names.takeAt(chosen);
    if (named < 0 && !names.isEmpty())
        offerSheets(*table, tr("Read %1 from the archive, which also has %2.").arg(quoted(name), quotedList(names)),
                    names);
    return table;
}

} // namespace

TableFormat zipFormat() {
    return {{"zip"},
            readZip,
            QT_TR_NOOP("a zip archive"),
            [](std::string_view bytes) { return ZipFile::startsLikeOne(bytes) ? Likeness::Wrapping : Likeness::None; },
            true};
}

} // namespace coppice
