#pragma once

#include "core/analysis/wording/style.h"

#include <QImage>
#include <QPainter>

namespace coppice {

/// An image file as a style holds it: a PNG, small enough to save with a project. Throws if it is no image.
QByteArray loadLogo(const QString& path);
/// Null if the style has none. In grey, it is grey.
QImage logoOf(const Style& style);
/// Smoothly, at any zoom.
void paintLogo(QPainter& painter, const QRectF& box, const QImage& logo);

} // namespace coppice
