#include "ui/slides/drawingml.h"

#include <cmath>

namespace coppice {
namespace {

constexpr double wholeShare = 100'000;

const char* hatchingKey(Qt::BrushStyle style) {
    switch (style) {
    case Qt::HorPattern:
        return "ltHorz";
    case Qt::VerPattern:
        return "ltVert";
    case Qt::CrossPattern:
        return "smGrid";
    case Qt::BDiagPattern:
        return "ltUpDiag";
    case Qt::FDiagPattern:
        return "ltDnDiag";
    case Qt::DiagCrossPattern:
        return "openDmnd";
    default:
        return "pct50";
    }
}

/// The nearest of the dashes that PowerPoint's own menu has.
const char* dashKey(const QPen& pen) {
    const QList<qreal> pattern = pen.dashPattern();
    if (pattern.isEmpty())
        return "solid";
    if (pattern.size() > 2)
        return pattern.size() > 4 ? "sysDashDotDot" : "sysDashDot";
    return pattern[0] <= 1.2 ? (pattern[1] > 2 ? "dot" : "sysDot") : pattern[0] < 4 ? "sysDash" : "dash";
}

} // namespace

Inks::Inks(const SlideLayout& layout, const Theme& drawn) : scheme_(layout.scheme) {
    if (layout.background == drawn.background && layout.text == drawn.text)
        return;
    background_ = drawn.shown(layout.background);
    text_ = drawn.shown(layout.text);
    drawnText_ = drawn.text;
}

QColor Inks::carried(const QColor& colour) const {
    const auto [least, most] = std::ranges::minmax({colour.red(), colour.green(), colour.blue()});
    if (!background_.isValid() || scheme_.key(QColor(colour.rgb())).startsWith("accent"))
        return colour;
    // A grey lies as far between the slide's background and text as it did between white and ink.
    if (most - least <= 4 + (255 - least) / 4)
        return mixed(background_, text_,
                     std::min(1.0, (255.0 - qGray(colour.rgb())) / (255 - qGray(drawnText_.rgb()))));
    // A tint lets the background through, where it had white.
    const double through = least > 150 ? least / 255.0 : 0;
    const auto channel = [through](int own, int behind) { return qRound(own - through * (255 - behind)); };
    return {channel(colour.red(), background_.red()), channel(colour.green(), background_.green()),
            channel(colour.blue(), background_.blue())};
}

Xml Inks::colour(const QColor& drawn) const {
    const QColor solid(carried(drawn).rgb());
    const QString role = scheme_.key(solid);
    Xml element =
        role.isEmpty() ? Xml::value("a:srgbClr", solid.name().mid(1).toUpper()) : Xml::value("a:schemeClr", role);
    if (drawn.alpha() < 255)
        element << Xml::value("a:alpha", qRound(drawn.alphaF() * wholeShare));
    return element;
}

Xml Inks::fill(const QBrush& brush) const {
    if (brush.style() == Qt::NoBrush)
        return Xml("a:noFill");
    if (brush.style() == Qt::SolidPattern)
        return Xml("a:solidFill", {}, {colour(brush.color())});
    if (!brush.gradient())
        return Xml(
            "a:pattFill", {{"prst", hatchingKey(brush.style())}},
            {Xml("a:fgClr", {}, {colour(brush.color())}), Xml("a:bgClr", {}, {colour(withAlpha(Qt::white, 0))})});
    // A scale of colours explains the cards, so it keeps their colours.
    Xml stops("a:gsLst");
    for (const auto& [at, shade] : brush.gradient()->stops())
        stops << Xml("a:gs", {{"pos", qRound(at * wholeShare)}}, {unchanged().colour(shade)});
    return Xml("a:gradFill", {}, {stops, Xml("a:lin", {{"ang", 0}, {"scaled", 0}})});
}

Xml Inks::outline(const QPen& pen, const char* name) const {
    if (pen.style() == Qt::NoPen)
        return Xml(name, {}, {Xml("a:noFill")});
    return Xml(name, {{"w", emus(pen.widthF())}, {"cap", pen.capStyle() == Qt::RoundCap ? "rnd" : "flat"}},
               {fill(pen.color()), Xml::value("a:prstDash", dashKey(pen)), Xml("a:round")});
}

Xml Inks::letters(const char* name, double pixels, bool isBold, const QColor& colour) const {
    return Xml(name, {{"sz", fontSize(pixels)}, {"b", isBold ? 1 : 0}},
               {fill(colour), Xml("a:latin", {{"typeface", "+mn-lt"}})});
}

int fontSize(double pixels) {
    return 50 * static_cast<int>(std::clamp(pixels, leastSlidePixels, 500.0) * 1.5 + 1e-3);
}

Xml placement(const QRectF& box, const char* name) {
    return Xml(name, {},
               {Xml("a:off", {{"x", emus(box.left())}, {"y", emus(box.top())}}),
                Xml("a:ext", {{"cx", emus(box.width())}, {"cy", emus(box.height())}})});
}

Xml presetOutline(const char* name, std::optional<qint64> adjustment) {
    Xml values("a:avLst");
    if (adjustment)
        values << Xml("a:gd", {{"name", std::string_view(name) == "roundRect" ? "adj" : "adj1"},
                               {"fmla", "val " + QString::number(*adjustment)}});
    return Xml("a:prstGeom", {{"prst", name}}, {values});
}

const char* alignmentKey(Qt::Alignment alignment) {
    return alignment.testFlag(Qt::AlignRight) ? "r" : alignment.testFlag(Qt::AlignHCenter) ? "ctr" : "l";
}

Xml textRun(const QString& text, const Xml& letters) {
    // Office reads _x0041_ as A, unless two runs share it.
    static const QRegularExpression withinEscape("(?<=_)(?=x[0-9a-fA-F]{4}_)");
    Xml runs;
    for (const QString& piece : text.split(withinEscape))
        runs << Xml("a:r", {}, {letters, Xml::text("a:t", piece)});
    return runs;
}

std::vector<Xml> paragraphsOf(const QString& text, const Xml& letters, const Xml& properties) {
    std::vector<Xml> paragraphs;
    for (const QString& line : text.split('\n'))
        paragraphs.push_back(Xml("a:p", {}, {properties, textRun(line, letters)}));
    return paragraphs;
}

Xml textBody(const char* name, const Xml& frame, std::vector<Xml> paragraphs, const Xml& styles) {
    paragraphs.insert(paragraphs.begin(), {frame, styles});
    return Xml(name, {}, std::move(paragraphs));
}

Xml emptyShapeTree() {
    return Xml("p:spTree", {},
               {Xml("p:nvGrpSpPr", {}, {Xml("p:cNvPr", {{"id", 1}, {"name", ""}}), Xml("p:cNvGrpSpPr"), Xml("p:nvPr")}),
                Xml("p:grpSpPr")});
}

Xml placeholderShape(int id, const QString& type, const QString& index, const Xml& body, const QRectF& box) {
    Xml mark("p:ph", {{"type", type}});
    if (!index.isEmpty())
        mark << Xml::Attribute("idx", index.toUInt());
    const Xml identity("p:nvSpPr", {},
                       {Xml("p:cNvPr", {{"id", id}, {"name", type}}),
                        Xml("p:cNvSpPr", {}, {Xml("a:spLocks", {{"noGrp", 1}})}), Xml("p:nvPr", {}, {mark})});
    return Xml(
        "p:sp", {},
        {identity, box.isNull() ? Xml("p:spPr") : Xml("p:spPr", {}, {placement(box), presetOutline("rect")}), body});
}

} // namespace coppice
