#pragma once

#include "core/formats/strategy/strategy_text.h"
#include "ui/drawing/picture.h"

#include <optional>

namespace coppice {

/// Where the value chart plots its shares, in a box of that size.
QRectF valueChartArea(QSizeF size);
/// Value against the share that gets the first decision, with the challenger, the champion and the CAP's `cutoff`
/// marked. Throws unless two decisions have values.
Picture valueChart(const AppraisalPtr& appraisal, std::optional<double> cutoff, const Theme& theme);
Grid valueChartPoints(const Appraisal& appraisal);

/// A table of figures. Of a long one it shows the first rows, and says so.
Picture tablePicture(const Grid& grid, const Theme& theme);

/// All on one slide: the finding, the chart, the decisions and the swaps.
Picture strategyPicture(const AppraisalPtr& appraisal, std::optional<double> cutoff, const Theme& theme);

} // namespace coppice
