#pragma once

#include "core/analysis/settings/settings.h"
#include "core/tree/target.h"

namespace coppice {

/// Points out numbers such as -999, or -7, -8 and -9, that lie apart from the rest of their columns, and so may
/// stand for missing values.
Notes missingCodeWarnings(const Features& columns);

} // namespace coppice
