#pragma once

#include <QIODevice>
#include <QString>

#include <functional>
#include <map>
#include <vector>

namespace coppice {

using ByteSink = std::function<void(std::string_view)>;

/// A file within a package, and its relationships to others.
struct PackagePart {
    struct Link {
        QString id;
        QString type;
        /// The name of a part, unless it is external.
        QString target;
        bool isExternal = false;

        /// The type's last word, such as "slideLayout".
        QString kind() const { return type.section('/', -1); }
    };

    QString contentType = {};
    QByteArray bytes = {};
    std::vector<Link> links = {};
    /// In place of `bytes`, for a part too large to hold. It hands them over piece by piece.
    std::function<void(const ByteSink&)> stream = {};

    /// Returns the new link's id.
    QString link(const QString& kind, const QString& target);
    /// The first part that it links to in that way; empty if there is none.
    QString linked(const QString& kind) const;
};

/// "application/vnd.openxmlformats-officedocument.<kind>+xml"
QString officeContentType(const QString& kind);
/// The part that holds a part's links.
QString linksPartOf(const QString& name);

/// The parts of an Office file (ECMA-376, part 2), by names without a leading slash. The part with the empty name
/// holds the links of the package itself.
struct Package {
    std::map<QString, PackagePart> parts;

    /// Under the first free name that `pattern` gives with a number for its %1, which is returned.
    QString add(const QString& pattern, PackagePart part);
    void write(QIODevice& file) const;
};

} // namespace coppice
