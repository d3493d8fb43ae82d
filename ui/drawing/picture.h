#pragma once

#include "ui/drawing/theme.h"

#include <QPainter>

#include <functional>

namespace coppice {

/// The measures of what surrounds a picture, in pixels.
struct Framing {
    double margin = 28;
    int titlePixels = 20;
    int subtitlePixels = 13;
    int footerPixels = 11;
    int mostLines = 6;
    /// The style's logo stands beside the titles.
    bool hasLogo = true;
};

/// A part of a picture that explains itself when it is pointed at.
struct Spot {
    QRectF box;
    QString tip;
    /// Its row in the chart's table; -1 if it has none.
    int row = -1;
};

/// Something to export or show. Its frame is always light.
struct Picture {
    /// The size at which its text reads well, in pixels at 96 DPI.
    QSizeF size;
    /// Draws it into a box of at least that size.
    std::function<void(QPainter&, const QRectF&)> paint;
    QString title = {};
    QString subtitle = {};
    QString footer = {};
    /// Charts are drawn on the GUI thread only; the rest can be drawn on any.
    bool needsGuiThread = false;
    /// The size of its smallest text, in pixels, when it is drawn at `size`.
    double smallestText = 11;
    /// A page scales it to the room that the titles and margins leave, but enlarges it no more than this.
    double mostZoom = 1.4;
    /// If set, lays it out afresh for such a room, in pixels at 96 DPI. What comes back may still need scaling. Its
    /// titles are not used.
    std::function<Picture(QSizeF room)> fittedTo = {};
    /// If set, cuts it into pictures that can each be read in such a room. Only their subtitles, if any, are used.
    std::function<std::vector<Picture>(QSizeF room)> inPages = {};
    /// If set, gives its spots when it is painted at such a size.
    std::function<std::vector<Spot>(QSizeF size)> spots = {};
    /// For the titles.
    Theme theme = Theme::light();
    Framing framing = {};

    /// The scale at which a page draws it.
    double zoomIn(QSizeF room) const {
        return std::min({mostZoom, room.width() / size.width(), room.height() / size.height()});
    }
    /// The size of its smallest text there, in points.
    double pointsIn(QSizeF room) const { return 0.75 * smallestText * zoomIn(room); }
};

/// For a chart, which can be painted at any size: it fills the room at a text size that suits it, but is never tall.
Picture stretching(Picture picture);

/// The picture laid out so that with its frame it fills a page of `size` pixels. The frame is not scaled.
Picture onPage(Picture picture, QSizeF size);
/// The same, but only as tall as its content needs.
Picture withinPage(Picture picture, QSizeF size);
/// On as many pages as it needs to be read, if it can be cut.
std::vector<Picture> onPages(const Picture& picture, QSizeF size);
/// The size of the smallest text on pages that are laid out, apart from their footers.
inline double smallestPoints(const std::vector<Picture>& pages) {
    return 0.75 * std::ranges::min(pages, {}, &Picture::smallestText).smallestText;
}
/// Smaller text is hard to read in print.
constexpr double readablePoints = 7;

/// With the title, footer and margins.
QSizeF framedSize(const Picture& picture);
/// Draws the picture with its frame as large as fits in `box`.
void paintFramed(QPainter& painter, const Picture& picture, const QRectF& box);

} // namespace coppice
