#pragma once

#include "ui/output/exports.h"

namespace coppice {

/// The points table, and its SQL.
std::vector<Export> scorecardExports();

} // namespace coppice
