#pragma once

#include "core/formats/office/package.h"
#include "core/sources/archive/zip_file.h"

#include <QDomElement>

namespace coppice {

/// Reads the parts of an Office file. Throws Damaged for one that is missing or is not what it claims.
class PackageReader {
public:
    /// The bytes must outlive it.
    PackageReader(const QByteArray& bytes, const QString& fileName);

    /// The empty name gives the links of the package itself.
    PackagePart part(const QString& name) const;

private:
    const ZipFile::Member* find(const QString& name) const;
    QByteArray bytesOf(const QString& name) const;

    ZipFile zip_;
    /// By a part's name or by an extension, in lower case.
    QHash<QString, QString> contentTypes_;
};

/// An element that was read, whose children are found by their local names. What is not there is null, and so is all
/// that is asked of it.
class XmlNode {
public:
    XmlNode() = default;
    /// The root. Throws Damaged.
    XmlNode(const QByteArray& bytes, const QString& partName);

    explicit operator bool() const { return !element_.isNull(); }
    QString name() const { return element_.localName(); }
    QString text() const { return element_.text(); }
    /// The first at the end of a path such as "spPr/xfrm".
    XmlNode operator[](const QString& path) const;
    std::vector<XmlNode> children() const;
    /// One without a prefix.
    QString attribute(const QString& key, const QString& otherwise = {}) const;
    double number(const QString& key, double otherwise = 0) const;
    /// Its r:id.
    QString linkId() const;

private:
    XmlNode(const QDomDocument& document, const QDomElement& element) : document_(document), element_(element) {}

    QDomDocument document_;
    QDomElement element_;
};

} // namespace coppice
