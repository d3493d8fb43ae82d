#pragma once

#include "core/analysis/wording/style.h"
#include "core/formats/office/package.h"
#include "core/formats/office/xml.h"

#include <QColor>
#include <QRectF>

#include <optional>

namespace coppice {

/// A place that a layout keeps for text.
struct Placeholder {
    QString type;
    /// Empty if it has none.
    QString index;
    /// The room for its text, in pixels.
    QRectF box;
    double points = 18;
    bool isCapitals = false;
    /// What the layout has written there.
    QString text = {};
};

struct SlideLayout {
    /// Its part.
    QString name;
    Placeholder title;
    std::optional<Placeholder> subtitle = {};
    std::optional<Placeholder> footer = {};
    std::optional<Placeholder> number = {};
    /// What the title and the template's own artwork leave for a picture.
    QRectF room = {};
    /// The theme's colours, by the names that a slide uses, such as tx1 and accent1.
    QMap<QString, QColor> scheme = {};
    QColor background = {};
    /// It can be read on the background.
    QColor text = {};
};

/// All that is taken from a company's presentation: its masters, layouts and themes, and none of its slides.
struct SlideTemplate {
    static constexpr auto mainPart = "ppt/presentation.xml";
    /// Where a layout's link to a slide leads.
    static constexpr auto firstSlide = "ppt/slides/slide1.xml";

    /// Its main part has links but no content yet.
    Package package;
    /// The lists of masters and of embedded fonts, for the main part.
    Xml masters;
    Xml embeddedFonts;
    /// In English Metric Units.
    QSize size;
    /// For the first slide of a deck, and for the rest.
    SlideLayout cover;
    SlideLayout content;
    QString font;

    QSizeF pixels() const { return QSizeF(size) / emusPerPixel; }
};

/// From a .pptx or .potx. Both throw an Error that names the file, and says what is wrong with it.
SlideTemplate loadTemplate(const QString& path);
SlideTemplate readTemplate(const QByteArray& bytes, const QString& fileName);

/// With the template's accents for its curves and rates.
Style withColoursOf(const SlideTemplate& house, Style style);

} // namespace coppice
