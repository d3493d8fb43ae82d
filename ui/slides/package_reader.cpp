#include "ui/slides/package_reader.h"

#include "core/sources/damage.h"

#include <QDir>
#include <QUrl>
#include <QXmlStreamReader>

namespace coppice {
namespace {

/// Office allows no DTD, and nests nothing so deep that walking it could overflow the stack.
void requireSoundXml(const QByteArray& bytes, const QString& partName) {
    constexpr int deepest = 200;
    QXmlStreamReader reader(bytes);
    for (int depth = 0; !reader.atEnd();) {
        reader.readNext();
        depth += reader.isStartElement() ? 1 : reader.isEndElement() ? -1 : 0;
        if (reader.isDTD() || depth > deepest)
            reader.raiseError();
    }
    if (reader.hasError())
        throw Damaged(tr("its part %1 cannot be read at line %2").arg(quoted(partName)).arg(reader.lineNumber()));
}

QString decodedPartName(const QString& name) {
    return QUrl::fromPercentEncoding(name.toUtf8());
}

} // namespace

PackageReader::PackageReader(const QByteArray& bytes, const QString& fileName)
    : zip_({bytes.constData(), static_cast<std::size_t>(bytes.size())}, fileName) {
    const QString name = "[Content_Types].xml";
    if (!find(name))
        return;
    for (const XmlNode& type : XmlNode(bytesOf(name), name).children())
        contentTypes_.insert(decodedPartName(type.attribute("PartName", type.attribute("Extension"))).toLower(),
                             type.attribute("ContentType"));
}

const ZipFile::Member* PackageReader::find(const QString& name) const {
    const ZipFile::Member* member = zip_.find(name);
    return member ? member : zip_.find(decodedPartName(name));
}

QByteArray PackageReader::bytesOf(const QString& name) const {
    const ZipFile::Member* member = find(name);
    if (!member)
        throw Damaged(tr("its part %1 is missing").arg(quoted(name)));
    QByteArray bytes;
    Progress unwatched;
    zip_.read(*member, unwatched, [&](std::string_view block) { bytes.append(block.data(), std::ssize(block)); });
    return bytes;
}

PackagePart PackageReader::part(const QString& name) const {
    PackagePart part;
    if (!name.isEmpty()) {
        const QString key = decodedPartName(name).toLower();
        part.bytes = bytesOf(name);
        part.contentType = contentTypes_.value('/' + key, contentTypes_.value(key.section('.', -1)));
        if (part.contentType.startsWith("application/") && part.contentType.endsWith("xml"))
            requireSoundXml(part.bytes, name);
    }
    const QString linksName = linksPartOf(name);
    if (!find(linksName))
        return part;
    const QDir folder('/' + name.left(name.lastIndexOf('/') + 1));
    for (const XmlNode& link : XmlNode(bytesOf(linksName), linksName).children()) {
        const bool isExternal = link.attribute("TargetMode") == "External";
        QString target = link.attribute("Target");
        if (!isExternal) {
            // However links spell a part, it gets one name.
            target = QDir::cleanPath(folder.filePath(target)).mid(1);
            const ZipFile::Member* member = find(target);
            target = QUrl::toPercentEncoding(decodedPartName(member ? member->name : target), "/");
        }
        part.links.push_back({link.attribute("Id"), link.attribute("Type"), target, isExternal});
    }
    return part;
}

XmlNode::XmlNode(const QByteArray& bytes, const QString& partName) {
    requireSoundXml(bytes, partName);
    document_.setContent(bytes, true);
    element_ = document_.documentElement();
}

XmlNode XmlNode::operator[](const QString& path) const {
    QDomElement at = element_;
    for (const QString& step : path.split('/')) {
        at = at.firstChildElement();
        while (!at.isNull() && at.localName() != step)
            at = at.nextSiblingElement();
    }
    return {document_, at};
}

std::vector<XmlNode> XmlNode::children() const {
    std::vector<XmlNode> all;
    for (QDomElement child = element_.firstChildElement(); !child.isNull(); child = child.nextSiblingElement())
        all.push_back({document_, child});
    return all;
}

QString XmlNode::attribute(const QString& key, const QString& otherwise) const {
    const QDomNamedNodeMap all = element_.attributes();
    for (int index = 0; index < all.count(); ++index)
        if (const QDomNode each = all.item(index); each.nodeName() == key && each.namespaceURI().isEmpty())
            return each.nodeValue();
    return otherwise;
}

double XmlNode::number(const QString& key, double otherwise) const {
    bool isWhole = false;
    const int value = attribute(key).toInt(&isWhole);
    return isWhole ? value : otherwise;
}

QString XmlNode::linkId() const {
    return element_.attributeNS("http://schemas.openxmlformats.org/officeDocument/2006/relationships", "id");
}

} // namespace coppice
