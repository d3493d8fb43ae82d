#pragma once

#include "core/base/progress.h"
#include "core/data/table.h"

namespace coppice {

/// The names of the columns that most likely link two tables, ours and theirs. None if no pair has values in common.
std::pair<QStringList, QStringList> proposeKeys(const Table& ours, const Table& theirs, Progress& progress);

} // namespace coppice
