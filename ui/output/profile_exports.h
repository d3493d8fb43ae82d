#pragma once

#include "ui/output/exports.h"

namespace coppice {

/// One segment's profile, and those of all leaves in one table.
std::vector<Export> profileExports();

} // namespace coppice
