#pragma once

#include "ui/drawing/theme.h"

#include <QPainter>

namespace coppice {

struct LabelledLine {
    QString name;
    /// In pixels, in one or more parts.
    std::vector<QPolygonF> parts;
};

/// Writes each line's name beside it, within `area`, clear of all lines and of `taken`, and with a pointer to the line.
/// A name for which there is no such place is left to the legend.
void paintLineLabels(QPainter& painter, const std::vector<LabelledLine>& lines, const QRectF& area,
                     std::vector<QRectF> taken, const Theme& theme);

} // namespace coppice
