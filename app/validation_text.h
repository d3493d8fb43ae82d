#pragma once

#include "core/analysis/wording/style.h"
#include "core/validation/validation.h"

namespace coppice {

/// For a terminal: the tables of the validations' newest sample, and then its findings. With `withGrades`, the tables
/// include each model's calibration.
QString validationText(const std::vector<ValidationPtr>& validations, const Limits& limits, bool withGrades);

} // namespace coppice
