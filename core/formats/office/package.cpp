#include "core/formats/office/package.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/office/xml.h"

#include <QDir>

#include <archive.h>
#include <archive_entry.h>

namespace coppice {
namespace {

class ZipWriter {
public:
    explicit ZipWriter(QIODevice& file) {
        const auto pass = [](archive*, void* device, const void* bytes, std::size_t size) -> la_ssize_t {
            // A failure to write is the device's to report.
            static_cast<QIODevice*>(device)->write(static_cast<const char*>(bytes), static_cast<qint64>(size));
            return static_cast<la_ssize_t>(size);
        };
        require(archive_write_set_format_zip(zip_.get()) == ARCHIVE_OK);
        // Office mistrusts Zip64. The lightest packing is four times as quick, for a file that is a fifth larger.
        require(archive_write_set_options(zip_.get(), "zip:!zip64,zip:compression-level=1") == ARCHIVE_OK);
        archive_write_set_bytes_in_last_block(zip_.get(), 1);
        require(archive_write_open(zip_.get(), &file, nullptr, pass, nullptr) == ARCHIVE_OK);
    }

    void add(const QString& name, const QByteArray& bytes) {
        begin(name, bytes.size());
        append({bytes.begin(), bytes.end()});
    }
    void begin(const QString& name, std::optional<qsizetype> size) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.toUtf8().constData());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_perm(entry.get(), 0644);
        if (size)
            archive_entry_set_size(entry.get(), *size);
        require(archive_write_header(zip_.get(), entry.get()) == ARCHIVE_OK);
    }
    void append(std::string_view bytes) {
        require(archive_write_data(zip_.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    }
    void finish() { require(archive_write_close(zip_.get()) == ARCHIVE_OK); }

private:
    void require(bool isDone) const {
        if (!isDone)
            throw Error(tr("The file could not be packed: %1.").arg(archive_error_string(zip_.get())));
    }

    std::unique_ptr<archive, int (*)(archive*)> zip_{archive_write_new(), archive_write_free};
};

QByteArray linksXml(const QString& name, const PackagePart& part) {
    const QDir folder('/' + name.left(name.lastIndexOf('/') + 1));
    Xml all("Relationships", {{"xmlns", "http://schemas.openxmlformats.org/package/2006/relationships"}});
    for (const PackagePart::Link& link : part.links) {
        Xml one("Relationship", {{"Id", link.id}, {"Type", link.type}});
        if (link.isExternal)
            one << Xml::Attribute("Target", link.target) << Xml::Attribute("TargetMode", "External");
        else
            one << Xml::Attribute("Target", folder.relativeFilePath('/' + link.target));
        all << one;
    }
    return all.document();
}

} // namespace

QString PackagePart::link(const QString& kind, const QString& target) {
    QString id;
    for (std::size_t number = links.size() + 1; id.isEmpty() || std::ranges::count(links, id, &Link::id) > 0; ++number)
        id = "rId" + QString::number(number);
    links.push_back({id, "http://schemas.openxmlformats.org/officeDocument/2006/relationships/" + kind, target});
    return id;
}

QString PackagePart::linked(const QString& kind) const {
    const auto found =
        std::ranges::find_if(links, [&](const Link& each) { return each.kind() == kind && !each.isExternal; });
    return found == links.end() ? QString() : found->target;
}

QString officeContentType(const QString& kind) {
    return "application/vnd.openxmlformats-officedocument." + kind + "+xml";
}

QString linksPartOf(const QString& name) {
    const qsizetype file = name.lastIndexOf('/') + 1;
    return name.left(file) + "_rels/" + name.mid(file) + ".rels";
}

QString Package::add(const QString& pattern, PackagePart part) {
    for (int number = 1;; ++number) {
        QString name = pattern.arg(number);
        const auto isSame = [&](const auto& other) { return name.compare(other.first, Qt::CaseInsensitive) == 0; };
        if (std::ranges::none_of(parts, isSame)) {
            parts.emplace(name, std::move(part));
            return name;
        }
    }
}

void Package::write(QIODevice& file) const {
    Xml types("Types", {{"xmlns", "http://schemas.openxmlformats.org/package/2006/content-types"}});
    types << Xml("Default",
                 {{"Extension", "rels"}, {"ContentType", "application/vnd.openxmlformats-package.relationships+xml"}})
          << Xml("Default", {{"Extension", "xml"}, {"ContentType", "application/xml"}});
    for (const auto& [name, part] : parts)
        if (!name.isEmpty())
            types << Xml("Override", {{"PartName", '/' + name}, {"ContentType", part.contentType}});
    ZipWriter zip(file);
    zip.add("[Content_Types].xml", types.document());
    for (const auto& [name, part] : parts) {
        if (part.stream) {
            zip.begin(name, std::nullopt);
            part.stream([&](std::string_view bytes) { zip.append(bytes); });
        } else if (!name.isEmpty()) {
            zip.add(name, part.bytes);
        }
        if (!part.links.empty())
            zip.add(linksPartOf(name), linksXml(name, part));
    }
    zip.finish();
}

} // namespace coppice
