#pragma once

#include "ui/drawing/theme.h"
#include "ui/slides/slide_template.h"

#include <QPen>

/// The elements that slides, charts and masters share (ECMA-376, part 1, chapters 20 and 21).
namespace coppice {

/// No text on a slide is smaller: 9 points.
constexpr double leastSlidePixels = 12;
constexpr int unitsPerDegree = 60'000;

/// Writes colours by the theme's names where they have one, so that they follow a change of theme.
class Inks {
public:
    /// Leaves every colour as it is.
    explicit Inks(QMap<QString, QColor> scheme) : scheme_(std::move(scheme)) {}
    /// Carries what was drawn in `drawn` on white to the layout's background.
    Inks(const SlideLayout& layout, const Theme& drawn);

    /// For what has a background of its own, such as a card.
    Inks unchanged() const { return Inks(scheme_); }

    Xml fill(const QBrush& brush) const;
    Xml outline(const QPen& pen, const char* name = "a:ln") const;
    /// A run's properties, in the theme's font.
    Xml letters(const char* name, double pixels, bool isBold, const QColor& colour) const;

private:
    QColor carried(const QColor& colour) const;
    Xml colour(const QColor& drawn) const;

    QMap<QString, QColor> scheme_;
    /// Invalid if nothing is carried.
    QColor background_, text_, drawnText_;
};

/// In hundredths of a point, rounded down to a half, and never under 9.
int fontSize(double pixels);
Xml placement(const QRectF& box, const char* name = "a:xfrm");
Xml presetOutline(const char* name, std::optional<qint64> adjustment = {});
const char* alignmentKey(Qt::Alignment alignment);
Xml textRun(const QString& text, const Xml& letters = {});
/// A paragraph for each line.
std::vector<Xml> paragraphsOf(const QString& text, const Xml& letters = {}, const Xml& properties = {});
Xml textBody(const char* name, const Xml& frame, std::vector<Xml> paragraphs, const Xml& styles = Xml("a:lstStyle"));
/// The start of a slide's, layout's or master's shapes. Its id is 1.
Xml emptyShapeTree();
Xml placeholderShape(int id, const QString& type, const QString& index, const Xml& body, const QRectF& box = {});

} // namespace coppice
