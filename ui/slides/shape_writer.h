#pragma once

#include "core/base/progress.h"
#include "ui/slides/drawingml.h"
#include "ui/slides/recorded_shapes.h"

namespace coppice {

/// Writes the shapes of one slide, and adds the parts that they need to the package.
class ShapeWriter {
public:
    ShapeWriter(Package& package, PackagePart& slide, const SlideLayout& layout, const Theme& theme,
                Progress& progress);

    /// `description` is the alternative text, for those who cannot see it.
    void addPicture(const std::vector<SlideShape>& shapes, const QString& description);
    void addImage(const QImage& image, const QRectF& box, const QString& description);
    /// Text that wraps.
    void addText(const QString& name, const QRectF& box, const QString& text, double pixels, const QColor& colour);
    void addPlaceholder(const Placeholder& place, const std::vector<Xml>& paragraphs);

    const Xml& shapeTree() const { return tree_; }

private:
    /// Where a connector is attached: a shape's id, and one of its sides.
    struct Site {
        int id = 0;
        int side = 0;
    };

    /// Without a description, a shape with no text is marked as decoration.
    static Xml identity(int id, const QString& name, const QString& description, bool isDecoration = false);
    Site siteOn(CardShape& card, QPointF at);
    Xml figure(const FigureShape& shape, int id, const Inks& inks, const QString& description = {});
    Xml card(const CardShape& shape, const QString& description);
    Xml connector(const ConnectorShape& shape, Site from, Site to);
    Xml table(const TableShape& shape, const QString& description);
    Xml chart(const PlacedChart& shape, const QString& description);
    Xml frame(const QString& name, const QString& description, const QRectF& box, const char* kind, const Xml& content);
    Xml group(const QString& name, const QString& description, const QRectF& box, const std::vector<Xml>& members);
    int figureId(int card, std::size_t figure);

    Package& package_;
    PackagePart& slide_;
    Inks inks_;
    Theme theme_;
    Progress& progress_;
    Xml tree_ = emptyShapeTree();
    int lastId_ = 1;
    std::map<std::pair<int, std::size_t>, int> figureIds_;
};

} // namespace coppice
