#include "ui/slides/shape_writer.h"

#include "ui/slides/chart_writer.h"
#include "ui/slides/figure_text.h"

#include <QBuffer>

namespace coppice {
namespace {

Xml freeOutline(const FigureShape& figure) {
    const auto point = [&](int index) {
        const QPointF at = figure.path.elementAt(index) - figure.box.topLeft();
        return Xml("a:pt", {{"x", emus(at.x())}, {"y", emus(at.y())}});
    };
    Xml path("a:path", {{"w", std::max<qint64>(1, emus(figure.box.width()))},
                        {"h", std::max<qint64>(1, emus(figure.box.height()))}});
    const bool isFilled = figure.brush.style() != Qt::NoBrush;
    for (int index = 0, start = 0; index < figure.path.elementCount(); ++index) {
        const QPainterPath::Element element = figure.path.elementAt(index);
        if (element.isMoveTo())
            path << Xml("a:moveTo", {}, {point(start = index)});
        else if (element.isLineTo() && isFilled && QPointF(element) == QPointF(figure.path.elementAt(start)))
            path << Xml("a:close");
        else if (element.isLineTo())
            path << Xml("a:lnTo", {}, {point(index)});
        else if (element.isCurveTo())
            path << Xml("a:cubicBezTo", {}, {point(index), point(index + 1), point(index + 2)});
    }
    return Xml("a:custGeom", {}, {Xml("a:avLst"), Xml("a:pathLst", {}, {path})});
}

Xml outlineOf(const FigureShape& figure) {
    if (figure.outline == FigureShape::Outline::Path)
        return freeOutline(figure);
    if (figure.outline == FigureShape::Outline::Oval)
        return presetOutline("ellipse");
    if (figure.radius <= 0)
        return presetOutline("rect");
    return presetOutline("roundRect", qRound(100'000 * std::min(0.5, figure.radius / std::min(figure.box.width(),
                                                                                              figure.box.height()))));
}

QString wordsOf(const std::vector<FigureShape>& figures) {
    QStringList words;
    for (const FigureShape& figure : figures)
        for (const LabelShape& label : figure.labels)
            words << label.text;
    return words.join(' ');
}

QRectF boxAround(const std::vector<FigureShape>& figures) {
    QRectF box;
    for (const FigureShape& figure : figures)
        box |= figure.box;
    return box;
}

/// A connector's own x runs along its first stretch, so one that starts down or up is turned.
std::vector<Xml> connectorGeometry(const QPolygonF& corners) {
    const QPointF step = corners.back() - corners.front();
    const QPointF first = corners[1] - corners.front();
    const bool isStraight = std::min(std::abs(step.x()), std::abs(step.y())) < 0.01 || corners.size() < 3;
    const bool isTurned = !isStraight && std::abs(first.y()) > std::abs(first.x());
    QRectF box(0, 0, std::abs(isTurned ? step.y() : step.x()), std::abs(isTurned ? step.x() : step.y()));
    box.moveCenter(corners.front() + step / 2);
    Xml place = placement(box);
    if (isTurned)
        place << Xml::Attribute("rot", (step.x() > 0 ? 270 : 90) * unitsPerDegree);
    if (isTurned ? (step.x() > 0) == (step.y() > 0) : step.x() < 0)
        place << Xml::Attribute("flipH", 1);
    if (!isTurned && step.y() < 0)
        place << Xml::Attribute("flipV", 1);
    if (isStraight)
        return {place, presetOutline("bentConnector3", 50'000)};
    if (corners.size() == 3)
        return {place, presetOutline("bentConnector2")};
    return {place, presetOutline("bentConnector3",
                                 qRound(100'000 * (isTurned ? first.y() / step.y() : first.x() / step.x())))};
}

Xml tableCell(const TableShape::Cell& cell, const QColor& rule, const Inks& inks) {
    const Xml alignment("a:pPr", {{"algn", alignmentKey(cell.alignment)}});
    // An empty cell has a size of text too, to which its row would grow.
    const std::vector<Xml> paragraphs =
        cell.text.isEmpty()
            ? std::vector{Xml("a:p", {}, {Xml("a:endParaRPr", {{"sz", fontSize(0)}})})}
            : paragraphsOf(cell.text, inks.letters("a:rPr", cell.pixels, cell.isBold, cell.colour), alignment);
    Xml properties("a:tcPr", {{"marL", emus(std::max(0.0, cell.left))},
                              {"marR", emus(std::max(0.0, cell.right))},
                              {"marT", 0},
                              {"marB", 0},
                              {"anchor", "ctr"}});
    for (const char* side : {"a:lnL", "a:lnR", "a:lnT"})
        properties << inks.outline(Qt::NoPen, side);
    properties << inks.outline(rule.isValid() ? QPen(rule, 1) : QPen(Qt::NoPen), "a:lnB")
               << inks.fill(cell.fill.isValid() ? QBrush(cell.fill) : QBrush());
    return Xml("a:tc", {}, {textBody("a:txBody", Xml("a:bodyPr"), paragraphs), properties});
}

} // namespace

ShapeWriter::ShapeWriter(Package& package, PackagePart& slide, const SlideLayout& layout, const Theme& theme,
                         Progress& progress)
    : package_(package), slide_(slide), inks_(layout, theme), theme_(theme), progress_(progress) {}

Xml ShapeWriter::identity(int id, const QString& name, const QString& description, bool isDecoration) {
    constexpr qsizetype longestName = 60;
    Xml element("p:cNvPr", {{"id", id}, {"name", name.left(longestName)}});
    if (!description.isEmpty())
        return element << Xml::Attribute("descr", description);
    if (isDecoration)
        element << Xml(
            "a:extLst", {},
            {Xml("a:ext", {{"uri", "{C183D7F6-B498-43B3-948B-1728B52AA6E4}"}},
                 {Xml("adec:decorative",
                      {{"xmlns:adec", "http://schemas.microsoft.com/office/drawing/2017/decorative"}, {"val", 1}})})});
    return element;
}

int ShapeWriter::figureId(int card, std::size_t figure) {
    int& id = figureIds_[{card, figure}];
    return id != 0 ? id : id = ++lastId_;
}

ShapeWriter::Site ShapeWriter::siteOn(CardShape& card, QPointF at) {
    for (std::size_t index = 0; index < card.figures.size(); ++index) {
        const QRectF& box = card.figures[index].box;
        const std::array<QPointF, 4> sides = {QPointF(box.center().x(), box.top()),
                                              {box.left(), box.center().y()},
                                              {box.center().x(), box.bottom()},
                                              {box.right(), box.center().y()}};
        for (int side = 0; side < 4 && card.figures[index].outline == FigureShape::Outline::Box; ++side)
            if ((sides[side] - at).manhattanLength() < 0.3)
                return {figureId(card.id, index), side};
    }
    // A box has sites only in the middle of its sides, so an unseen one marks any other place.
    constexpr int bottom = 2;
    card.figures.push_back({.outline = FigureShape::Outline::Box, .box = {at - QPointF(1, 2), QSizeF(2, 2)}});
    return {figureId(card.id, card.figures.size() - 1), bottom};
}

Xml ShapeWriter::figure(const FigureShape& shape, int id, const Inks& inks, const QString& description) {
    Xml place = placement(shape.box);
    if (shape.angle != 0)
        place << Xml::Attribute("rot", (qRound(shape.angle) + 360) % 360 * unitsPerDegree);
    if (!shape.image.isNull()) {
        QBuffer png;
        shape.image.save(&png, "PNG");
        const auto known =
            std::ranges::find_if(package_.parts, [&](const auto& part) { return part.second.bytes == png.data(); });
        const QString name = known != package_.parts.end()
                                 ? known->first
                                 : package_.add("ppt/media/image%1.png", {"image/png", png.data()});
        return Xml(
            "p:pic", {},
            {Xml("p:nvPicPr", {}, {identity(id, tr("Image"), description, true), Xml("p:cNvPicPr"), Xml("p:nvPr")}),
             Xml("p:blipFill", {},
                 {Xml("a:blip", {{"r:embed", slide_.link("image", name)}}), Xml("a:stretch", {}, {Xml("a:fillRect")})}),
             Xml("p:spPr", {}, {place, presetOutline("rect")})});
    }
    const bool isText = shape.outline == FigureShape::Outline::None;
    // Text on a fill keeps the colours in which it was seen to be readable.
    const Inks own = isText || shape.labels.empty() ? inks : inks.unchanged();
    return Xml(
        "p:sp", {},
        {Xml("p:nvSpPr", {},
             {identity(id, shape.labels.empty() ? tr("Shape") : wordsOf({shape}), description, shape.labels.empty()),
              isText ? Xml("p:cNvSpPr", {{"txBox", 1}}) : Xml("p:cNvSpPr"), Xml("p:nvPr")}),
         Xml("p:spPr", {}, {place, outlineOf(shape), own.fill(shape.brush), own.outline(shape.pen)}),
         shape.labels.empty() ? Xml() : figureText(shape, own)});
}

Xml ShapeWriter::group(const QString& name, const QString& description, const QRectF& box,
                       const std::vector<Xml>& members) {
    Xml place = placement(box);
    place << Xml("a:chOff", {{"x", emus(box.left())}, {"y", emus(box.top())}})
          << Xml("a:chExt", {{"cx", emus(box.width())}, {"cy", emus(box.height())}});
    Xml all("p:grpSp", {},
            {Xml("p:nvGrpSpPr", {}, {identity(++lastId_, name, description), Xml("p:cNvGrpSpPr"), Xml("p:nvPr")}),
             Xml("p:grpSpPr", {}, {place})});
    for (const Xml& member : members)
        all << member;
    return all;
}

Xml ShapeWriter::card(const CardShape& shape, const QString& description) {
    const QString words = wordsOf(shape.figures);
    std::vector<Xml> members;
    for (std::size_t index = 0; index < shape.figures.size(); ++index) {
        const FigureShape& each = shape.figures[index];
        members.push_back(
            figure(each, figureId(shape.id, index),
                   shape.box.adjusted(-1, -1, 1, 1).contains(each.box.center()) ? inks_.unchanged() : inks_,
                   shape.figures.size() == 1 ? description : QString()));
    }
    if (members.size() < 2)
        return members.empty() ? Xml() : members.front();
    return group(words, description.isEmpty() ? words : description, boxAround(shape.figures), members);
}

Xml ShapeWriter::connector(const ConnectorShape& shape, Site from, Site to) {
    Xml ends("p:cNvCxnSpPr");
    for (const auto& [name, site] : {std::pair("a:stCxn", from), {"a:endCxn", to}})
        if (site.id != 0)
            ends << Xml(name, {{"id", site.id}, {"idx", site.side}});
    Xml look("p:spPr", {}, connectorGeometry(shape.corners));
    return Xml("p:cxnSp", {},
               {Xml("p:nvCxnSpPr", {}, {identity(++lastId_, tr("Branch"), {}, true), ends, Xml("p:nvPr")}),
                look << inks_.outline(shape.pen)});
}

Xml ShapeWriter::frame(const QString& name, const QString& description, const QRectF& box, const char* kind,
                       const Xml& content) {
    return Xml("p:graphicFrame", {},
               {Xml("p:nvGraphicFramePr", {},
                    {identity(++lastId_, name, description), Xml("p:cNvGraphicFramePr"), Xml("p:nvPr")}),
                placement(box, "p:xfrm"),
                Xml("a:graphic", {},
                    {Xml("a:graphicData",
                         {{"uri", QString("http://schemas.openxmlformats.org/drawingml/2006/") + kind}}, {content})})});
}

Xml ShapeWriter::table(const TableShape& shape, const QString& description) {
    Xml columns("a:tblGrid");
    for (std::size_t column = 0; column + 1 < shape.xs.size(); ++column)
        columns << Xml("a:gridCol", {{"w", emus(shape.boxOf(0, column).width())}});
    Xml all("a:tbl", {}, {Xml("a:tblPr", {{"firstRow", 1}}), columns});
    for (std::size_t row = 0; row < shape.rows.size(); ++row) {
        Xml line("a:tr", {{"h", emus(shape.boxOf(row, 0).height())}});
        for (const TableShape::Cell& cell : shape.rows[row])
            line << tableCell(cell, row == 0 ? shape.rule : QColor(), inks_);
        all << line;
    }
    return frame(tr("Table"), description, shape.box(), "table", all);
}

Xml ShapeWriter::chart(const PlacedChart& shape, const QString& description) {
    const QString name = addChart(package_, shape, inks_, theme_, progress_);
    return frame(tr("Chart"), description, shape.place.mapRect(chartFrame(shape.chart)), "chart",
                 Xml("c:chart", {{"r:id", slide_.link("chart", name)}}));
}

void ShapeWriter::addPicture(const std::vector<SlideShape>& shapes, const QString& description) {
    std::map<int, CardShape> cards;
    std::vector<FigureShape> loose;
    for (const SlideShape& shape : shapes)
        if (const auto* one = std::get_if<CardShape>(&shape))
            cards[one->id] = *one;
        else if (const auto* plain = std::get_if<FigureShape>(&shape))
            loose.push_back(*plain);
    if (loose.size() == shapes.size()) {
        std::vector<Xml> members;
        std::ranges::transform(loose, std::back_inserter(members),
                               [this](const FigureShape& each) { return figure(each, ++lastId_, inks_); });
        tree_ << (loose.empty() ? Xml() : group(tr("Picture"), description, boxAround(loose), members));
        return;
    }
    // Connectors come first, since attaching one can add a figure to a card.
    std::vector<Xml> written(shapes.size());
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const auto site = [&](int id, QPointF at) { return cards.contains(id) ? siteOn(cards[id], at) : Site(); };
        if (const auto* way = std::get_if<ConnectorShape>(&shapes[index]); way && way->corners.size() > 1) {
            const Site from = site(way->from, way->corners.front());
            written[index] = connector(*way, from, site(way->to, way->corners.back()));
        }
    }
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        progress_.check();
        if (const auto* plain = std::get_if<FigureShape>(&shapes[index]))
            written[index] = figure(*plain, ++lastId_, inks_);
        else if (const auto* one = std::get_if<CardShape>(&shapes[index]))
            written[index] = card(cards[one->id], one->id == cards.begin()->first ? description : QString());
        else if (const auto* cells = std::get_if<TableShape>(&shapes[index]))
            written[index] = table(*cells, description);
        else if (const auto* placed = std::get_if<PlacedChart>(&shapes[index]))
            written[index] = chart(*placed, description);
        tree_ << std::move(written[index]);
    }
}

void ShapeWriter::addImage(const QImage& image, const QRectF& box, const QString& description) {
    tree_ << figure({.box = box, .image = image}, ++lastId_, inks_, description);
}

void ShapeWriter::addText(const QString& name, const QRectF& box, const QString& text, double pixels,
                          const QColor& colour) {
    if (text.isEmpty())
        return;
    const Xml margins("a:bodyPr", {{"wrap", "square"}, {"lIns", 0}, {"tIns", 0}, {"rIns", 0}, {"bIns", 0}},
                      {Xml("a:noAutofit")});
    tree_ << Xml("p:sp", {},
                 {Xml("p:nvSpPr", {}, {identity(++lastId_, name, {}), Xml("p:cNvSpPr", {{"txBox", 1}}), Xml("p:nvPr")}),
                  Xml("p:spPr", {}, {placement(box), presetOutline("rect")}),
                  textBody("p:txBody", margins, paragraphsOf(text, inks_.letters("a:rPr", pixels, false, colour)))});
}

void ShapeWriter::addPlaceholder(const Placeholder& place, const std::vector<Xml>& paragraphs) {
    tree_ << placeholderShape(++lastId_, place.type, place.index, textBody("p:txBody", Xml("a:bodyPr"), paragraphs));
}

} // namespace coppice
