#include "ui/slides/slide_file.h"

#include "ui/slides/plain_template.h"
#include "ui/slides/shape_recorder.h"
#include "ui/slides/shape_writer.h"

namespace coppice {
namespace {

/// All else is left to the layout.
std::vector<Xml> placeholderText(const SlidePlan::Text& text, const Placeholder& place) {
    const int size = fontSize(text.pixels);
    return paragraphsOf(text.words, size == qRound(100 * place.points) ? Xml() : Xml("a:rPr", {{"sz", size}}));
}

Xml numberField(std::size_t number) {
    return Xml("a:p", {},
               {Xml("a:fld", {{"id", "{5C0FF1CE-0000-4000-8000-000000000001}"}, {"type", "slidenum"}},
                    {Xml::text("a:t", QString::number(number))})});
}

QByteArray pageOfShapes(const char* root, const Xml& shapes) {
    return Xml(root, {}, {Xml("p:cSld", {}, {shapes})}).document();
}

PackagePart notesPart(const QString& notes, const QString& slide, const QString& master) {
    Xml shapes = emptyShapeTree();
    shapes << placeholderShape(2, "sldImg", {}, {})
           << placeholderShape(3, "body", "1", textBody("p:txBody", Xml("a:bodyPr"), paragraphsOf(notes)));
    PackagePart part{officeContentType("presentationml.notesSlide"), pageOfShapes("p:notes", shapes)};
    part.link("notesMaster", master);
    part.link("slide", slide);
    return part;
}

QByteArray mainXml(const SlideTemplate& house, const Xml& notesMaster, const Xml& slides) {
    const Xml letters(
        "a:defRPr", {{"sz", 1800}},
        {Xml("a:solidFill", {}, {Xml::value("a:schemeClr", "tx1")}), Xml("a:latin", {{"typeface", "+mn-lt"}})});
    return Xml("p:presentation", {},
               {house.masters, Xml("p:notesMasterIdLst", {}, {notesMaster}), slides,
                Xml("p:sldSz", {{"cx", house.size.width()}, {"cy", house.size.height()}}),
                Xml("p:notesSz", {{"cx", 6'858'000}, {"cy", 9'144'000}}), house.embeddedFonts,
                Xml("p:defaultTextStyle", {}, {Xml("a:lvl1pPr", {}, {letters})})})
        .document();
}

/// Small parts that PowerPoint always writes.
void addOfficeSettings(Package& package, PackagePart& main) {
    const std::vector<std::pair<QString, Xml>> settings = {
        {"presProps", Xml("p:presentationPr")},
        {"viewProps", Xml("p:viewPr")},
        {"tableStyles", Xml("a:tblStyleLst", {{"def", "{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}"}})}};
    for (const auto& [kind, content] : settings) {
        package.parts["ppt/" + kind + ".xml"] = {officeContentType("presentationml." + kind), content.document()};
        main.link(kind, "ppt/" + kind + ".xml");
    }
}

} // namespace

SlideFile::SlideFile(SlideDesign design, std::vector<Slide> slides, QString author)
    : design_(std::move(design)), slides_(std::move(slides)), author_(std::move(author)) {
    for (const Slide& slide : slides_) {
        ShapeRecorder recorder(design_.house().pixels());
        if (!slide.isCover()) {
            QPainter painter(&recorder);
            slide.picture.paint(painter, design_.plan(slide).picture);
        }
        shapes_.push_back(recorder.shapes());
    }
}

PackagePart SlideFile::slidePart(Package& package, std::size_t index, Progress& progress) const {
    const Slide& slide = slides_[index];
    const SlideLayout& layout = design_.layoutOf(slide);
    const SlidePlan plan = design_.plan(slide);
    const QColor& muted = design_.theme().muted;
    PackagePart part{officeContentType("presentationml.slide")};
    part.link("slideLayout", layout.name);
    ShapeWriter writer(package, part, layout, design_.theme(), progress);
    if (!plan.title.words.isEmpty())
        writer.addPlaceholder(layout.title, placeholderText(plan.title, layout.title));
    if (slide.isCover() && layout.subtitle)
        writer.addPlaceholder(*layout.subtitle, placeholderText(plan.subtitle, *layout.subtitle));
    else
        writer.addText(tr("Subtitle"), plan.subtitle.box, plan.subtitle.words, plan.subtitle.pixels, muted);
    QStringList description = {slide.picture.title, slide.picture.subtitle};
    description.removeAll(QString());
    writer.addPicture(shapes_[index], description.isEmpty() ? slide.notes : description.join(". "));
    writer.addText(tr("Source"), plan.footer.box, plan.footer.words, plan.footer.pixels, muted);
    if (!design_.logo().isNull())
        writer.addImage(design_.logo(), plan.logo, tr("Logo"));
    if (layout.footer && !layout.footer->text.isEmpty())
        writer.addPlaceholder(*layout.footer, paragraphsOf(layout.footer->text));
    if (layout.number && !slide.isCover() && slides_.size() > 1)
        writer.addPlaceholder(*layout.number, {numberField(index + 1)});
    part.bytes = pageOfShapes("p:sld", writer.shapeTree());
    return part;
}

PackagePart SlideFile::properties() const {
    return {"application/vnd.openxmlformats-package.core-properties+xml",
            Xml("cp:coreProperties",
                {{"xmlns:cp", "http://schemas.openxmlformats.org/package/2006/metadata/core-properties"},
                 {"xmlns:dc", "http://purl.org/dc/elements/1.1/"}},
                {Xml::text("dc:title", slides_.front().picture.title), Xml::text("dc:creator", author_)})
                .document()};
}

void SlideFile::write(QIODevice& file, Progress& progress) const {
    constexpr std::size_t firstSlideId = 256;
    const SlideTemplate& house = design_.house();
    Package package = house.package;
    PackagePart& main = package.parts[SlideTemplate::mainPart];
    main.link("theme", package.parts.at(main.linked("slideMaster")).linked("theme"));
    const QString notesMaster = addNotesMaster(package);
    Xml listed("p:sldIdLst");
    for (std::size_t index = 0; index < slides_.size(); ++index) {
        progress.begin(tr("Writing the slides"), std::ssize(slides_));
        progress.advance(static_cast<std::int64_t>(index));
        const QString name = package.add("ppt/slides/slide%1.xml", slidePart(package, index, progress));
        if (const QString& notes = slides_[index].notes; !notes.isEmpty())
            package.parts[name].link(
                "notesSlide", package.add("ppt/notesSlides/notesSlide%1.xml", notesPart(notes, name, notesMaster)));
        listed << Xml("p:sldId", {{"id", firstSlideId + index}, {"r:id", main.link("slide", name)}});
    }
    addOfficeSettings(package, main);
    main.contentType = officeContentType("presentationml.presentation.main");
    main.bytes = mainXml(house, Xml("p:notesMasterId", {{"r:id", main.link("notesMaster", notesMaster)}}), listed);

    package.parts["docProps/core.xml"] = properties();
    PackagePart& root = package.parts[{}];
    root.links = {{"rId1", "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties",
                   "docProps/core.xml"}};
    root.link("officeDocument", SlideTemplate::mainPart);
    package.write(file);
}

} // namespace coppice
