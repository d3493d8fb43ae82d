#include "ui/slides/package.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "ui/slides/xml.h"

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
        archive_write_set_bytes_in_last_block(zip_.get(), 1);
        require(archive_write_open(zip_.get(), &file, nullptr, pass, nullptr) == ARCHIVE_OK);
    }

    void add(const QString& name, const QByteArray& bytes) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.toUtf8().constData());
        archive_entry_set_filetype(entry.get(), AE_IFREG);
        archive_entry_set_perm(entry.get(), 0644);
        archive_entry_set_size(entry.get(), bytes.size());
        require(archive_write_header(zip_.get(), entry.get()) == ARCHIVE_OK);
        require(archive_write_data(zip_.get(), bytes.constData(), bytes.size()) == bytes.size());
    }
    void finish() { require(archive_write_close(zip_.get()) == ARCHIVE_OK); }

private:
    void require(bool isDone) const {
        if (!isDone)
            throw Error(tr("The slides could not be packed: %1.").arg(archive_error_string(zip_.get())));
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
        if (!name.isEmpty())
            zip.add(name, part.bytes);
        if (!part.links.empty())
            zip.add(linksPartOf(name), linksXml(name, part));
    }
    zip.finish();
}

} // namespace coppice
