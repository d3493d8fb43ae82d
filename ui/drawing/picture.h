#pragma once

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
};

/// With the title, footer and margins.
QSizeF framedSize(const Picture& picture);
/// Draws the picture with its frame as large as fits in `box`.
void paintFramed(QPainter& painter, const Picture& picture, const QRectF& box);

} // namespace coppice
