#pragma once

#include "core/formats/grids/grid.h"
#include "core/validation/findings.h"

namespace coppice {

/// Its word, which sorts from the worst.
Grid::Cell lightCell(Light light);

/// Each grid has a row for each item of its list, in that order, and keeps no reference to its arguments.

Grid findingGrid(const Validation& validation, const std::vector<Finding>& findings);
/// limitKinds(), and then what counts as too few.
Grid limitGrid(const Limits& limits);
/// Calibration::grades.
Grid gradeGrid(const Experiment& experiment, const Calibration& calibration, const Limits& limits);
/// One row: the Brier score, Hosmer-Lemeshow's test and the concentration.
Grid calibrationGrid(const Calibration& calibration);
/// The review must have groups.
Grid groupGrid(const Review& review, const Limits& limits);
/// Review::features.
Grid featureShiftGrid(const Review& review, const Limits& limits, const Style& style = {});
/// Shift::bands, of a feature, a score or the leaves.
Grid shiftGrid(const Shift& shift);
/// Validation::reviews.
Grid historyGrid(const Validation& validation, const Style& style = {});
/// The models that have cross-validated figures.
Grid foldGrid(const Analysis& analysis);

} // namespace coppice
