#pragma once

#include "core/formats/grids/grid.h"
#include "core/formats/in_place/leaf_counts.h"

#include <QJsonObject>

namespace coppice {

/// A few sentences: the rows, the accuracy ratio, the calibration and the stability.
QString countedSummary(const LeafCounts& counts);

/// Each with its title: the leaves, and the periods and decisions if there are any.
std::vector<std::pair<QString, Grid>> countedGrids(const LeafCounts& counts);

/// With the keys that `evaluate` uses for the figures that counts can give.
QJsonObject countedJson(const LeafCounts& counts);

} // namespace coppice
