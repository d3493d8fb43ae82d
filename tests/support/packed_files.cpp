#include "tests/support/packed_files.h"

#include <QStringEncoder>
#include <QtEndian>

#include <archive.h>
#include <archive_entry.h>
#include <functional>

namespace coppice::test {
namespace {

QByteArray packed(const PackedFiles& files, const std::function<void(archive*)>& chooseFormat) {
    QByteArray bytes;
    archive* const writer = archive_write_new();
    chooseFormat(writer);
    archive_write_set_bytes_per_block(writer, 0);
    const auto append = [](archive*, void* target, const void* block, std::size_t size) {
        static_cast<QByteArray*>(target)->append(static_cast<const char*>(block), static_cast<qsizetype>(size));
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &bytes, nullptr, append, nullptr);
    for (const auto& [name, content] : files) {
        if (qstrlen(name.constData()) == 0) // libarchive's writer would leak it
            continue;
        archive_entry* const entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.constData());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, content.size());
        archive_write_header(writer, entry);
        archive_write_data(writer, content.constData(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes;
}

QByteArray relationTo(const QByteArray& type, const QByteArray& part) {
    return "<Relationship Id='" + type +
           "' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/" + type + "' Target='" + part +
           "'/>";
}

} // namespace

QByteArray zipOf(const PackedFiles& files, const char* password) {
    return packed(files, [password](archive* writer) {
        archive_write_set_format_zip(writer);
        if (password) {
            archive_write_set_options(writer, "zip:encryption=zipcrypt");
            archive_write_set_passphrase(writer, password);
        }
    });
}

QByteArray zipOfListing(const QByteArray& listing) {
    PackedFiles files;
    for (const QByteArray& file : listing.split('|'))
        if (const qsizetype end = file.indexOf('\n'); end > 0)
            files.emplace_back(file.left(end), file.mid(end + 1));
    return zipOf(files);
}

QByteArray gzipOf(const QByteArray& bytes) {
    return packed({{"data", bytes}}, [](archive* writer) {
        archive_write_set_format_raw(writer);
        archive_write_add_filter_gzip(writer);
    });
}

QByteArray xlsxOf(const QByteArray& rows, const QByteArray& styles, const QByteArray& strings,
                  const QByteArray& settings, const QByteArray& afterRows) {
    return zipOf(
        {{"_rels/.rels", "<Relationships>" + relationTo("officeDocument", "xl/workbook.xml") + "</Relationships>"},
         {"xl/_rels/workbook.xml.rels", "<Relationships>" + relationTo("worksheet", "/xl/sheet.xml") +
                                            relationTo("styles", "styles.xml") +
                                            relationTo("sharedStrings", "strings.xml") + "</Relationships>"},
         {"xl/workbook.xml",
          "<workbook>" + settings + "<sheets><sheet name='Data' r:id='worksheet'/></sheets></workbook>"},
         {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"},
         {"xl/strings.xml", "<sst>" + strings + "</sst>"},
         {"xl/sheet.xml", "<worksheet><sheetData>" + rows + "</sheetData>" + afterRows + "</worksheet>"}});
}

QByteArray odsOf(const QByteArray& rows) {
    return zipOf({{"META-INF/manifest.xml",
                   "<manifest><file-entry media-type='application/vnd.oasis.opendocument.spreadsheet'/></manifest>"},
                  {"content.xml", "<spreadsheet><table name='Data'>" + rows + "</table></spreadsheet>"}});
}

QByteArray xlsRecord(int type, const QList<int>& fields, const QByteArray& rest) {
    QByteArray bytes;
    for (const int field : QList<int>{type, static_cast<int>(2 * fields.size() + rest.size())} + fields)
        bytes.append(static_cast<char>(field)).append(static_cast<char>(field >> 8));
    return bytes + rest;
}

QByteArray xlsText(int row, int column, const QString& text) {
    const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE).encode(text);
    return xlsRecord(0x204, {row, column, 0, static_cast<int>(text.size())}, '\1' + wide);
}

QByteArray xlsNumber(int row, int column, double number, int style) {
    QByteArray bytes(sizeof number, '\0');
    qToLittleEndian(number, bytes.data());
    return xlsRecord(0x203, {row, column, style}, bytes);
}

QByteArray xlsOf(const QByteArray& records) {
    return xlsRecord(0x809, {0x600, 0x10}) + xlsRecord(0xE0, {0, 0}) + xlsRecord(0xE0, {0, 14}) + records +
           xlsRecord(0x0A, {});
}

} // namespace coppice::test
