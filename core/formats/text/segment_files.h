#pragma once

#include "core/analysis/assessment/segments.h"
#include "core/analysis/wording/style.h"
#include "core/formats/grids/workbook.h"

namespace coppice {

/// One row per segment and one figure per cell, under English keys, with exact rules and numbers in full.
Grid segmentRecords(const SegmentationPtr& segmentation, const Style& style = {});
/// The same with its figures formatted, and a sheet of the decisions if there are any.
std::vector<Sheet> segmentSheets(const SegmentationPtr& segmentation, const Style& style = {});

} // namespace coppice
