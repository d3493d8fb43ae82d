#pragma once

#include "ui/output/exports.h"

namespace coppice {

Export reportExport();

} // namespace coppice
