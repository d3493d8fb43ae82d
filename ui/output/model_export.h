#pragma once

#include "ui/output/exports.h"

namespace coppice {

/// The current model as a project without rows.
Export modelExport();

} // namespace coppice
