#pragma once

#include "core/formats/grids/grid.h"
#include "ui/drawing/picture.h"

namespace coppice {

/// A table for a slide, in the largest text at which it fits, and cut into pages if none does. Columns without a word
/// are left out. `leadColours`, if given, has a colour for the first cell of each row.
Picture gridPicture(const Grid& grid, const Theme& theme, const std::vector<QColor>& leadColours = {});
/// The chart over such a table, where the room leaves it enough.
Picture chartOverTable(const Picture& chart, Picture table);
/// What its columns mean, for the notes.
QStringList termsOfGrid(const Grid& grid);

} // namespace coppice
