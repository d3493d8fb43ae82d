#pragma once

#include "ui/drawing/theme.h"

#include <QPainter>

#include <functional>

namespace coppice {

/// Something to export or show. Its frame is always light.
struct Picture {
    /// The size at which its text reads well, in pixels at 96 DPI.
    QSizeF size;
    /// Draws it into a box of at least that size.
    std::function<void(QPainter&, const QRectF&)> paint;
    QString title;
    QString subtitle;
    QString footer;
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
    /// For the titles.
    Theme theme = Theme::light();

    /// The scale at which a page draws it.
    double zoomIn(QSizeF room) const {
        return std::min({mostZoom, room.width() / size.width(), room.height() / size.height()});
    }
    /// The size of its smallest text there, in points.
    double pointsIn(QSizeF room) const { return 0.75 * smallestText * zoomIn(room); }
};

/// With the title, footer and margins.
QSizeF framedSize(const Picture& picture);
/// Draws the picture with its frame as large as fits in `box`.
void paintFramed(QPainter& painter, const Picture& picture, const QRectF& box);

} // namespace coppice
