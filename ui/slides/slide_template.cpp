#include "ui/slides/slide_template.h"

#include "core/base/files.h"
#include "core/sources/damage.h"
#include "ui/slides/layout_reader.h"

#include <QDir>
#include <QFileInfo>

namespace coppice {
namespace {

class TemplateReader {
public:
    TemplateReader(const QByteArray& bytes, QString fileName)
        : fileName_(std::move(fileName)), file_(bytes, fileName_) {}

    SlideTemplate read() {
        const QString name = file_.part({}).linked("officeDocument");
        const PackagePart main = file_.part(name);
        if (!main.contentType.contains("presentationml") && !main.contentType.contains("ms-powerpoint"))
            throw Error(tr("%1 is not a PowerPoint file. Choose a .pptx or .potx as the template.").arg(fileName_));
        if (std::ranges::any_of(main.links, [](const auto& link) { return link.type.contains("purl.oclc.org"); }))
            throw Error(tr("%1 is a Strict Open XML file. In PowerPoint, save it as an ordinary presentation (.pptx).")
                            .arg(fileName_));
        const XmlNode root(main.bytes, name);
        readSize(root["sldSz"]);
        made_.masters = Xml("p:sldMasterIdLst");
        for (const XmlNode& master : root["sldMasterIdLst"].children()) {
            Xml entry("p:sldMasterId", {{"r:id", keep(main, master, "slideMaster")}});
            if (const uint id = master.attribute("id").toUInt(); id != 0)
                entry << Xml::Attribute("id", id);
            made_.masters << entry;
            readLayouts(made_.package.parts[SlideTemplate::mainPart].links.back().target);
        }
        if (merit_ == 0)
            throw Error(tr("%1 has no layout with a title and room for a picture. In PowerPoint, add one in View › "
                           "Slide Master, such as Title Only.")
                            .arg(fileName_));
        if (made_.cover.name.isEmpty())
            made_.cover = made_.content;
        if (root["embeddedFontLst"])
            readFonts(main, root["embeddedFontLst"]);
        return made_;
    }

private:
    void readSize(const XmlNode& size) {
        constexpr int inch = 914'400;
        made_.size = {static_cast<int>(size.number("cx", 10 * inch)), static_cast<int>(size.number("cy", 7.5 * inch))};
        const auto [shorter, longer] = std::ranges::minmax({made_.size.width(), made_.size.height()});
        if (shorter < 4 * inch || longer > 56 * inch)
            throw Error(tr("The slides of %1 measure %2 × %3 cm. Choose a template with sides of 11 to 142 cm.")
                            .arg(fileName_, fixedText(2.54 * made_.size.width() / inch, 1),
                                 fixedText(2.54 * made_.size.height() / inch, 1)));
    }

    /// Takes over the part that an element of the main part names, and returns its new id.
    QString keep(const PackagePart& main, const XmlNode& element, const QString& kind) {
        const auto link = std::ranges::find(main.links, element.linkId(), &PackagePart::Link::id);
        if (link == main.links.end() || link->isExternal || link->kind() != kind)
            throw Damaged(tr("it lists a master or a font that it does not hold"));
        for (QStringList waiting = {link->target}; !waiting.isEmpty();) {
            const QString name = waiting.takeLast();
            if (name.isEmpty() || name.startsWith("..") || name.startsWith("ppt/slides/", Qt::CaseInsensitive) ||
                name.compare(SlideTemplate::mainPart, Qt::CaseInsensitive) == 0)
                throw Damaged(tr("one of its layouts is made of something that is no part of a layout"));
            if (made_.package.parts.contains(name))
                continue;
            PackagePart& part = made_.package.parts[name] = file_.part(name);
            if (part.contentType.isEmpty())
                throw Damaged(tr("it does not say what its part %1 holds").arg(quoted(name)));
            for (PackagePart::Link& next : part.links)
                if (next.kind() == "slide" && !next.isExternal)
                    next.target = SlideTemplate::firstSlide;
                else if (!next.isExternal)
                    waiting << next.target;
        }
        return made_.package.parts[SlideTemplate::mainPart].link(kind, link->target);
    }

    XmlNode rootOf(const QString& name) const { return {made_.package.parts.at(name).bytes, name}; }

    void readLayouts(const QString& masterName) {
        const PackagePart& part = made_.package.parts.at(masterName);
        if (part.linked("theme").isEmpty())
            throw Damaged(tr("its master has no theme"));
        const XmlNode master = rootOf(masterName);
        const XmlNode theme = rootOf(part.linked("theme"));
        std::vector<std::pair<QString, LayoutReader>> readers;
        QRectF usualBody;
        for (const XmlNode& listed : master["sldLayoutIdLst"].children()) {
            const auto link = std::ranges::find(part.links, listed.linkId(), &PackagePart::Link::id);
            if (link == part.links.end() || link->isExternal || link->kind() != "slideLayout")
                throw Damaged(tr("it lists a layout that it does not hold"));
            readers.emplace_back(link->target, LayoutReader(rootOf(link->target), master, theme, made_.pixels()));
            if (usualBody.isEmpty())
                usualBody = readers.back().second.usualBody();
        }
        for (const auto& [name, reader] : readers) {
            const std::optional<SlideLayout> layout = reader.read(name, usualBody);
            if (layout && reader.isCover() && made_.cover.name.isEmpty())
                made_.cover = *layout;
            if (layout && reader.meritForContent(*layout) > merit_) {
                merit_ = reader.meritForContent(*layout);
                made_.content = *layout;
                made_.font = reader.font();
            }
        }
    }

    void readFonts(const PackagePart& main, const XmlNode& list) {
        made_.embeddedFonts = Xml("p:embeddedFontLst");
        for (const XmlNode& font : list.children()) {
            Xml entry("p:embeddedFont", {}, {Xml("p:font", {{"typeface", font["font"].attribute("typeface")}})});
            for (const char* face : {"p:regular", "p:bold", "p:italic", "p:boldItalic"})
                if (const XmlNode file = font[QString(face).mid(2)])
                    entry << Xml(face, {{"r:id", keep(main, file, "font")}});
            made_.embeddedFonts << entry;
        }
    }

    QString fileName_;
    PackageReader file_;
    SlideTemplate made_;
    double merit_ = 0;
};

} // namespace

SlideTemplate loadTemplate(const QString& path) {
    constexpr qint64 mostBytes = 500'000'000;
    const QString shown = QDir::toNativeSeparators(path);
    if (!QFileInfo(path).isFile())
        throw Error(tr("The template %1 is not there. Choose it again, or go without one.").arg(shown));
    QFile file(path);
    openToRead(file);
    if (file.size() > mostBytes)
        throw Error(tr("%1 is too large for a template. Save a copy of it without its slides.").arg(shown));
    return readTemplate(file.readAll(), QFileInfo(path).fileName());
}

SlideTemplate readTemplate(const QByteArray& bytes, const QString& fileName) {
    const auto lockedOrOld = [&] {
        return Error(tr("%1 is protected by a password, or is in PowerPoint's old format. In PowerPoint, save it as a "
                        ".pptx or .potx without a password.")
                         .arg(fileName));
    };
    if (bytes.startsWith("\xD0\xCF\x11\xE0"))
        throw lockedOrOld();
    if (!bytes.startsWith("PK"))
        throw Error(tr("%1 is not a PowerPoint file. Choose a .pptx or .potx as the template.").arg(fileName));
    try {
        return TemplateReader(bytes, fileName).read();
    } catch (const Damaged& damage) {
        throw Error(tr("The template %1 is damaged: %2. Open it in PowerPoint and save it again, or choose another.")
                        .arg(fileName, damage.cause()));
    } catch (const Locked&) {
        throw lockedOrOld();
    }
}

Style withColoursOf(const SlideTemplate& house, Style style) {
    QList<QColor> accents;
    for (const auto& [role, colour] : house.content.scheme.asKeyValueRange())
        if (role.startsWith("accent") && std::abs(qGray(colour.rgb()) - qGray(house.content.background.rgb())) >= 30 &&
            !accents.contains(colour))
            accents << colour;
    if (accents.isEmpty())
        return style;
    style.mainColour = accents.front().name();
    style.otherColours.clear();
    for (const QColor& colour : accents.mid(1))
        style.otherColours << colour.name();
    if (accents.size() < 2)
        return style;
    // High rates take the reddest, and low ones the company's first colour unless that is too much like it.
    const auto warmth = [](const QColor& colour) { return 2 * colour.red() - colour.green() - colour.blue(); };
    const auto [coolest, warmest] = std::ranges::minmax(accents, {}, warmth);
    style.highColour = warmest.name();
    style.lowColour = (warmth(warmest) - warmth(accents.front()) > 200 ? accents.front() : coolest).name();
    return style;
}

} // namespace coppice
