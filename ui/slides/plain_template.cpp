#include "ui/slides/plain_template.h"

#include "ui/slides/drawingml.h"

#include <QBuffer>

namespace coppice {
namespace {

constexpr QSize plainSize(12'192'000, 6'858'000);
constexpr QRectF plainTitle(40, 24, 1200, 68);
constexpr QRectF plainBody(40, 94, 1200, 596);
constexpr QRectF plainNumber(1140, 692, 100, 20);
/// Masters and layouts are numbered from here.
constexpr qint64 firstMasterId = 2'147'483'648;

Xml roleFill(const char* role) {
    return Xml("a:solidFill", {}, {Xml::value("a:schemeClr", role)});
}

PackagePart themePart(const Theme& theme) {
    Xml colours("a:clrScheme", {{"name", "Coppice"}});
    const std::vector<std::pair<const char*, QColor>> roles = {
        {"a:dk1", theme.text},          {"a:lt1", theme.background},    {"a:dk2", theme.muted},
        {"a:lt2", theme.panel},         {"a:accent1", theme.series(0)}, {"a:accent2", theme.series(1)},
        {"a:accent3", theme.series(2)}, {"a:accent4", theme.series(3)}, {"a:accent5", theme.series(4)},
        {"a:accent6", theme.positive},  {"a:hlink", theme.accent},      {"a:folHlink", theme.muted}};
    for (const auto& [role, colour] : roles)
        colours << Xml(role, {}, {Xml::value("a:srgbClr", colour.name().mid(1).toUpper())});
    // Few of those who open the file have Inter. Arial is on every computer, and narrower.
    const std::vector<Xml> faces = {
        Xml("a:latin", {{"typeface", theme.style.font.isEmpty() ? "Arial" : theme.style.font}}),
        Xml("a:ea", {{"typeface", ""}}), Xml("a:cs", {{"typeface", ""}})};
    const auto thrice = [](const char* list, const Xml& style) { return Xml(list, {}, {style, style, style}); };
    const Xml elements(
        "a:themeElements", {},
        {colours,
         Xml("a:fontScheme", {{"name", "Coppice"}}, {Xml("a:majorFont", {}, faces), Xml("a:minorFont", {}, faces)}),
         Xml("a:fmtScheme", {{"name", "Coppice"}},
             {thrice("a:fillStyleLst", roleFill("phClr")),
              thrice("a:lnStyleLst", Xml("a:ln", {{"w", emus(1)}}, {roleFill("phClr")})),
              thrice("a:effectStyleLst", Xml("a:effectStyle", {}, {Xml("a:effectLst")})),
              thrice("a:bgFillStyleLst", roleFill("phClr"))})});
    return {officeContentType("theme"), Xml("a:theme", {{"name", "Coppice"}}, {elements}).document()};
}

Xml usualRoles() {
    Xml roles("p:clrMap", {{"bg1", "lt1"}, {"tx1", "dk1"}, {"bg2", "lt2"}, {"tx2", "dk2"}});
    for (const char* same : {"accent1", "accent2", "accent3", "accent4", "accent5", "accent6", "hlink", "folHlink"})
        roles << Xml::Attribute(same, same);
    return roles;
}

Xml firstLevel(const char* list, int points, const char* role, bool isTitle = false, const char* alignment = "l") {
    const Xml letters("a:defRPr", {{"sz", 100 * points}, {"b", isTitle ? 1 : 0}},
                      {roleFill(role), Xml("a:latin", {{"typeface", isTitle ? "+mj-lt" : "+mn-lt"}})});
    return Xml(list, {}, {Xml("a:lvl1pPr", {{"algn", alignment}}, {letters})});
}

Xml unwrittenBody(const char* anchor, const Xml& styles = Xml("a:lstStyle")) {
    return textBody("p:txBody",
                    Xml("a:bodyPr", {{"lIns", 0}, {"tIns", 0}, {"rIns", 0}, {"bIns", 0}, {"anchor", anchor}}),
                    {Xml("a:p")}, styles);
}

PackagePart layoutPart(const char* type, const QString& name, const Xml& shapes) {
    return {
        officeContentType("presentationml.slideLayout"),
        Xml("p:sldLayout", {{"type", type}, {"preserve", 1}}, {Xml("p:cSld", {{"name", name}}, {shapes})}).document()};
}

std::vector<PackagePart> plainLayouts() {
    Xml cover = emptyShapeTree();
    cover << placeholderShape(2, "ctrTitle", {}, unwrittenBody("b", firstLevel("a:lstStyle", 36, "tx1", true)),
                              {96, 150, 1088, 200})
          << placeholderShape(3, "subTitle", "1", unwrittenBody("t", firstLevel("a:lstStyle", 16, "tx2")),
                              {96, 398, 1088, 220})
          << Xml("p:sp", {},
                 {Xml("p:nvSpPr", {}, {Xml("p:cNvPr", {{"id", 4}, {"name", "Rule"}}), Xml("p:cNvSpPr"), Xml("p:nvPr")}),
                  Xml("p:spPr", {}, {placement({96, 370, 120, 6}), presetOutline("rect"), roleFill("accent1")})});
    Xml titled = emptyShapeTree();
    titled << placeholderShape(2, "title", {}, unwrittenBody("b"))
           << placeholderShape(3, "sldNum", "12", unwrittenBody("ctr"));
    Xml written = titled;
    written << placeholderShape(4, "obj", "1", unwrittenBody("t"));
    return {layoutPart("title", tr("Title Slide"), cover), layoutPart("obj", tr("Title and Content"), written),
            layoutPart("titleOnly", tr("Title Only"), titled)};
}

} // namespace

SlideTemplate plainTemplate(const Theme& theme) {
    const QString masterName = "ppt/slideMasters/slideMaster1.xml";
    Package package;
    PackagePart master{officeContentType("presentationml.slideMaster")};
    Xml layouts("p:sldLayoutIdLst");
    qint64 id = firstMasterId;
    for (PackagePart& layout : plainLayouts()) {
        layout.link("slideMaster", masterName);
        const QString name = package.add("ppt/slideLayouts/slideLayout%1.xml", layout);
        layouts << Xml("p:sldLayoutId", {{"id", ++id}, {"r:id", master.link("slideLayout", name)}});
    }
    master.link("theme", package.add("ppt/theme/theme%1.xml", themePart(theme)));
    Xml shapes = emptyShapeTree();
    shapes << placeholderShape(2, "title", {}, unwrittenBody("b"), plainTitle)
           << placeholderShape(3, "body", "1", unwrittenBody("t"), plainBody)
           << placeholderShape(4, "sldNum", "4", unwrittenBody("ctr", firstLevel("a:lstStyle", 9, "tx2", false, "r")),
                               plainNumber);
    const Xml background("p:bg", {}, {Xml("p:bgRef", {{"idx", 1001}}, {Xml::value("a:schemeClr", "bg1")})});
    const Xml styles("p:txStyles", {},
                     {firstLevel("p:titleStyle", 22, "tx1", true), firstLevel("p:bodyStyle", 16, "tx1"),
                      firstLevel("p:otherStyle", 14, "tx1")});
    master.bytes =
        Xml("p:sldMaster", {}, {Xml("p:cSld", {}, {background, shapes}), usualRoles(), layouts, styles}).document();
    package.parts[masterName] = master;

    PackagePart& main = package.parts[SlideTemplate::mainPart];
    main.contentType = officeContentType("presentationml.template.main");
    const Xml listed("p:sldMasterId", {{"id", firstMasterId}, {"r:id", main.link("slideMaster", masterName)}});
    main.bytes = Xml("p:presentation", {},
                     {Xml("p:sldMasterIdLst", {}, {listed}),
                      Xml("p:sldSz", {{"cx", plainSize.width()}, {"cy", plainSize.height()}})})
                     .document();
    package.parts[{}].link("officeDocument", SlideTemplate::mainPart);
    // It is read like any other, so that there is one way from a template to slides.
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    package.write(file);
    return readTemplate(file.data(), {});
}

QString addNotesMaster(Package& package) {
    Xml shapes = emptyShapeTree();
    shapes << placeholderShape(2, "sldImg", "2", {}, {72, 72, 576, 324})
           << placeholderShape(3, "body", "3", unwrittenBody("t"), {72, 420, 576, 470});
    PackagePart master{
        officeContentType("presentationml.notesMaster"),
        Xml("p:notesMaster", {}, {Xml("p:cSld", {}, {shapes}), usualRoles(), firstLevel("p:notesStyle", 12, "tx1")})
            .document()};
    master.link("theme", package.add("ppt/theme/theme%1.xml", themePart(Theme::light())));
    return package.add("ppt/notesMasters/notesMaster%1.xml", master);
}

} // namespace coppice
