#pragma once

#include "core/base/progress.h"
#include "ui/slides/drawingml.h"
#include "ui/slides/recorded_shapes.h"

namespace coppice {

/// All that the chart covers, in its own pixels.
QRectF chartFrame(const ChartShape& chart);

/// Adds the chart and the workbook of its numbers, and returns the chart's part.
QString addChart(Package& package, const PlacedChart& placed, const Inks& inks, const Theme& theme, Progress& progress);

/// At most so many of a line's points, in order: its ends, and then always the one that lies furthest off the rest.
std::vector<int> cornersThatMatter(const QPolygonF& line, int most);

} // namespace coppice
