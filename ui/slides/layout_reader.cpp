#include "ui/slides/layout_reader.h"

namespace coppice {
namespace {

/// Empty for a shape that is no placeholder.
QString placeholderType(const XmlNode& shape) {
    const XmlNode mark = shape["nvSpPr/nvPr/ph"];
    return mark ? mark.attribute("type", "obj") : QString();
}

XmlNode placeholderIn(const XmlNode& part, const QStringList& types) {
    for (const XmlNode& shape : part["cSld/spTree"].children())
        if (types.contains(placeholderType(shape)))
            return shape;
    return {};
}

/// Null if it leaves its place to be inherited.
QRectF boxOfShape(const XmlNode& shape) {
    const XmlNode place = shape["spPr/xfrm"];
    return {QPointF(place["off"].number("x"), place["off"].number("y")) / emusPerPixel,
            QSizeF(place["ext"].number("cx"), place["ext"].number("cy")) / emusPerPixel};
}

/// The first of them that has the attribute decides.
QString inherited(const std::vector<XmlNode>& nodes, const char* key, const QString& otherwise) {
    for (const XmlNode& node : nodes)
        if (const QString value = node.attribute(key); !value.isEmpty())
            return value;
    return otherwise;
}

/// Of an element that holds one colour; invalid if it holds none that is known.
QColor colourWithin(const XmlNode& holder, const QMap<QString, QColor>& scheme) {
    for (const XmlNode& choice : holder.children()) {
        const QColor plain = choice.name() == "schemeClr" ? scheme.value(choice.attribute("val"))
                             : choice.name() == "prstClr"
                                 ? QColor(choice.attribute("val"))
                                 : QColor('#' + choice.attribute("lastClr", choice.attribute("val")).left(6));
        if (!plain.isValid() || (!choice["lumMod"] && !choice["lumOff"]))
            return plain;
        constexpr double whole = 100'000;
        const double lightness =
            (plain.lightnessF() * choice["lumMod"].number("val", whole) + choice["lumOff"].number("val")) / whole;
        return QColor::fromHslF(plain.hslHueF(), plain.hslSaturationF(),
                                static_cast<float>(std::clamp(lightness, 0.0, 1.0)))
            .toRgb();
    }
    return {};
}

double areaOf(QSizeF size) {
    return size.isEmpty() ? 0 : size.width() * size.height();
}

} // namespace

LayoutReader::LayoutReader(XmlNode layout, XmlNode master, XmlNode theme, QSizeF slide)
    : layout_(std::move(layout)), master_(std::move(master)), theme_(std::move(theme)), slide_(slide) {}

std::optional<Placeholder> LayoutReader::placeholder(const QStringList& types) const {
    const XmlNode own = placeholderIn(layout_, types);
    if (!own)
        return {};
    const QString type = placeholderType(own);
    const bool isTitle = types.contains("title");
    const XmlNode parent = placeholderIn(master_, {isTitle ? "title" : type == "subTitle" ? "body" : type});
    const std::vector<XmlNode> frames = {own["txBody/bodyPr"], parent["txBody/bodyPr"]};
    const auto inset = [&](const char* side, const char* usual) {
        return inherited(frames, side, usual).toInt() / emusPerPixel;
    };
    const std::vector<XmlNode> letters = {own["txBody/lstStyle/lvl1pPr/defRPr"],
                                          parent["txBody/lstStyle/lvl1pPr/defRPr"],
                                          master_["txStyles"][isTitle ? "titleStyle" : "bodyStyle"]["lvl1pPr/defRPr"]};
    const QRectF box = boxOfShape(boxOfShape(own).isEmpty() ? parent : own)
                           .marginsRemoved({inset("lIns", "91440"), inset("tIns", "45720"), inset("rIns", "91440"),
                                            inset("bIns", "45720")});
    if (box.isEmpty() || !box.intersects({QPointF(), slide_}))
        return {};
    return Placeholder{type,
                       own["nvSpPr/nvPr/ph"].attribute("idx"),
                       box & QRectF(QPointF(), slide_),
                       std::clamp(inherited(letters, "sz", "1800").toInt() / 100.0, 1.0, 400.0),
                       inherited(letters, "cap", "none") != "none",
                       own["txBody"].text().simplified()};
}

std::vector<XmlNode> LayoutReader::bodies() const {
    static const QStringList others = {"", "title", "ctrTitle", "dt", "ftr", "sldNum"};
    std::vector<XmlNode> shapes = layout_["cSld/spTree"].children();
    std::erase_if(shapes, [](const XmlNode& shape) { return others.contains(placeholderType(shape)); });
    return shapes;
}

QRectF LayoutReader::roomBeside(const SlideLayout& layout, const QRectF& usualBody) const {
    constexpr double gap = 4;
    const QRectF& title = layout.title.box;
    const QRectF page = QRectF(QPointF(), slide_).marginsRemoved(QMarginsF(1, 1, 1, 1) * 0.03 * slide_.height());
    QRectF own;
    for (const XmlNode& body : bodies())
        own |= boxOfShape(body);
    const QRectF usual = QRectF(QPointF(), slide_).marginsRemoved(QMarginsF(1, 1, 1, 1.4) * 0.06 * slide_.height());
    for (QRectF room : {own, usualBody, boxOfShape(placeholderIn(master_, {"body"})), usual}) {
        room &= page;
        if (room.intersects(title) && title.center().y() > room.center().y())
            room.setBottom(title.top() - gap);
        else if (room.intersects(title))
            room.setTop(title.bottom() + gap);
        // The picture starts where the title's words do.
        if (const double indent = title.left() - room.left(); indent > 0 && indent < 20)
            room.adjust(indent, 0, -indent, 0);
        for (const std::optional<Placeholder>& below : {layout.footer, layout.number})
            if (below && below->box.intersects(room) && below->box.top() > room.center().y())
                room.setBottom(below->box.top() - gap);
        if (areaOf(room.size()) >= 0.35 * areaOf(slide_))
            return room;
    }
    return {};
}

XmlNode LayoutReader::backdrop(const QRectF& room) const {
    const XmlNode own = layout_["cSld/bg"] ? layout_["cSld/bg"] : master_["cSld/bg"];
    XmlNode topmost = own["bgPr"] ? own["bgPr"] : own;
    const bool hidesMaster = QStringList{"0", "false"}.contains(layout_.attribute("showMasterSp"));
    for (const XmlNode& part : {hidesMaster ? XmlNode() : master_, layout_}) {
        for (const XmlNode& shape : part["cSld/spTree"].children()) {
            if (!placeholderType(shape).isEmpty() ||
                areaOf((boxOfShape(shape) & room).size()) <= 0.8 * areaOf(room.size()))
                continue;
            if (shape["blipFill"])
                topmost = shape;
            else if (const XmlNode fill = shape["spPr/solidFill"];
                     shape["spPr/blipFill"] || (fill && !fill["srgbClr/alpha"] && !fill["schemeClr/alpha"]))
                topmost = shape["spPr"];
        }
    }
    return topmost;
}

void LayoutReader::readColours(SlideLayout& layout) const {
    const XmlNode colours = theme_["themeElements/clrScheme"];
    const XmlNode own = layout_["clrMapOvr/overrideClrMapping"];
    const XmlNode roles = own ? own : master_["clrMap"];
    for (const char* role :
         {"bg1", "tx1", "bg2", "tx2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6"})
        if (const QColor colour = colourWithin(colours[roles.attribute(role)], {}); colour.isValid())
            layout.scheme.insert(role, colour);
    QMap<QString, QColor> named = layout.scheme;
    for (const XmlNode& colour : colours.children())
        named.insert(colour.name(), named.value(colour.name(), colourWithin(colour, {})));

    const XmlNode back = backdrop(layout.room);
    for (const char* path : {"bgRef", "solidFill", "gradFill/gsLst/gs"})
        if (back[path])
            layout.background = colourWithin(back[path], named);
    layout.text = colourWithin(master_["txStyles/bodyStyle/lvl1pPr/defRPr/solidFill"], named);
    if (!layout.text.isValid())
        layout.text = named.value("tx1", Qt::black);
    const auto clash = [](const QColor& one, const QColor& other) {
        return std::abs(qGray(one.rgb()) - qGray(other.rgb())) < 110;
    };
    const auto opposite = [](const QColor& colour) {
        return QColor(qGray(colour.rgb()) < 128 ? Qt::white : Qt::black);
    };
    // Of a photograph, all that is known is that the template's text can be read on it.
    if (!layout.background.isValid())
        layout.background = named.value("bg1", Qt::white);
    if (clash(layout.text, layout.background) && back["blipFill"])
        layout.background = opposite(layout.text);
    if (clash(layout.text, layout.background))
        layout.text = opposite(layout.background);
}

std::optional<SlideLayout> LayoutReader::read(const QString& name, const QRectF& usualBody) const {
    const std::optional<Placeholder> title = placeholder({"title", "ctrTitle"});
    if (!title)
        return {};
    SlideLayout layout{name, *title, placeholder({"subTitle"}), placeholder({"ftr"}), placeholder({"sldNum"})};
    if (!layout.subtitle && isCover())
        layout.subtitle = placeholder({"body"});
    layout.room = roomBeside(layout, usualBody);
    readColours(layout);
    return layout;
}

double LayoutReader::meritForContent(const SlideLayout& layout) const {
    if (layout.room.isEmpty())
        return 0;
    const QString type = layout_.attribute("type");
    const bool isOnTop = layout.title.box.center().y() < slide_.height() / 4;
    return 1 + (isOnTop ? 8 : 0) + (isCover() ? 0 : 4) +
           (type == "titleOnly" ? 2
            : type == "obj"     ? 1
                                : 0) +
           1.0 / static_cast<double>(2 + bodies().size());
}

QRectF LayoutReader::usualBody() const {
    return layout_.attribute("type") == "obj" && bodies().size() == 1 ? boxOfShape(bodies().front()) : QRectF();
}

bool LayoutReader::isCover() const {
    return layout_.attribute("type") == "title" || static_cast<bool>(placeholderIn(layout_, {"ctrTitle"}));
}

QString LayoutReader::font() const {
    return theme_["themeElements/fontScheme/minorFont/latin"].attribute("typeface");
}

} // namespace coppice
